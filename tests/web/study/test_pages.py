import pytest
from playwright.sync_api import expect

from tests.api import ApiRoom
from tests.browser.actions import (
    PHONE,
    centre_of,
    click_move,
    expect_ply,
    expect_status,
    press,
    sit_down,
    target,
    touch,
)
from tests.rules.reference import GAMES


@pytest.mark.journey
def test_the_whole_lesson_from_a_room_and_back(visit, client):
    page, _ = sit_down(visit, client, device=PHONE)
    room = page.url
    page.click("header >> text=Learn")
    expect(page.locator("[data-action=back]")).to_contain_text("Your move")

    def tap(cell, answer):
        target(page, cell).tap()
        expect_status(page, answer)

    tap("1c2", "That is a whole turn")
    press(page, "next")
    tap("1a1", "on the board itself")
    tap("2b2", "The pyramid grows")
    press(page, "next")
    tap("2b2", "That costs a sphere")
    tap("1c2", "1c2 is not yours")
    tap("1b2", "1b2 is one of the four spheres under 2b2")
    tap("1a1", "Choose where it goes")
    tap("2b2", "a raise saves a sphere")
    press(page, "next")
    tap("1a1", "That makes no square")
    tap("1c3", "A square!")
    press(page, "done")
    expect_status(page, "Taking none is allowed")
    page.click("nav >> text=Make a square")
    tap("1c3", "A square!")
    tap("1b2", "one more")
    tap("1c2", "They go back to your reserve")
    press(page, "next")
    tap("4a1", "You win!")
    press(page, "next")
    expect(page).to_have_url(room)
    click_move(page, "1a1", 0)


def test_a_raise_in_the_lesson_on_a_slow_line(visit, relay):
    page = visit(f"{relay.url}/learn?step=3", **PHONE)
    relay.round_trip = 0.8
    touch(page, "1a1", "2b2", pace=200)
    expect_status(page, "a raise saves a sphere")


def test_the_lesson_says_when_it_is_offline_and_keeps_the_move(visit, relay):
    page = visit(f"{relay.url}/learn")
    relay.cut()
    target(page, "1a1").click()
    expect(page.locator("#offline")).to_be_visible()
    relay.mend()
    expect_status(page, "That is a whole turn")
    expect(page.locator("#offline")).to_be_hidden()


@pytest.mark.parametrize("path", ["", "/review"], ids=["replay", "review"])
def test_stepping_drops_no_press_on_a_slow_or_broken_line(visit, client, relay, path):
    room = ApiRoom(client)
    room.play_all(GAMES[0]["moves"])
    page = visit(f"{relay.url}/r/{room.id}{path}?ply=0", **PHONE)
    page.locator("#next").wait_for(timeout=90_000)
    page.evaluate("""() => {
        const real = history.replaceState.bind(history);
        window.writes = 0;
        history.replaceState = (...given) => real(...given, writes++);
    }""")
    relay.round_trip = 0.8
    touch(page, *[centre_of(page.locator("#next"))] * 10, pace=60)
    expect_ply(page, 10)
    relay.round_trip = 0
    for key in ["ArrowRight", "ArrowLeft"] * 60 + ["ArrowLeft"]:
        page.keyboard.press(key)
    page.wait_for_url("**?ply=9")
    expect_ply(page, 9)
    assert page.evaluate("writes") < 100

    relay.cut()
    for _ in range(3):
        page.keyboard.press("ArrowLeft")
    expect(page.locator("#offline")).to_be_visible()
    relay.mend()
    expect_ply(page, 6)
    expect(page.locator("#offline")).to_be_hidden()
