import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import expect

from tests.api import ApiRoom, ApiUser, bearer, problem, review_of, sign_in_with_cookie
from tests.browser.accessibility import accessibility_problems
from tests.browser.actions import click_move, expect_ply, expect_status, phone, press
from tests.server import Server
from tests.study.test_mistakes import IGNORED_SQUARE, SIX_PLIES_IN_THE_BOOK


def lost_by_light(client, game):
    return client.post("/api/records", content=f"{' '.join(game.moves)} 0-1").json()["id"]


def test_the_review_as_json(client):
    review = review_of(client, lost_by_light(client, SIX_PLIES_IN_THE_BOOK))
    assert (review["exact"], review["lead"], review["saved"]) == (False, 6, [0, 6])
    assert review["mistakes"][0] == {
        "ply": 6,
        "seat": 0,
        "move": "1a2",
        "better": "1a3",
        "line": ["1a2", "1d4-2a1"],
        "reason": {"kind": "gives_raise", "text": "This lets Dark raise a sphere and so save one."},
    }
    assert review["moments"][0] == 6
    assert problem(client.get(f"{ApiRoom(client).path}/review")) == (409, "not_finished")


def test_the_reviews_sentences_name_the_players(client):
    record = f'[Light "Ann"] [Dark "<Bo>"] {" ".join(SIX_PLIES_IN_THE_BOOK.moves)} 0-1'
    review_of(client, room := client.post("/api/records", content=record).json()["id"])
    page = re.sub("[\u2066-\u2069]", "", client.get(f"/r/{room}/review").text)
    assert "Ann&#39;s mistake" in page
    assert "This lets &lt;Bo&gt; raise a sphere" in page


def test_a_game_with_no_moves_has_an_empty_review(client):
    room = ApiRoom(client)
    room.post(0, "resign")
    assert review_of(client, room.id) == {
        "exact": True,
        "lead": None,
        "moments": [],
        "saved": [0, 0],
        "mistakes": [],
    }
    assert client.get(f"/r/{room.id}/review").status_code == 200


@pytest.mark.journey
def test_a_beginner_sees_the_board_the_move_and_the_reason_and_tries_the_better_one(visit, client):
    page = visit(
        f"{client.base_url}/r/{lost_by_light(client, SIX_PLIES_IN_THE_BOOK)}/review", **phone(390, 720)
    )
    expect(page.locator("#review")).to_have_attribute("data-stage", "complete", timeout=90_000)
    expect_ply(page, 6)
    expect_status(page, "Light's mistake 4. 1a2")
    expect_status(page, "This lets Dark raise a sphere and so save one. The move in blue is better.")
    expect(page.locator("#targets .cue").first).to_have_css("opacity", "0")
    press(page, "try")
    expect(page.locator("#targets .cue").first).to_have_css("opacity", "1")
    for part in ("#board", "#verdict"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    assert not re.search(r"plies|[−+]\d\d|chances in|≈", page.inner_text("main"))
    expect(page.locator("#note")).to_contain_text("This loses 3 moves sooner.")
    press(page, "show")
    expect_ply(page, 8)
    page.click("[data-action=turning]")
    expect_ply(page, 6)
    expect(page.locator("#board")).to_be_in_viewport(ratio=0.99)
    click_move(page, "1a3", 6)
    expect_status(page, "Yes, that is the better move.")
    page.click("#previous")
    click_move(page, "1b3", 6)
    expect(page.locator(".branch")).to_have_count(2)
    press(page, "next-mistake")
    expect_ply(page, int(page.locator("[data-moment]").nth(1).get_attribute("data-moment")))


def test_the_review_passes_axe_while_it_comes_and_with_values(visit, client):
    page = visit(f"{client.base_url}/r/{lost_by_light(client, IGNORED_SQUARE)}/review", **phone(390, 720))
    expect(page.locator(".graph")).to_be_attached()
    expect(page.locator("#review")).to_have_attribute("data-stage", "complete", timeout=90_000)
    page.check("#show-values")
    press(page, "better")
    expect_status(page, "Yes")
    assert accessibility_problems(page) == []


def test_my_page_names_my_commonest_mistake_and_leads_to_its_puzzles(client):
    ada = ApiUser(client, "Ada")
    room = ada.sits_with(ApiUser(client))
    room.play_all(" ".join(IGNORED_SQUARE.moves))
    room.post(0, "resign")
    sign_in_with_cookie(client, ada)
    page = client.get("/me").text
    assert "You let your opponent make a square." in page
    assert 'href="/puzzles?theme=block"' in page


@pytest.mark.slow
def test_a_class_gets_its_reviews_and_hints_together_with_no_refusal(tmp_path, connect):
    with Server(tmp_path, rate_limits="on", computer_workers=1) as server, ThreadPoolExecutor(30) as threads:
        pupils = [connect(server) for _ in range(30)]
        rooms = [lost_by_light(pupil, IGNORED_SQUARE) for pupil in pupils]
        form = {"moves": " ".join(SIX_PLIES_IN_THE_BOOK.moves[:26]), "computer": "on"}
        games = [pupil.post("/analysis/branch", data=form).headers["location"] for pupil in pupils]

        def work(number):
            page = pupils[number].get(f"/r/{rooms[number]}/review")
            hint = pupils[number].post(f"{games[number]}/hint", headers={"hx-request": "true"}, timeout=120)
            return page.status_code, hint.status_code, review_of(pupils[number], rooms[number])["saved"][1]

        assert set(threads.map(work, range(30))) == {(200, 200, 2)}


def test_moves_that_were_set_up_are_nobodys_mistakes(client):
    moves = SIX_PLIES_IN_THE_BOOK.moves
    made = client.post("/api/rooms", json={"moves": moves[:14], "seat": 0, "computer": 1}).json()
    client.post(f"/api/rooms/{made['id']}/resign", headers=bearer(made["token"])).raise_for_status()
    review = review_of(client, made["id"])
    assert (review["mistakes"], review["moments"]) == ([], [])
    assert client.get(f"/r/{made['id']}/review?ply=6").status_code == 200


def test_a_win_from_a_set_up_position_beats_nobody(client):
    ada = ApiUser(client)
    sign_in_with_cookie(client, ada)
    *given, last = client.post("/api/analysis", json={"size": 3}).json()["line"]
    options = {"size": 3, "moves": given, "seat": 0, "computer": 5}
    room = client.post("/api/rooms", json=options, headers=bearer(ada.token)).json()["id"]
    client.post(f"/api/rooms/{room}/moves", json={"move": last, "ply": len(given)}, headers=bearer(ada.token))
    page = client.get(f"/r/{room}").text
    assert ("You win" in page, "You beat" in page) == (True, False)
