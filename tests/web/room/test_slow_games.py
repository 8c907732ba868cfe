import re
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from tests.api import ApiRoom, ApiUser, bearer, eventually, problem, sign_in_with_cookie
from tests.browser.accessibility import accessibility_problems
from tests.browser.actions import (
    BEFORE_A_SQUARE,
    PHONE,
    expect_ply,
    expect_status,
    press,
    room_id,
    room_state,
    target,
    touch_twice,
    typing_field,
    visit_as,
    wait_for_socket,
)
from tests.server import Server

HIDE = """(hidden) => {
    Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
    document.dispatchEvent(new Event("visibilitychange"));
}"""


def test_the_json_and_the_sweeper(tmp_path, connect):
    with Server(tmp_path, unplayed_days=1e-5, abandoned_days=1e-5, claim_after_seconds=0.01) as server:
        client = connect(server)
        unplayed, going = (ApiRoom(client, clock={"days": days}) for days in (1, 14))
        clock, untimed = going.play_all("1a1 1b1")["clock"], ApiRoom(client)
        untimed.play_all("1a1")
        assert (clock["days"], clock["running"], clock["left"][1]) == (14, True, 14 * 86400)
        eventually(lambda: untimed.state()["result"])
        assert (unplayed.state()["status"], going.state()["status"]) == ("playing", "playing")
        assert problem(going.post(1, "claim")) == (409, "cannot_claim")
        for clock, code in (
            ({"days": 2}, "bad_clock"),
            ({"days": 3, "initial": 5}, "malformed_request"),
            ({}, "malformed_request"),
        ):
            assert problem(client.post("/api/rooms", json={"clock": clock})) == (422, code)
        assert ApiUser(client).post("tournaments", clock={"days": 1}).status_code == 422


@pytest.mark.parametrize("zone", ["Asia/Tokyo", "America/Lima"])
def test_from_the_form_to_a_confirmed_move_with_the_deadline_in_my_own_time(visit, server, client, zone):
    page = visit(server.url, timezone_id=zone, locale="en-GB", **PHONE)
    page.click(".options > summary")
    for name, value in (("side", "light"), ("clock", "days"), ("days", "7")):
        page.check(f"[name={name}][value='{value}']")
    press(page, "create")
    expect(page.locator(".about")).to_contain_text("7 days a move")
    wait_for_socket(page)
    before = datetime.now(ZoneInfo(zone)) + timedelta(days=7)
    token = client.post(f"/api/rooms/{room_id(page)}/seats").json()["token"]
    due = "|".join(
        f"{at.day} {at:%b}.* {at.hour}:{at:%M}" for at in (before + timedelta(minutes=n) for n in (-1, 0, 1))
    )
    expect(page.locator("#deadline")).to_have_text(re.compile(f"Until .*({due})"))
    expect(page.locator(".clock")).to_have_text(["7d", "6d 23h"])

    target(page, "1a1").tap()
    expect_status(page, "Play this move?")
    press(page, "cancel")
    target(page, "1d4").tap()
    target(page, "1b2").tap()
    assert (room_state(client, page)["ply"], accessibility_problems(page)) == (0, [])
    press(page, "done")
    expect_ply(page, 1)
    assert room_state(client, page)["moves"] == ["1b2"]
    expect(page.locator("[data-action=notify]")).to_have_text("Tell me when it is my move")
    expect(page.locator("[data-action=notify]")).to_be_visible()
    page.click("#view summary")
    page.uncheck("#confirm-moves")
    client.post(f"/api/rooms/{room_id(page)}/moves", json={"move": "1c3", "ply": 1}, headers=bearer(token))
    page.reload()
    target(page, "1a1").tap()
    expect_ply(page, 3)


def test_a_move_is_confirmed_by_keyboard_too(visit, client):
    ada = ApiUser(client, "Ada")
    game = ada.sits_with(ApiUser(client), clock={"days": 1})
    page = visit_as(visit, ada, f"/r/{game.id}")
    page.focus("#board")
    for _ in range(3):
        page.keyboard.press("Enter")
    expect_ply(page, 1)
    game.play_all("1d4")
    expect_ply(page, 2)
    for typed in ("1a4", "1a1", ""):
        typing_field(page).fill(typed)
        page.keyboard.press("Enter")
    expect_ply(page, 3)
    assert game.state()["moves"][2] == "1a1"


@pytest.mark.journey
def test_done_is_confirmed_too_and_an_offer_leaves_the_deadline_in_sight(visit, client):
    ada = ApiUser(client, "Ada")
    game = ada.sits_with(ApiUser(client), clock={"days": 1}, moves=BEFORE_A_SQUARE)
    game.post(1, "offers/draw")
    page = visit_as(visit, ada, f"/r/{game.id}", **PHONE)
    expect(page.locator("#deadline")).to_be_visible()
    expect(page.locator(".clock")).to_have_text(["1d", "23h 59m"])
    for cell in ("1b2", "1a1"):
        target(page, cell).tap()
    touch_twice(page, page.locator("#done"))
    expect_status(page, "Play this move?")
    assert game.state()["ply"] == 6
    press(page, "done")
    expect_ply(page, 7)
    assert game.state()["moves"][-1] == "1b2x1a1"


def test_a_challenge_on_other_terms_is_another_and_its_clock_is_remembered(server, connect):
    client = connect(server)
    ada, bob = ApiUser(client, "Ada"), ApiUser(client, "Bob")
    ada.beats(bob)
    sign_in_with_cookie(client, ada)
    rooms = [
        client.post(f"/p/{bob.id}/challenge", data={"game": "pylos", "clock": "days", "days": days}).headers[
            "location"
        ]
        for days in (1, 1, 7)
    ]
    assert (rooms[0] == rooms[1], rooms[1] == rooms[2]) == (True, False)
    assert "<small>7 days a move</small>" in client.get(f"/p/{bob.id}").text


def test_next_game_goes_from_the_most_urgent_and_each_shows_the_last_move_again(visit, client):
    ada, bob = ApiUser(client, "Ada"), ApiUser(client, "Bob")
    untimed, week, day = (ada.sits_with(bob, clock=days and {"days": days}) for days in (None, 7, 1))
    for game in (untimed, week, day):
        game.play_all("1a1 1d4")
    page = visit_as(visit, ada, "/", **PHONE)
    expect(page.locator("#waiting [data-game]").first).to_contain_text(re.compile(r"Your move\s+Until \w"))
    page.add_init_script("""
        const animate = Element.prototype.animate;
        Element.prototype.animate = function (...given) {
            window.glided = true;
            return animate.apply(this, given);
        };
    """)
    page.locator("#waiting [data-game]").first.click()
    for game in (day, week, untimed, day):
        page.wait_for_url(f"**/r/{game.id}")
        page.wait_for_function("() => window.glided")
        assert page.locator("#badge .urgent").count() == 0
        press(page, "next-game")
    page.wait_for_url(f"**/r/{week.id}")
    expect(page.locator("#next-game b")).to_have_text("2")
    for game in (day, untimed):
        game.play_all("1b1")
    expect(page.locator("#next-game")).to_be_hidden()


def test_chat_has_its_time_and_is_unread_until_its_room_is_looked_at(visit, client):
    ada = ApiUser(client, "Ada")
    game = ada.sits_with(ApiUser(client), clock={"days": 3})
    game.post(0, "chat", text="mine")
    assert datetime.fromisoformat(game.post(1, "chat", text="hello").json()["at"]).tzinfo
    ApiUser(client).post(f"rooms/{game.id}/chat", text="a spectator's").raise_for_status()
    home = visit_as(visit, ada, "/me", locale="en-GB")
    unread = home.locator(f"[data-game='{game.id}'] [data-unread]")
    expect(unread).to_have_text("1")
    home.click(".wordmark")
    game.post(1, "chat", text="there?")
    expect(unread).to_have_text("2")
    room = home.context.new_page()
    room.goto(f"{home.url}r/{game.id}")
    expect(room.locator("#lines time")).to_have_text([re.compile(r"^\d+:\d\d$")] * 3)
    expect(unread).to_have_count(0)
    room.set_viewport_size({"width": 390, "height": 600})
    wait_for_socket(room)
    room.evaluate(HIDE, True)
    game.post(1, "chat", text="still there?")
    expect(unread).to_have_text("1")
    game.post(1, "chat", text="are you?")
    expect(unread).to_have_text("2")
    room.goto(room.url)
    expect(room.locator("#bubble")).to_have_text("Dark are you? +1")
    wait_for_socket(room)
    room.evaluate(HIDE, True)
    game.post(1, "chat", text="well?")
    expect(unread).to_have_text("1")
    room.evaluate(HIDE, False)
    expect(unread).to_have_count(0)
    home.reload()
    expect(home.locator(f"[data-game='{game.id}']")).to_be_visible()
    expect(unread).to_have_count(0)


def test_my_page_says_where_it_is_my_move_and_says_it_only_to_me(visit, server, client):
    ada = ApiUser(client, "Ada")
    mine, theirs = (ada.sits_with(ApiUser(client), clock={"days": 3}, visibility="listed") for _ in range(2))
    theirs.play_all("1a1")
    own, stranger = visit_as(visit, ada, "/me"), visit(f"{server.url}/p/{ada.id}")
    for page, game, words in (
        (own, mine, "Your move"),
        (own, theirs, "Playing"),
        (stranger, mine, "Playing"),
    ):
        expect(page.locator(f"[data-game='{game.id}'] .outcome")).to_have_text(words)


def test_a_challenge_names_its_clock_and_its_page_outlasts_a_tap_while_offline(visit, client):
    ada, bob = ApiUser(client, "Ada"), ApiUser(client, "Bob")
    ada.beats(bob)
    room = bob.post("rooms", opponent=ada.id).json()["id"]
    home = visit_as(visit, ada, "/")
    expect(home.locator(f"[data-game='{room}']")).to_contain_text("No clock")
    home.context.set_offline(True)
    expect(home.locator("#offline")).to_be_visible()
    press(home, "accept")
    home.context.set_offline(False)
    expect(home.locator("#offline")).to_be_hidden()
    assert client.get(f"/api/rooms/{room}").json()["status"] == "waiting"
    press(home, "accept")
    home.wait_for_url(f"**/r/{room}")
