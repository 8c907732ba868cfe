import pytest
from playwright.sync_api import expect

from app.web.board.taps import Taps
from pylos.refusals import Refusal
from pylos.rules.family import game_of
from pylos.rules.history import History
from tests.browser.actions import (
    cell_position,
    expect_ply,
    expect_status,
    press,
    room_state,
    sit_down,
    target,
    typing_field,
)
from tests.web.board.test_taps import RAISE, SQUARE_UNDER_A_SPHERE


def read(opening, taps, typed):
    history, form = History.of(game_of(), opening), Taps(taps=taps, typed=typed)
    try:
        turn = form.apply_to(form.turn_so_far(history.game, history.position))
    except Refusal as refusal:
        return refusal.code
    return turn.move or turn.notation


@pytest.mark.parametrize(
    ("opening", "taps", "typed", "meaning"),
    [
        (RAISE, "", "2a1", "2a1"),
        (RAISE, "", "1D4", "1d4-"),
        (RAISE, "1d4", "2a1", "1d4-2a1"),
        (RAISE, "1d4", "1d4 2a1", "1d4-2a1"),
        (RAISE, "1d4", "1c3", "not_higher"),
        (RAISE, "", "1c3-2a1", "no_sphere"),
        (RAISE, "", "1c3-", "no_sphere"),
        (RAISE, "", "", "nothing_played"),
        (SQUARE_UNDER_A_SPHERE, "", "1c3", "1c3x"),
        (SQUARE_UNDER_A_SPHERE, "", "1c3x1b2x2a1", "1c3x2a1x1b2"),
        (SQUARE_UNDER_A_SPHERE, "1c3", "2a1", "1c3x2a1x"),
        (SQUARE_UNDER_A_SPHERE, "1c3", "x2a1", "1c3x2a1x"),
        (SQUARE_UNDER_A_SPHERE, "1c3", "1c3", "1c3x1c3x"),
        (SQUARE_UNDER_A_SPHERE, "1c3", "1c3x2a1", "1c3x2a1"),
        (SQUARE_UNDER_A_SPHERE, "1c3", "1b2 2a1", "1c3x2a1x1b2"),
        (SQUARE_UNDER_A_SPHERE, "1c3", "", "1c3"),
        (SQUARE_UNDER_A_SPHERE, "1c3 2a1", "done", "1c3x2a1"),
        (SQUARE_UNDER_A_SPHERE, "1c3 2a1", "1a1", "1c3x2a1x1a1"),
        (SQUARE_UNDER_A_SPHERE, "1c3", "1b2", "not_free"),
    ],
)
def test_what_is_typed_carries_on_the_half_made_turn(opening, taps, typed, meaning):
    assert read(opening, taps, typed) == meaning


@pytest.mark.parametrize("scripts", [True, False])
def test_a_typed_cell_lands_the_lifted_sphere(visit, client, scripts):
    page = visit(
        client.post("/api/rooms", json={"seat": 1, "moves": RAISE}).json()["url"], java_script_enabled=scripts
    )
    press(page, "sit")
    target(page, "1d4").click()
    expect_status(page, "Choose where")
    typing_field(page).fill("1c3")
    page.keyboard.press("Enter")
    expect(page.locator("#notice")).to_contain_text("higher level")
    typing_field(page).focus()
    page.keyboard.type("2a1\n")
    expect_ply(page, 7)
    assert room_state(client, page)["moves"][-1] == "1d4-2a1"


def test_a_take_back_is_typed_ahead_of_a_slow_line(visit, client, relay):
    page, _ = sit_down(visit, client, via=relay, moves=SQUARE_UNDER_A_SPHERE)
    relay.round_trip = 0.8
    typing_field(page).focus()
    page.keyboard.type("1c3x\n2a1\n\n")
    expect_ply(page, 11)
    assert room_state(client, page)["moves"][-1] == "1c3x2a1"


def drag(page, button="left", before_letting_go=lambda: None):
    page.mouse.move(*cell_position(page, "1d4"))
    page.mouse.down(button=button)
    page.mouse.move(*cell_position(page, "2a1"), steps=3)
    before_letting_go()
    page.mouse.up(button=button)


@pytest.mark.journey
def test_only_the_left_button_drags_escape_cancels_and_a_lifted_sphere_can_be_dragged(visit, client):
    page, _ = sit_down(visit, client, moves=RAISE)
    drag(page, "right")
    drag(page, before_letting_go=lambda: page.keyboard.press("Escape"))
    assert page.locator(".lifted, .pending, #flying > *").count() == 0
    target(page, "1d4").click()
    # The click locks the sphere against a double tap one task later, so "enabled" means nothing before that.
    page.evaluate("new Promise((done) => setTimeout(done))")
    expect(target(page, "1d4")).to_be_enabled()
    drag(page)
    expect_ply(page, 7)
    assert room_state(client, page)["moves"][6:] == ["1d4-2a1"]


def test_an_arrow_on_the_board_does_not_look_back_while_the_opponent_thinks(visit, client):
    page, opponent = sit_down(visit, client)
    page.focus("#board")
    page.keyboard.press("Enter")
    page.keyboard.press("Enter")
    expect_ply(page, 1)
    page.keyboard.press("ArrowLeft")
    opponent("moves", move="1a1", ply=1)
    expect_ply(page, 2)
    page.keyboard.press("ArrowLeft")
    expect(page.locator("[data-target]:focus")).to_have_count(1)
