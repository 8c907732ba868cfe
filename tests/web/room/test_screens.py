"""From 320×568 up, upright or sideways, all that a turn needs is in view, in a narrow font or a wide one."""

import pytest
from playwright.sync_api import expect

from app.web.http.languages import LANGUAGES
from tests.browser.actions import (
    BEFORE_A_RAISE,
    BEFORE_A_SQUARE,
    click_move,
    expect_ply,
    expect_status,
    phone,
    press,
    sit_down,
    target,
)
from tests.rules.reference import GAMES

SCREENS = [
    (320, 568),
    (375, 553),
    (390, 844),
    (568, 320),
    (667, 375),
    (844, 390),
    (768, 1024),
    (700, 600),
    (1024, 600),
    (1280, 720),
]
# Letter spacing stands in for fonts, so that the test means the same on every machine.
WIDTHS = """(em) => {
    const ruler = document.createElement("canvas").getContext("2d");
    ruler.font = "100px system-ui";
    const sample = "the quick brown fox jumps over the lazy dog";
    const sheet = new CSSStyleSheet();
    const spacing = em - ruler.measureText(sample).width / sample.length / 100;
    sheet.replaceSync(`body * { letter-spacing: ${spacing}em } h1, h2, .status b { letter-spacing: 0 }`);
    document.adoptedStyleSheets = [sheet];
}"""
FAULTS = """(selectors) => selectors.filter((selector) => {
    const element = document.querySelector(selector);
    const box = element.getBoundingClientRect();
    const frame = element.parentElement.closest(".status, .messages")?.getBoundingClientRect() ?? box;
    const inView = box.top >= 0 && box.left >= 0 && box.bottom <= innerHeight && box.right <= innerWidth;
    return !(box.height && inView && box.top >= frame.top - 1 && box.bottom <= frame.bottom + 1);
}).concat(document.documentElement.scrollWidth > innerWidth ? ["the page is too wide"] : [])"""


def faults(page, *selectors):
    found = []
    for width, height in SCREENS:
        page.set_viewport_size({"width": width, "height": height})
        for em in (0.44, 0.52):
            page.evaluate(WIDTHS, em)
            page.evaluate("document.fonts.ready.then(() => scrollTo(0, 0))")
            found += [(width, height, em, fault) for fault in page.evaluate(FAULTS, selectors)]
    return found


@pytest.mark.parametrize("locale", LANGUAGES)
def test_a_turn_needs_no_scrolling(visit, client, locale):
    page, opponent = sit_down(
        visit,
        client,
        device={"locale": locale},
        name="Massimiliano",
        moves=BEFORE_A_RAISE[:-1],
        clock={"initial": 3600},
    )
    always = "#board", "#clock-0", "#clock-1"
    opponent("moves", move="1d3", ply=5)
    opponent("offers/undo")
    page.locator("[data-action=accept]").wait_for()
    assert faults(page, *always, "#headline", "#offer", "[data-action=accept]", "[data-action=decline]") == []
    target(page, "1d4").click()
    assert faults(page, *always, "#step", "#cancel") == []

    page, _ = sit_down(visit, client, device={"locale": locale}, moves=BEFORE_A_SQUARE, clock={"initial": 60})
    for cell in ("1b2", "1a1"):
        target(page, cell).click()
        assert faults(page, *always, "#step", "#done", "#cancel") == []


@pytest.mark.parametrize("locale", LANGUAGES)
def test_a_fill_and_the_discard_need_no_scrolling(visit, client, server, locale):
    page = visit(server.url, locale=locale)
    page.goto(page.request.post(f"{server.url}/rooms", form={"game": "stratosphere", "both": "on"}).url)
    for ply, move in enumerate("1a1 1b1 1b2 1a3 1a2 1c1 1c2 1b3".split()):
        click_move(page, move, ply)
    assert faults(page, "#board", "#headline", "#fill", "#discard") == []


@pytest.mark.parametrize(("width", "height"), [(568, 320), (667, 375), (844, 390), (932, 430)])
def test_sideways_the_board_has_the_height_of_the_screen(visit, client, width, height):
    page, _ = sit_down(visit, client, device=phone(width, height))
    board = page.locator("#board").bounding_box()
    assert height - 60 <= min(board["width"], board["height"]) <= height
    target(page, "1a1").tap()
    expect_ply(page, 1)


@pytest.mark.parametrize("locale", LANGUAGES)
def test_the_first_screen_of_the_home_page_holds_a_way_to_play(visit, server, locale):
    assert faults(visit(server.url, locale=locale), "[data-action=create]") == []


def test_the_end_is_told_to_each_with_the_score_and_a_link_to_share(visit, client):
    moves = GAMES[0]["moves"].split()
    loser, winner = sit_down(
        visit,
        client,
        seat=1 - GAMES[0]["winner"],
        device={"permissions": ["clipboard-read"]},
        moves=moves[:-1],
        name="Ada",
    )
    winner("moves", move="4a1", ply=len(moves) - 1)
    expect_status(loser, "You lose")
    expect(loser.locator(".series b")).to_have_text("0 – 1")
    press(loser, "share")
    press(loser, "share-link")
    expect(loser.locator("#share-link")).to_have_text("Link copied")
    assert loser.evaluate("navigator.clipboard.readText()") == f"{loser.url}?ply={len(moves)}"
    loser.keyboard.press("Escape")
    assert faults(loser, "#board", "#headline") == []
