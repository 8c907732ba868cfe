"""Controls that must stay apart, in sight and in focus."""

import re

import pytest
from playwright.sync_api import expect

from app.web.http.languages import LANGUAGES
from tests.api import ApiRoom, ApiUser, sign_in_with_cookie
from tests.browser.actions import (
    BEFORE_A_SQUARE,
    expect_ply,
    phone,
    press,
    replied,
    sit_down,
    touch,
    visit_as,
)

SIZES = [(390, 844), (375, 553), (667, 375)]


def gap(page, one, other):
    """Returns the distance between two elements' boxes, which is negative if they overlap."""
    a, b = (page.locator(each).bounding_box() for each in (one, other))
    return max(
        max(a[at] - b[at] - b[size], b[at] - a[at] - a[size])
        for at, size in (("x", "width"), ("y", "height"))
    )


@pytest.mark.parametrize("size", SIZES)
def test_accept_is_far_from_done_and_the_confirmation_is_off_the_clocks(visit, client, size):
    page, opponent = sit_down(
        visit, client, device=phone(*size), size=7, moves=BEFORE_A_SQUARE, clock={"initial": 600}
    )
    opponent("offers/draw")
    expect(page.locator("[data-action=accept]")).to_be_enabled()
    touch(page, "1b2", "1b2", "1a1", pace=150)
    expect(page.locator("#tap-again")).to_be_visible()
    assert gap(page, "#done", "[data-action=accept]") >= 44
    assert min(gap(page, "#tap-again", f"#clock-{seat}") for seat in (0, 1)) >= 0


@pytest.mark.parametrize("locale", LANGUAGES)
def test_the_header_fits_a_phone_with_large_text(visit, client, locale):
    ada = ApiUser(client, "Ada")
    room = ada.sits_with(ApiUser(client))
    page = visit_as(visit, ada, "/", locale=locale, viewport={"width": 360, "height": 740})
    for path in ("", f"r/{room.id}", f"rules?room={room.id}"):
        page.goto(f"{client.base_url}/{path}")
        page.evaluate("document.documentElement.style.fontSize = '200%'")
        assert page.evaluate("document.querySelector('.masthead').scrollWidth") <= 360


@pytest.mark.parametrize("size", SIZES)
def test_with_large_text_an_offer_does_not_cover_done(visit, client, size):
    page, opponent = sit_down(visit, client, device=phone(*size), moves=BEFORE_A_SQUARE)
    page.evaluate("document.documentElement.style.fontSize = '150%'")
    opponent("offers/draw")
    expect(page.locator("[data-action=accept]")).to_be_enabled()
    page.locator('[data-target="1b2"]').click()
    assert gap(page, "#status", "#messages") >= 0
    assert page.locator(".masthead").bounding_box()["height"] < 60


def test_enter_on_hint_or_undo_keeps_the_focus(visit, server):
    page = visit(server.url)
    page.click(".options > summary")
    page.get_by_label("Light", exact=True).check()
    press(page, "computer")
    for ply in (0, 2):
        replied(page, ply)
        page.locator("[data-kit=place] button").first.click()
    replied(page, 4)
    for action in ("hint", "undo"):
        button = page.locator(f"[data-action={action}]")
        expect(button).to_be_enabled()
        page.keyboard.press("Shift")
        button.focus()
        with page.expect_response("**/r/*/*"):
            page.keyboard.press("Enter")
        expect(button).to_be_enabled()
        expect(button).to_be_focused()
    expect_ply(page, 2)


def test_a_rematch_for_four_says_who_has_still_to_accept(client):
    people = [ApiUser(client, name) for name in ("Ada", "Bob", "Cy", "Di")]
    room = ApiRoom(client, people, game="stratosphere")
    room.post(0, "resign")
    for seat in (0, 2):
        room.post(seat, "offers/rematch").raise_for_status()
    sign_in_with_cookie(client, people[0])
    assert re.search(r"Still to accept: \w+, \w+\.", client.get(f"/r/{room.id}").text)
