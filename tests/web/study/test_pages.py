import pytest
from playwright.sync_api import expect

from tests.browser.hands import PHONE, at_ply, click_move, middle, press, says, sit_down, target, touch
from tests.players import Table
from tests.rules.reference import GAMES


@pytest.mark.journey
def test_the_whole_lesson_from_a_room_and_back(visit, client):
    page, _ = sit_down(visit, client, device=PHONE)
    room = page.url
    page.click("header >> text=Learn")
    expect(page.locator("[data-action=back]")).to_contain_text("Your move")

    def tap(cell, answer):
        target(page, cell).tap()
        says(page, answer)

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
    tap("1c3", "Take back up to two")
    press(page, "done")
    says(page, "Taking none is allowed")
    page.click("nav >> text=Make a square")
    tap("1c3", "Take back up to two")
    tap("1b2", "one more")
    tap("1c2", "They go back to your reserve")
    press(page, "next")
    tap("4a1", "You win!")
    press(page, "next")
    expect(page).to_have_url(room)
    click_move(page, "1a1", 0)


def test_a_raise_in_the_lesson_on_a_slow_line(visit, line):
    page = visit(f"{line.url}/learn?step=3", **PHONE)
    line.round_trip = 0.8
    touch(page, "1a1", "2b2", pace=200)
    says(page, "a raise saves a sphere")


def test_the_lesson_says_when_it_is_offline_and_keeps_the_move(visit, line):
    page = visit(f"{line.url}/learn")
    line.cut()
    target(page, "1a1").click()
    expect(page.locator("#offline")).to_be_visible()
    line.mend()
    says(page, "That is a whole turn")
    expect(page.locator("#offline")).to_be_hidden()


@pytest.mark.parametrize("path", ["", "/review"], ids=["replay", "review"])
def test_stepping_drops_no_press_on_a_slow_or_broken_line(visit, client, line, path):
    table = Table(client)
    table.play_all(GAMES[0]["moves"])
    page = visit(f"{line.url}/r/{table.id}{path}?ply=0", **PHONE)
    page.locator("#next").wait_for(timeout=90_000)
    page.evaluate("""() => {
        const real = history.replaceState.bind(history);
        window.writes = 0;
        history.replaceState = (...given) => real(...given, writes++);
    }""")
    line.round_trip = 0.8
    touch(page, *[middle(page.locator("#next"))] * 10, pace=60)
    at_ply(page, 10)
    line.round_trip = 0
    for key in ["ArrowRight", "ArrowLeft"] * 60 + ["ArrowLeft"]:
        page.keyboard.press(key)
    page.wait_for_url("**?ply=9")
    at_ply(page, 9)
    assert page.evaluate("writes") < 100

    line.cut()
    for _ in range(3):
        page.keyboard.press("ArrowLeft")
    expect(page.locator("#offline")).to_be_visible()
    line.mend()
    at_ply(page, 6)
    expect(page.locator("#offline")).to_be_hidden()
