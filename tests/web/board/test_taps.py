"""Whoever taps the right cells in the right order, at any pace and on any line, plays exactly that move."""

import random
import re

import pytest
from playwright.sync_api import expect

from pylos.rules.family import game_of
from pylos.rules.history import History
from tests.browser.actions import (
    PHONE,
    cell_position,
    centre_of,
    click_move,
    expect_ply,
    expect_status,
    phone,
    play_on_this_device,
    press,
    room_state,
    sit_down,
    spheres,
    target,
    touch,
    wait_for_socket,
)

RAISE = "1a1 1b1 1a2 1b2 1d4 1d1".split()
SQUARE_UNDER_A_SPHERE = "1a1 1b1 1b2 1a2 2a1 1d1 1c2 1d2 1b3 1d4".split()


def last_move(client, page, opening):
    expect_ply(page, len(opening) + 1)
    return room_state(client, page)["moves"][-1]


@pytest.mark.parametrize("pace", [0, 400, 700])
def test_a_raise_is_not_read_as_a_placement(visit, client, relay, pace):
    page, _ = sit_down(visit, client, device=PHONE, via=relay, moves=RAISE)
    relay.round_trip = 0.5
    touch(page, "1d4", "2a1", pace=pace)
    assert last_move(client, page, RAISE) == "1d4-2a1"


def test_a_tap_on_another_sphere_lifts_that_one_instead(visit, client):
    opening = [*RAISE, "1a4", "1c1"]
    page, _ = sit_down(visit, client, device=PHONE, moves=opening)
    touch(page, "1d4", "1a4", "2a1", pace=100)
    assert last_move(client, page, opening) == "1a4-2a1"


def test_on_a_large_board_a_placement_takes_two_taps_and_the_confirmation_names_the_move(
    visit, client, relay
):
    opening = "1a1 1b1 1b2 1a2 1c1 1c2 2a1 1g7".split()
    page, _ = sit_down(visit, client, device=PHONE, via=relay, size=7, sideways=True, moves=opening)
    relay.round_trip = 0.5
    expect(page.locator("#to-2a1 .cue")).to_have_attribute("href", "#cue-slide")
    touch(page, "1d4", "2a1", "2a1", "2b1", pace=150)
    expect(page.locator("#tap-again")).to_have_text("Tap again to confirm 2a1-2b1")
    touch(page, "2b1")
    assert last_move(client, page, opening) == "2a1-2b1"


@pytest.mark.parametrize("lift", [["1e4"], ["1e4", "1e4"]], ids=["once", "twice"])
def test_on_a_large_board_a_lift_needs_one_tap(visit, client, lift):
    opening = "1b3 1c3 1c4 1b4 1e4 1g7".split()
    page, _ = sit_down(visit, client, device=PHONE, size=7, moves=opening)
    touch(page, *lift, "2b3", "2b3", pace=150)
    assert last_move(client, page, opening) == "1e4-2b3"


@pytest.mark.parametrize("rules", ["classic", "official"])
@pytest.mark.parametrize("taps", [["1a1"], ["1a1", "1a1", "1a2"]], ids=["one", "two"])
def test_on_a_large_board_done_takes_the_aimed_sphere(visit, client, rules, taps):
    opening = "1a1 1g7 1a2 1g6 1b1 1g5".split()
    page, _ = sit_down(visit, client, device=PHONE, size=7, rules=rules, moves=opening)
    touch(page, "1b2", "1b2", *taps, pace=150)
    press(page, "done")
    assert last_move(client, page, opening) == "x".join(["1b2", *dict.fromkeys(taps)])


def test_on_a_large_board_the_second_tap_on_a_square_takes_nothing_back(visit, client):
    opening = "1a1 1g7 1a2 1g6 1b1 1g5".split()
    page, _ = sit_down(visit, client, device=PHONE, size=7, moves=opening)
    touch(page, "1b2", "1b2", "1a1", pace=150)
    expect(page.locator("#tap-again b")).to_have_text("1b2x1a1")
    touch(page, "1a1")
    press(page, "done")
    assert last_move(client, page, opening) == "1b2x1a1"


@pytest.mark.parametrize("round_trip", [0, 0.5])
def test_a_double_tap_takes_back_one_sphere(visit, client, relay, round_trip):
    page, _ = sit_down(visit, client, device=PHONE, via=relay, moves=SQUARE_UNDER_A_SPHERE)
    relay.round_trip = round_trip
    touch(page, "1c3", "1c3", pace=60)
    touch(page, *[cell_position(page, "2a1", 27, -27)] * 2, pace=60)
    press(page, "done")
    assert last_move(client, page, SQUARE_UNDER_A_SPHERE) == "1c3x2a1"


def test_a_sphere_that_the_first_take_back_frees_can_be_tapped_at_once(visit, client, relay):
    page, _ = sit_down(visit, client, device=PHONE, via=relay, moves=SQUARE_UNDER_A_SPHERE)
    relay.round_trip = 0.8
    touch(page, "1c3", "2a1", "1b2", pace=50)
    assert last_move(client, page, SQUARE_UNDER_A_SPHERE) == "1c3x2a1x1b2"


def test_with_both_sides_on_one_device_no_tap_waits_for_the_last_move(visit, client, relay):
    page = visit(relay.url, **PHONE)
    play_on_this_device(page)
    wait_for_socket(page)
    relay.round_trip = 0.8
    touch(page, *RAISE, "1d4", "2a1", pace=150)
    expect_ply(page, 7)
    assert room_state(client, page)["moves"] == [*RAISE, "1d4-2a1"]


@pytest.mark.journey
def test_a_tap_shows_before_any_answer_and_is_put_right_if_refused(visit, client):
    page, _ = sit_down(visit, client, moves=SQUARE_UNDER_A_SPHERE)
    before, unanswered = spheres(page), []
    page.route("**/move", lambda route: unanswered.append(route))
    for cell in ("1c3", "2a1", "1b3"):
        target(page, cell).click()
    assert page.locator("#on-1c3 .pending").is_visible()
    assert not page.locator("[data-cell='2a1']").is_visible()
    assert page.inner_text("#reserve-0 .count").startswith("11")
    assert (spheres(page), page.get_attribute("#board", "data-ply")) == (before, "10")
    expect_status(page, "Sending the move")

    unanswered[0].continue_(post_data="ply=10&undos=0&taps=1c3+1b2")
    expect(page.locator("#notice")).to_have_text("1b2 has a sphere resting on it.")
    expect(page.locator(".pending")).to_have_count(0)
    expect(page.locator("[data-cell='2a1']")).to_be_visible()
    target(page, "1c3").click()
    expect(page.locator("#notice")).to_be_hidden()


def test_the_clock_gives_back_the_trip_both_ways(visit, client, relay):
    page, opponent = sit_down(visit, client, seat=1, via=relay, clock={"initial": 300})
    opponent("moves", move="1a1", ply=0)
    click_move(page, "1b1", 1)
    page.evaluate("""() => {
        document.addEventListener("turn:new", () => (window.shownAt = Date.now()));
        document.addEventListener("turn:sending", () => (window.thought = (Date.now() - shownAt) / 1000));
    }""")
    relay.round_trip = 0.8
    opponent("moves", move="1c1", ply=2)
    click_move(page, "1d1", 3)
    assert 300 - room_state(client, page)["clock"]["left"][1] == pytest.approx(
        page.evaluate("thought"), abs=0.2
    )


def eventful_game(rng, size):
    """Random, but fond of raises and take-backs."""
    history = History.of(game_of(size=size))
    while not history.outcome:
        moves = history.game.legal_moves(history.position)
        eager = rng.choices(moves, k=4 if history.ply < 30 else 1)
        history = history.play(max(eager, key=len))
    return history.moves if {"-", "x"} <= set("".join(history.moves)) else eventful_game(rng, size)


@pytest.mark.parametrize(("seed", "size", "round_trip"), [(5, 4, 0.8), (1, 3, 0.8), (2, 4, 0)])
def test_whole_games_with_random_pauses_and_double_taps(visit, client, relay, seed, size, round_trip):
    rng = random.Random(seed)
    meant = eventful_game(rng, size)
    room = client.post("/api/rooms", json={"sit": False, "size": size}).json()["id"]
    pages = [visit(f"{relay.url}/r/{room}", **phone(*screen)) for screen in ((320, 568), (667, 375))]
    for page in pages:
        press(page, "sit")
        expect(page.locator(".seated")).to_be_attached()
    expect(pages[0].locator("[data-target]").first).to_be_enabled()
    relay.round_trip = round_trip
    last_taps = [None, None]

    def tap(seat, point):
        # The same place twice on purpose takes a moment longer than a double tap does.
        again = last_taps[seat] == point
        pages[seat].wait_for_timeout(rng.uniform(450, 600) if again else rng.choice([0, 0, 100, 400]))
        points = [point, (point[0] + rng.uniform(-5, 5), point[1] + rng.uniform(-5, 5))]
        touch(pages[seat], *points[: rng.choice([1, 1, 2])], pace=rng.uniform(20, 100))
        last_taps[seat] = point

    for ply, move in enumerate(meant):
        page = pages[ply % 2]
        expect_ply(page, ply)
        for cell in re.split("[-x]", move):
            tap(ply % 2, cell_position(page, cell))
        if page.locator("#done").count():
            tap(ply % 2, centre_of(page.locator("#done")))
    expect_ply(pages[0], len(meant))
    assert tuple(room_state(client, pages[0])["moves"]) == meant
