from dataclasses import replace

import pytest

from app.rooms import endings, moves, offers, rematch, seats
from app.rooms.clock import DAY, slow_clock
from app.rooms.notifications import running_low_at
from pylos.rules.family import game_of
from pylos.rules.game import Outcome, Reason
from pylos.rules.history import History


def slow(days, *times):
    """A game with a move at each of these times."""
    room = seats.new_room("room0000", History.of(game_of()), 1, clock=slow_clock(days))
    room = seats.sit(seats.sit(room, 1, "a"), 1, "b")
    for now, move in zip(times, ("1a1", "1b1", "1c1", "1d1"), strict=False):
        room = moves.played(room, now, move)
    return room


def test_every_move_has_its_days_and_nothing_is_saved_up():
    assert [slow(3, *[10, DAY, 3 * DAY, 5 * DAY][:ply]).flag_at - 3 * DAY for ply in range(5)] == [
        1,
        10,
        DAY,
        3 * DAY,
        5 * DAY,
    ]
    assert endings.flag(slow(1, 10, 20), 20 + DAY).result == Outcome(1, Reason.TIME)
    assert endings.flag(slow(1, 10), 10 + DAY).result == Outcome(None, Reason.NO_START)


def test_an_undo_and_a_rematch_start_with_whole_days():
    room = offers.accept(offers.make(slow(7, 10, 20, 30, 40), DAY, "b", "undo"), 2 * DAY, "a", "undo")
    assert (room.flag_at, room.clock.left) == (9 * DAY, (7 * DAY, 7 * DAY))
    assert rematch.rematch_of(replace(room, rematch_id="room0001"), 0).clock == slow_clock(7)


def test_it_can_be_neither_claimed_nor_abandoned():
    room = slow(14, 10, 20)
    assert not endings.may_claim(room, 13 * DAY, (1,), 0, 60)
    assert endings.abandon(room, 13 * DAY, DAY) is room


@pytest.mark.parametrize(("days", "hours"), [(1, 6), (3, 18), (7, 24), (14, 24)])
def test_the_reminder(days, hours):
    assert {room.flag_at - running_low_at(room) for room in (slow(days), slow(days, 10, 20))} == {
        hours * 3600
    }
