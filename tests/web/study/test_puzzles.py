import re

import pytest
from playwright.sync_api import expect

from app.dates import today
from app.study.collection import daily, every_puzzle, matching
from app.study.themes import Theme
from app.web.study.views.puzzle import printed
from tests.api import ApiRoom, ApiUser, bearer, problem
from tests.browser.accessibility import accessibility_problems
from tests.browser.actions import PHONE, expect_ply, expect_status, press, target, touch, visit_as
from tests.server import Server
from tests.study.test_mistakes import SHORT_DEFENCE

PUZZLE = next(
    each
    for each in matching()
    if len(each.turns) == 2 and "x" in each.solution[2] and any(len(m) == 3 for m in each.turns[0].wrong)
)
WRONG = next(move for move in PUZZLE.turns[0].wrong if len(move) == 3)


def tap_move(page, move, ply):
    expect_ply(page, ply)
    for cell in re.split("[-x]", move):
        target(page, cell).click()
        page.wait_for_load_state()
    if page.locator("#step [data-action=done]").count():
        press(page, "done")


def solve(page, puzzle):
    for number, move in enumerate(puzzle.solution[::2]):
        tap_move(page, move, puzzle.history.ply + 2 * number)
    expect_status(page, "Solved!")


def tries(client, puzzle, moves, user=None):
    headers = bearer(user.token) if user else {}
    return client.post(f"/api/puzzles/{puzzle.id}/tries", json={"moves": list(moves)}, headers=headers)


def test_the_json(client):
    ids, after = [], ""
    while after is not None:
        found = client.get("/api/puzzles", params={"limit": 100, "after": after}).json()
        ids, after = ids + [each["id"] for each in found["puzzles"]], found["next"]
    assert ids == list(every_puzzle())
    (one,) = client.get("/api/puzzles?limit=1&theme=block&difficulty=2").json()["puzzles"]
    assert ("block" in one["themes"], one["difficulty"], one["size"], one["rules"]) == (True, 2, 4, "classic")
    assert client.get(f"/api/puzzles/{one['id']}").json() == one
    assert client.get("/api/puzzles/daily").json()["id"] == daily(today()).id
    answers = [
        tries(client, PUZZLE, moves).json() for moves in ([WRONG], PUZZLE.solution[:1], PUZZLE.solution)
    ]
    assert [(each["state"], each["reply"]) for each in answers] == [
        ("wrong", None),
        ("right", PUZZLE.solution[1]),
        ("solved", None),
    ]
    assert "Move 1, “1z9”" in tries(client, PUZZLE, ["1z9"]).json()["detail"]
    assert problem(client.get("/api/puzzles/nothing")) == (404, "no_such_puzzle")
    assert problem(client.get("/api/puzzles?after=x")) == (422, "bad_cursor")


@pytest.mark.parametrize("scripts", [True, False], ids=["scripts", "no scripts"])
def test_a_wrong_try_its_line_two_hints_and_the_solution(visit, server, scripts):
    page, start = visit(f"{server.url}/puzzles/{PUZZLE.id}", java_script_enabled=scripts), PUZZLE.history.ply
    assert "theme=" not in page.inner_html("#facts")
    press(page, "hint")
    expect_status(page, "Show the answer")
    expect(page.locator("[data-action=hint]")).to_be_enabled()
    tap_move(page, WRONG, start)
    expect_status(page, f"Not {WRONG}")
    press(page, "show")
    expect_ply(page, start + 1)
    press(page, "show")
    expect_ply(page, start + 2)
    press(page, "again")
    expect_ply(page, start)
    press(page, "hint")
    expect_status(page, "Show the answer")
    press(page, "hint")
    expect_status(page, f"Try {PUZZLE.solution[0]}, shown in blue")
    expect(page.locator("#advice [data-mark]").first).to_be_visible()
    solve(page, PUZZLE)
    expect(page.locator("#advice [data-mark]")).to_have_count(0)
    page.wait_for_url(f"**moves={'+'.join(PUZZLE.solution)}*")
    page.reload()
    expect_status(page, "Solved!")
    page.goto(f"{server.url}/me")
    expect(page.locator(".progress dd")).to_have_text(["1", "0", "1", str(int(daily(today()) is PUZZLE))])


def test_the_daily_puzzle_the_run_and_a_theme(visit, server):
    page = visit(server.url, **PHONE)
    press(page, "daily")
    assert accessibility_problems(page) == []
    solve(page, daily(today()))
    expect(page.locator("[data-streak='1']")).to_be_visible()
    assert accessibility_problems(page) == []
    page.select_option("[name=theme]", "block")
    press(page, "theme")
    seen = [daily(today()).id]
    for _ in range(3):
        page.wait_for_url(lambda url: (found := re.search(r"/puzzles/(\w+)", url)) and found[1] not in seen)
        seen.append(re.search(r"/puzzles/(\w+)", page.url)[1])
        assert "block" in every_puzzle()[seen[-1]].themes
        solve(page, every_puzzle()[seen[-1]])
        press(page, "next")
    page.goto(f"{server.url}/me")
    expect(page.locator(".progress dd")).to_have_text(["4", "4", re.compile("1|2"), "1"])
    assert accessibility_problems(page) == []


@pytest.mark.journey
def test_a_try_outlasts_a_broken_line_and_the_same_wrong_one_can_be_made_again(visit, relay):
    page = visit(f"{relay.url}/puzzles/{PUZZLE.id}", **PHONE)
    relay.cut()
    touch(page, WRONG)
    expect(page.locator("#offline")).to_be_visible()
    relay.mend()
    expect_status(page, f"Not {WRONG}")
    target(page, WRONG).tap()
    solve(page, PUZZLE)


def test_progress_follows_a_merge_and_goes_with_its_person(tmp_path, database_url, connect, visit):
    with Server(tmp_path, database_url=database_url) as server:
        client = connect(server)
        phone, laptop = ApiUser(client, "Ada"), ApiUser(client, "Ada")
        for user, puzzle, moves in (
            (laptop, PUZZLE, [WRONG]),
            (phone, PUZZLE, PUZZLE.solution),
            *[(each, daily(today()), daily(today()).solution) for each in (phone, laptop, laptop)],
            (phone, matching()[-1], matching()[-1].solution),
        ):
            tries(client, puzzle, moves, user).raise_for_status()
        phone.post("links/redeem", code=laptop.link()["code"]).raise_for_status()
        page = visit_as(visit, laptop, "/me")
        expect(page.locator(".progress dd")).to_have_text(["3", "2", "1", "1"])
        assert client.delete("/api/me", headers=bearer(laptop.token)).status_code == 204


def test_retrying_the_mistakes_of_my_own_game(visit, client):
    ada = ApiUser(client, "Ada")
    game = ApiRoom(client, people=(ada, ApiUser(client, "Bob")))
    game.play_all(" ".join(SHORT_DEFENCE.moves[:8]))
    game.post(0, "resign")
    page = visit_as(visit, ada, "/me")
    press(page, "retry")
    page.wait_for_url("**/mistakes/6", timeout=90_000)
    expect_status(page, "In the game it was 1d3, in red.")
    tap_move(page, "1d3", 6)
    expect_status(page, "This gives up the chance to make a square")
    press(page, "show")
    expect_ply(page, 7)
    press(page, "again")
    tap_move(page, "1c3", 6)
    expect_status(page, "Better!")
    assert accessibility_problems(page) == []
    press(page, "next")
    expect(page.locator("h1")).to_have_text("That was the last one")
    page.goto(page.url.partition("?")[0])
    expect(page.locator("h1")).to_have_text("Nothing to retry")


@pytest.mark.parametrize("locale", ["fr", "de", "it", "es"])
def test_a_worksheet_has_a_link_and_prints_its_answers_apart(visit, server, locale):
    page = visit(f"{server.url}/puzzles/sheet?theme=raise&difficulty=2&count=12", locale=locale)
    ids = page.locator("[data-puzzle]").evaluate_all("all => all.map(each => each.dataset.puzzle)")
    assert f"ids={'+'.join(ids)}" in page.url
    expect(page.locator(".answers")).to_be_hidden()
    assert page.locator(".answers b").all_text_contents() == [
        every_puzzle()[each].solution[0] for each in ids
    ]
    assert accessibility_problems(page) == []
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format="A4"))) == 3


def test_a_worksheet_says_how_many_are_of_another_difficulty(client):
    def note(query):
        html = client.get(f"/puzzles/sheet?{query}", follow_redirects=True).text
        return re.findall(r"ones added: (\d+)", html)

    assert note("theme=take_back&difficulty=1&count=24") == [str(24 - len(matching(Theme.TAKE_BACK, 1)))]
    assert note("difficulty=2&count=24") == note(f"ids={matching(None, 5)[0].id}") == []


def test_praise_for_a_solution_names_the_move_that_earned_it():
    praise = [str(printed(every_puzzle()[each], "en").why[0]) for each in ("0049b4ee", "00a86c58")]
    assert praise == ["Right after 1d1, Dark has no raise.", "1d4 stops Dark's square."]
