"""Nothing moves under the finger, and the second half of a double tap does nothing."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.actions import (
    PHONE,
    cell_position,
    centre_of,
    click_move,
    count_tones,
    expect_ply,
    expect_status,
    phone,
    press,
    room_id,
    room_state,
    sit_down,
    touch,
    touch_twice,
    wait_for_socket,
)

PLACES = """() => Object.fromEntries([...document.querySelectorAll(
    "#board, #offer-undo, #offer-draw, #resigning, .steps a, #more, #view, #say button"
)].map((each) => [each.id || each.name, JSON.stringify(each.getBoundingClientRect())]))"""
# Whether each control was disabled in the very moment that it came.
WATCH = """(selector) => {
    window.came = [];
    const seen = new Set(document.querySelectorAll(selector));
    document.addEventListener("htmx:finally:swap", () => {
        for (const each of document.querySelectorAll(selector)) {
            if (!seen.has(each)) came.push(each.disabled);
            seen.add(each);
        }
    });
}"""


def under_way(visit, client, device=PHONE, **options):
    page, opponent = sit_down(visit, client, device=device, **options)
    click_move(page, "1a1", 0)
    opponent("moves", move="1b1", ply=1)
    expect_ply(page, 2)
    return page, opponent


def stop_the_clock(page):
    """So that a second tap is in time, however slowly the next page loads."""
    page.context.add_init_script("Date.now = () => 0")
    page.reload()


def button(page, action):
    return page.locator(f"[data-action={action}]").first


@pytest.mark.parametrize(
    "device", [{"viewport": {"width": 1280, "height": 720}}, phone(375, 553), phone(667, 375)]
)
def test_an_offer_moves_nothing_and_is_seen_heard_and_not_yet_pressable(visit, client, device):
    page, opponent = under_way(visit, client, device)
    before = page.evaluate(PLACES)
    page.evaluate(WATCH, "[data-action=accept]")
    count_tones(page)
    opponent("offers/undo")
    expect(page).to_have_title(re.compile("● Dark asks to undo"))
    expect(button(page, "accept")).to_be_enabled()
    assert page.evaluate("tones") > 0
    opponent("offers/undo/decline")
    opponent("offers/draw")
    opponent(
        "chat",
        text="A line long enough to fill the bubble, and then some more words, and then some more again",
    )
    expect(page).to_have_title(re.compile("● Dark offers a draw"))
    expect(page.locator("#lines li")).to_have_count(1)
    assert page.evaluate("came") == [True, True]
    assert page.evaluate(PLACES) == before
    page.evaluate("scrollTo(0, 350)")
    expect(button(page, "accept")).to_be_in_viewport(ratio=1)


def test_targets_are_live_at_once_after_the_opponents_move(visit, client):
    page, opponent = sit_down(visit, client, seat=1)
    page.evaluate(WATCH, "[data-target]")
    opponent("moves", move="1a1", ply=0)
    expect_ply(page, 1)
    assert page.evaluate("came") == [False] * 15


def test_a_friend_who_joins_turns_no_tap_into_a_move(visit, client, server):
    page = visit(server.url, **PHONE)
    page.click(".options > summary")
    page.check("[name=side][value=light]")
    press(page, "create")
    wait_for_socket(page)
    page.evaluate(WATCH, "[data-target]")
    client.post(f"/api/rooms/{room_id(page)}/seats")
    expect_status(page, "Your move")
    assert page.evaluate("came") == [True] * 16
    click_move(page, "1a1", 0)


def test_a_tap_on_the_chat_bubble_opens_the_chat_and_nothing_else(visit, client):
    page, opponent = under_way(visit, client, phone(375, 553))
    opponent("offers/draw")
    expect(button(page, "accept")).to_be_enabled()
    opponent("chat", text="Well?")
    touch_twice(page, page.locator("#bubble"))
    expect(page.locator("#lines")).to_be_in_viewport()
    assert room_state(client, page)["offer"]["state"] == "open"


def test_a_tap_beside_the_menu_or_escape_closes_it_and_plays_nothing(visit, client):
    page, _ = under_way(visit, client)
    for menu, item in (("#view", "turn"), ("#more", "carry")):
        for close in (lambda: touch(page, "1a1"), lambda: page.keyboard.press("Escape")):
            page.click(f"{menu} summary")
            expect(button(page, item)).to_be_in_viewport()
            page.evaluate("scrollTo(0, 0)")
            close()
            expect(button(page, item)).to_be_hidden()
    click_move(page, "1d4", 2)
    assert room_state(client, page)["moves"][2:] == ["1d4"]


def test_a_double_tap_on_resign_only_asks(visit, client):
    page, _ = under_way(visit, client)
    touch_twice(page, page.locator("#resigning summary"))
    expect(button(page, "resign")).to_be_enabled()
    assert (room_state(client, page)["offer"], room_state(client, page)["result"]) == (None, None)


@pytest.mark.parametrize(("round_trip", "gap"), [(0, 120), (0.8, 120), (0.8, 900)])
@pytest.mark.parametrize("kind", ["undo", "draw", "rematch"])
def test_a_double_tap_makes_an_offer_once(visit, client, relay, kind, round_trip, gap):
    page, opponent = under_way(visit, client, via=relay)
    if kind == "rematch":
        opponent("resign")
    version = room_state(client, page)["version"]
    relay.round_trip = round_trip
    touch_twice(page, button(page, kind), gap)
    expect(button(page, "withdraw")).to_be_enabled()
    state = room_state(client, page)
    assert (state["offer"]["kind"], state["offer"]["state"], state["version"]) == (kind, "open", version + 1)


@pytest.mark.parametrize("round_trip", [0, 0.8])
def test_a_double_tap_sends_one_line(visit, client, relay, round_trip):
    page, _ = under_way(visit, client, via=relay)
    relay.round_trip = round_trip
    page.fill("#say [name=text]", "once")
    touch_twice(page, button(page, "say"))
    press(page, "phrases")
    touch_twice(page, page.locator(".phrases button").first)
    page.fill("#say [name=text]", "last")
    page.press("#say [name=text]", "Enter")
    expect(page.locator("#lines li")).to_have_count(3)
    expect(page.locator(".phrases button").first).to_be_enabled()
    assert room_state(client, page)["chat_lines"] == 3


def test_the_second_half_of_a_double_tap_does_nothing_on_the_next_page(visit, client):
    page = visit(client.post("/api/rooms", json={"seat": 1}).json()["url"], **PHONE)
    stop_the_clock(page)
    # This lifts the button to where a dot will be.
    page.locator(".primer").evaluate("(primer) => primer.remove()")
    at = centre_of(button(page, "sit"))
    at = cell_position(page, "1b4")[0], at[1]
    with page.expect_navigation():
        touch(page, at)
    assert page.evaluate("at => document.elementFromPoint(...at).dataset.target", at)
    touch(page, at)
    assert page.locator(".pending").count() == 0
    touch(page, "1d1")
    expect_ply(page, 1)
    assert room_state(client, page)["moves"] == ["1d1"]


def test_a_double_tap_takes_one_seat(visit, client):
    page = visit(
        client.post("/api/rooms", json={"game": "stratosphere", "sit": False}).json()["url"], **PHONE
    )
    button(page, "sit").press("Enter")  # With the clock stopped, a tap here would guard its place for good.
    expect(page.locator("[data-action=sit]")).to_have_count(3)
    stop_the_clock(page)
    wait_for_socket(page)
    button(page, "sit").tap(trial=True)  # waits until it stands still and is not locked
    at = centre_of(button(page, "sit"))
    with page.expect_navigation():
        touch(page, at)
    assert page.evaluate("at => document.elementFromPoint(...at).closest('button').id", at) == "sit-2"
    touch(page, at)
    wait_for_socket(page)
    assert [bool(player) for player in room_state(client, page)["players"]] == [True, True, False, False]


def test_a_double_tap_opens_no_list_that_has_moved_under_the_finger(visit, server):
    page = visit(server.url, **PHONE)
    press(page, "create")
    levels = page.locator("[name=level]")
    expect(button(page, "not-now")).to_be_enabled()
    button(page, "not-now").evaluate("""(button) => button.addEventListener("click", (tap) => {
        const list = document.querySelector("[name=level]");
        Object.assign(list.style, {position: "fixed", left: `${tap.x - 20}px`, top: `${tap.y - 20}px`});
    })""")
    touch_twice(page, button(page, "not-now"))
    expect(levels).to_have_css("position", "fixed")
    expect(levels).not_to_be_focused()


def test_a_second_press_on_a_slow_make_a_room_makes_no_second_room(visit, server):
    page, posts = visit(server.url, **PHONE), []
    page.route("**/rooms", lambda route: posts.append(route))
    at = centre_of(button(page, "create"))
    touch(page, at, at, at, pace=1200)
    (post,) = posts
    post.continue_()
    expect_status(page, "Waiting")
