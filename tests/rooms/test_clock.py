import pytest

from app.rooms import endings, moves, offers
from app.rooms.clock import new_clock
from app.rules.game import Outcome
from tests.rooms.making import after, refusal, room_with
from tests.rules.reference import GAMES


def timed(played="", given=""):
    return room_with(played, new_clock((60, 30), 2), given=given)


def test_the_clock_starts_once_both_sides_have_moved():
    room = after(timed(), "1a1", now=500)
    assert endings.flag(room, 9999) is room
    room = after(room, "1b1", now=1000)
    assert (room.clock.left, room.flag_at) == ((60, 30), 1060)


def test_moves_already_played_do_not_start_the_clock():
    assert timed("1c1", given="1a1 1b1").flag_at is None


def test_a_move_costs_its_time_and_earns_the_increment():
    room = after(timed("1a1 1b1"), "1c1", now=10)
    assert room.clock.left_at(15, room.turn) == (52, 25)


def test_the_flag_falls_exactly_at_zero():
    room = timed("1a1 1b1")
    assert endings.flag(room, 59.999) is room
    flagged = endings.flag(room, 60)
    assert (flagged.result, flagged.clock.left, flagged.flag_at) == (Outcome(1, "time"), (0, 30), None)


def test_time_running_backwards_gives_nothing():
    room = after(after(timed(), "1a1 1b1", now=100), "1c1", now=90)
    assert room.clock.left == (62, 30)


def test_the_last_move_stops_the_clock():
    room = timed(GAMES[0]["moves"])
    assert endings.flag(room, 1e9).result.reason == "apex"


def test_an_undo_charges_the_thinker_and_earns_no_increment():
    room = offers.make(timed("1a1 1b1"), 5, "bob", "undo")
    room = offers.accept(room, 10, "ada", "undo")
    assert (room.ply, room.clock.left, room.flag_at) == (1, (50, 30), 40)
    assert refusal(endings.abort, room, 11, "bob") == "too_late_to_abort"


@pytest.mark.parametrize(("initial", "increment"), [(0, 0), (-1, 0), (float("nan"), 0), (1e9, 0), (60, -1)])
def test_impossible_clocks_are_refused(initial, increment):
    assert refusal(new_clock, (initial, initial), increment) == "bad_clock"


def test_a_game_may_be_claimed_only_from_somebody_long_gone_on_their_turn():
    room = room_with("1a1 1b1", new_clock((600, 600), 0))
    assert refusal(endings.claim, room, 100, "bob", False, 50, 60) == "cannot_claim"
    assert refusal(endings.claim, room, 200, "ada", False, 50, 60) == "cannot_claim"
    assert refusal(endings.claim, after(room, "1c1", now=190), 200, "ada", False, 0, 60) == "cannot_claim"
    assert refusal(endings.claim, room_with("1a1 1b1"), 200, "bob", False, 0, 60) == "cannot_claim"
    assert endings.claim(room, 110, "bob", False, 50, 60).result == Outcome(1, "left")
    assert endings.claim(room, 110, "bob", True, 50, 60).result == Outcome(None, "left")


def lagged(room, move, now, lag):
    return moves.play(room, now, room.players[room.turn].holders[0], move, room.ply, lag=lag)


def test_a_moves_time_on_the_network_is_given_back():
    room = lagged(timed("1a1 1b1"), "1c1", now=10, lag=0.8)
    assert room.clock.left == pytest.approx((52.8, 30))
    assert lagged(timed("1a1 1b1"), "1c1", now=0.3, lag=0.8).clock.left == (62, 30)
    assert lagged(timed("1a1 1b1"), "1c1", now=10, lag=-5).clock.left == (52, 30)


def test_a_page_that_lies_about_its_lag_gains_at_most_a_second_a_move():
    room, now = room_with("1a1 1b1", new_clock((600, 600), 0)), 0
    for move in "1c1 1d1 1a3 1b3 1c3 1d3 1a4 1b4 1c4 1d4".split():
        now += 10
        room = lagged(room, move, now, lag=10 if room.turn == 0 else 0)
    assert room.clock.left == (550 + 3 + 4, 550)


def test_the_flag_waits_for_a_move_that_is_on_its_way():
    room = after(lagged(room_with("1a1 1b1", new_clock((10, 10), 0)), "1c1", now=1.4, lag=0.4), "1d1", now=2)
    assert endings.flag(room, 11.3) is room
    assert lagged(room, "1a3", now=11.3, lag=0.4).clock.left[0] == pytest.approx(0.1)
    assert endings.flag(room, 11.41).result == Outcome(1, "time")
