"""Where a person's things meet a merge, a block, a crowd of games, a long wait or another time zone."""

import re
import time
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from app.study.collection import daily
from app.web.http.languages import date_in
from tests.api import (
    ApiTournament,
    ApiUser,
    bearer,
    eventually,
    game_ids_in,
    ids,
    problem,
    recover,
    sign_in_with_cookie,
    totals_in,
    user_socket,
)
from tests.browser.actions import PHONE, press, visit_as, wait_for_socket
from tests.server import Server


@pytest.fixture
def browser_of(server, connect):
    return lambda user: sign_in_with_cookie(connect(server), user)


def merge(joiner, target):
    joiner.post("links/redeem", code=target.link()["code"]).raise_for_status()


def room_from(response):
    return response.headers["location"].removeprefix("/r/")


@pytest.mark.parametrize("target_has_one", [False, True])
def test_recovery_links_outlast_merges_until_one_is_replaced(
    server, connect, browser_of, ada, bob, cy, target_has_one
):
    links = [
        browser_of(one).post("/me/recovery").headers["location"]
        for one in (ada, bob, cy)[: 2 + target_has_one]
    ]
    room = ada.beats(ApiUser(connect(server)))
    merge(ada, bob)
    merge(bob, cy)
    for link in links:
        assert game_ids_in(recover(connect(server), link).text) == [room.id]
    new = browser_of(cy).post("/me/recovery").headers["location"]
    assert [recover(connect(server), link).status_code for link in (new, *links)] == [200] + [404] * len(
        links
    )


def test_an_address_and_the_welcome_to_challenges_come_along_until_the_person_is_forgotten(
    client, browser_of, ada, bob, cy
):
    ada.post("me", open_to_all=True)
    merge(ada, bob)
    stranger = browser_of(cy)
    assert stranger.get(f"/p/{ada.id}").headers["location"] == f"/p/{bob.id}"
    challenge = room_from(stranger.post(f"/p/{ada.id}/challenge"))
    assert bob.post(f"rooms/{challenge}/seats").status_code == 201
    bob.delete("me")
    assert client.get(f"/p/{ada.id}").status_code == 404


@pytest.mark.parametrize("field", ["/link", "/join"])
def test_a_recovery_link_can_be_pasted_where_a_code_is_asked_for(server, client, browser_of, ada, field):
    link = browser_of(ada).post("/me/recovery").headers["location"]
    typed = {"code": f" {server.url}{link}\n"}
    sent = client.post(field, data=typed) if field == "/link" else client.get(field, params=typed)
    assert sent.headers["location"] == link


def test_leaving_the_games_on_an_only_device_takes_a_warning_and_a_second_tap(visit, server, ada):
    page = visit(server.url, **PHONE)
    press(page, "create")
    page.goto(ada.link()["url"])
    press(page, "join-alone")
    expect(page.locator(".caution")).to_contain_text("no way back")
    assert len(ada.get("me/devices").json()) == 1
    press(page, "lose-games")
    expect(page.locator("h1")).to_have_text("Ada")
    assert ada.games() == []


def test_games_and_challenges_against_oneself_leave_the_totals_and_the_home_page(client, server, browser_of):
    tournament = ApiTournament(client, 2)
    tournament.light_wins(*tournament.start())
    tablet, phone = tournament.players
    tablet.beats(phone).post(0, "offers/rematch")
    on = tablet.sits_with(phone)
    challenges = [
        one.post("rooms", opponent=other.id).json()["id"] for one, other in ((tablet, phone), (phone, tablet))
    ]
    merge(tablet, phone)
    browser = browser_of(phone)
    with user_socket(server, phone) as until:
        assert until(bool) == {"games": [], "challenges": [], "rematches": []}
    assert {client.get(f"/api/rooms/{room}").json()["status"] for room in challenges} == {"finished"}
    on.play_all("1a1 1b1")
    on.post(0, "resign").raise_for_status()
    assert totals_in(browser.get("/me").text) == (0, 0, 0)
    assert not re.search('id="(waiting|own)-', browser.get("/").text)


@pytest.mark.parametrize("path", ["/rooms", "/me/name"])
@pytest.mark.parametrize("shown", ["", "Ada"])
def test_a_name_that_was_not_touched_changes_nothing(browser_of, ada, path, shown):
    ada.post("me", name=shown)
    browser = browser_of(ada)
    page = browser.get("/" if path == "/rooms" else "/me").text
    fields = dict(re.findall(r'name="(name\w*)" value="(\w*)"', page))
    ada.post("me", name="Lovelace")
    browser.post(path, data=fields)
    assert ada.get("me").json()["name"] == "Lovelace"
    browser.post(path, data=fields | {"name": "Byron"})
    assert ada.get("me").json()["name"] == "Byron"


def test_the_game_that_has_waited_longest_stays_in_sight(server, browser_of, ada, bob):
    games = [ada.sits_with(bob, clock={"days": 3}).id for _ in range(105)]
    browser = browser_of(ada)
    assert (game_ids_in(browser.get("/").text)[0], room_from(browser.get("/next"))) == (games[0], games[0])
    with user_socket(server, ada) as until:
        assert ids(until(bool)["games"]) == games[::-1]


def test_a_second_challenge_is_folded_only_into_one_that_is_the_same(client, browser_of, ada, bob):
    ada.beats(bob)
    browser, plain = browser_of(ada), {"game": "pylos", "clock": "5+3", "side": "light"}
    asked = [plain, plain | {"side": "random"}, plain | {"listed": "on"}, plain | {"side": "dark"}]
    first, again, listed, dark = (
        room_from(browser.post(f"/p/{bob.id}/challenge", data=form)) for form in asked
    )
    assert (first == again, len({first, listed, dark})) == (True, 3)
    assert client.get(f"/api/rooms/{listed}").json()["visibility"] == "listed"


def test_nobody_is_paired_by_play_now_while_their_round_is_on(own_server, connect):
    tournament = ApiTournament(client := connect(own_server), 2)
    pupil, stranger = tournament.players[0], ApiUser(client)
    assert pupil.post("pairing").json() == {"room": None}
    games = tournament.start()
    assert [one.post("pairing").json()["room"] for one in (stranger, pupil)] == [None, None]
    tournament.light_wins(*games)
    assert pupil.post("pairing").json()["room"]


def test_a_challenge_expires_with_a_word_to_both_but_not_before_a_move_would_be_due(tmp_path, connect):
    with Server(tmp_path, unplayed_days=1 / 86400) as server:
        client = connect(server)
        ada, bob = ApiUser(client, "Ada"), ApiUser(client, "Bob")
        ada.beats(bob)
        newcomer = connect(server)
        newcomer.post("/rooms")
        link = newcomer.post("/me/recovery").headers["location"]
        slow, quick = (
            ada.post("rooms", opponent=bob.id, **clock).json()["id"]
            for clock in ({"clock": {"days": 14}}, {})
        )
        idle = ApiUser(client)
        eventually(lambda: client.get(f"/api/people/{idle.id}").status_code == 404)
        assert [client.get(f"/api/rooms/{room}").json()["status"] for room in (slow, quick)] == [
            "waiting",
            "finished",
        ]
        for one in (ada, bob):
            assert "Challenge expired" in sign_in_with_cookie(connect(server), one).get("/").text
        assert recover(connect(server), link).status_code == 200


@pytest.mark.parametrize("offerer", [0, 1])
def test_a_block_ends_an_offer_of_a_rematch_from_either_side(ada, bob, offerer):
    room = ada.beats(bob)
    room.post(offerer, "offers/rematch").raise_for_status()
    ada.post(f"people/{bob.id}/block").raise_for_status()
    assert room.state()["offer"]["state"] != "open"
    for path in ("offers/rematch/accept", "offers/rematch"):
        assert problem(room.post(1 - offerer, path)) == (403, "not_welcome")


def test_somebody_blocked_is_out_of_my_hosted_room_and_my_lobby(own_server, connect):
    client = connect(own_server)
    ada, bob = ApiUser(client, "Ada"), ApiUser(client, "Bob")
    hers, his = (sign_in_with_cookie(connect(own_server), one) for one in (ada, bob))
    hosted, opened = (
        room_from(hers.post("/rooms", data={"host": "on"})),
        room_from(his.post("/rooms", data={"open": "on"})),
    )

    def lobbies():
        return game_ids_in(hers.get("/").text) + ids(
            client.get("/api/rooms", headers=bearer(ada.token)).json()["games"]
        )

    assert lobbies().count(opened) == 2
    ada.post(f"people/{bob.id}/block")
    his.post(f"/r/{hosted}/chat", data={"text": "psst"})
    assert (opened in lobbies(), client.get(f"/api/rooms/{hosted}/chat").json()) == (False, [])


def test_a_rematch_has_the_ratings_of_its_start(client, browser_of, ada, bob, cy):
    first = ada.beats(bob, rated=True)
    ada.beats(cy, rated=True)
    first.post(0, "offers/rematch")
    rematch = first.post(1, "offers/rematch/accept").json()["rematch"]
    assert str(round(ada.rating["value"])) in browser_of(bob).get(f"/r/{rematch}").text


def test_the_score_of_all_games_follows_the_others(visit, ada, bob):
    first, second = ada.beats(bob), ada.sits_with(bob)
    pages = [visit_as(visit, ada, f"/r/{room.id}") for room in (first, second)]
    for page in pages:
        wait_for_socket(page)
    bob.beats(ada)
    for page in pages:
        expect(page.locator("#messages")).to_contain_text("you 1 – 1 Bob", use_inner_text=True)


@pytest.mark.parametrize("zone", ["Etc/GMT+12", "Pacific/Kiritimati"])
def test_dates_and_the_puzzle_are_of_the_visitors_day(visit, ada, bob, zone):
    """At any time, at least one of these zones has another date than UTC."""
    began = time.time()
    ada.beats(bob)
    page = visit_as(visit, ada, "/me", timezone_id=zone)
    shown = page.locator("#games li small").last.inner_text()
    page.goto(page.url.replace("/me", "/puzzles/daily"))
    days = {datetime.fromtimestamp(at, ZoneInfo(zone)).date().isoformat() for at in (began, time.time())}
    assert shown in {date_in("en", day) for day in days}
    assert re.search(r"/puzzles/(\w+)", page.url)[1] in {daily(day).id for day in days}


@pytest.mark.parametrize(
    "zone", ["", "Nowhere", "../../etc", "America", "a" * 500, "tzdata.zi", "__init__.py/x"]
)
def test_an_unknown_time_zone_is_utc(server, connect, zone):
    assert connect(server, cookies={"pylos_zone": zone}).get("/").status_code == 200
