import pytest

from app.rooms import computer, endings, moves, offers, seats
from app.rooms.clock import new_clock
from pylos.computer.levels import Opponent
from pylos.rules.family import game_of
from pylos.rules.game import Outcome
from pylos.rules.history import History
from tests.rooms.making import after, refusal, room_with
from tests.rules.reference import GAMES


def timed(played="", opening=""):
    return room_with(played, new_clock((60, 30), 2), opening=opening)


def test_the_clock_starts_once_both_sides_have_moved():
    room = after(timed(), "1a1", now=500)
    assert endings.flag(room, 9999) is room
    room = after(room, "1b1", now=1000)
    assert (room.clock.left, room.flag_at) == ((60, 30), 1060)


def test_moves_already_played_do_not_start_the_clock():
    assert timed("1c1", opening="1a1 1b1").flag_at is None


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


def undone(room, asker, now):
    return offers.accept(
        offers.make(room, now, asker, "undo"),
        now,
        "bob" if asker == "ada" else "ada",
        "undo",
    )


def test_an_undo_charges_the_thinker_and_takes_the_increments_back():
    room = after(after(timed("1a1 1b1"), "1c1", now=3), "1d1", now=7)
    assert undone(room, "bob", 10).clock.left == (56, 26)
    room = undone(room, "ada", 10)
    assert (room.ply, room.clock.left, room.flag_at) == (2, (54, 26), 64)


def test_undos_earn_no_time():
    room = room_with("1a1 1b1", new_clock((60, 60), 30))
    for _ in range(3):
        room = undone(after(room, "1c1"), "ada", 0)
    assert room.clock.left == (60, 60)


@pytest.mark.parametrize("asker", ["ada", "bob"])
def test_an_undo_to_before_both_have_moved_stops_the_clock(asker):
    room = undone(timed("1a1 1b1"), asker, 10)
    assert (room.clock.left, room.flag_at) == ((50, 30), None)
    assert after(room, "1a1 1b1"[4 * room.ply :], now=100).flag_at == 150


def test_the_computer_pays_for_its_thinking_and_not_for_its_wait():
    room = seats.sit(
        seats.new_room("A", History.of(game_of()), 0, clock=new_clock((5, 5), 0)), 0, "ada", seat=1
    )
    room = computer.fill_seats(room, 0, "ada", Opponent(5))
    room = after(computer.play(room, 0, "1a1", room, 1), "1b1")
    assert endings.flag(room, 60) is room
    assert computer.play(room, 60, "1c1", room, 1).clock.left == (4, 5)


@pytest.mark.parametrize(
    ("initial", "wait"), [(180, 60), (600, 60), (1800, 180), (7199, 719.9), (7200, None)]
)
def test_the_wait_for_a_claim_fits_the_time_left(initial, wait):
    room = room_with("1a1 1b1", new_clock((initial, initial), 0))
    assert refusal(endings.claim, room, (wait or 7000) - 1, "bob", False, 0, 60) == "cannot_claim"
    assert endings.may_claim(room, (wait or 7000) + 1, (1,), 0, 60) == bool(wait)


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
