import random

import pytest

from app.rooms import endings, handicaps, offers, seats
from app.rooms.rematch import rematch_of
from pylos.rules.family import game_of
from pylos.rules.game import Handicap
from pylos.rules.history import History
from tests.rooms.making import refusal


def room_with(handicap=None, opening=""):
    room = seats.new_room("AAAAAAAA", History.of(game_of(handicap=handicap), opening.split()), 0)
    return seats.sit(seats.sit(room, 0, "ada"), 0, "bob")


def rematch(room, offer=lambda *given: offers.make(*given, "rematch")):
    return rematch_of(offers.accept(offer(room, 0, "ada"), 0, "bob", "rematch"), 0)


def spheres_of(room, holder):
    return room.game.start.reserves[room.seats_of(holder)[0]]


def after_losses(room, *losers):
    for number, loser in enumerate(losers):
        room = endings.resign(rematch(room) if number else room, 0, loser)
    return room


@pytest.mark.parametrize("size", [3, 4])
@pytest.mark.parametrize("handicap", [Handicap(0, 1), Handicap(1, 2), Handicap(0, 3), Handicap(1, 3)])
def test_the_winners_spheres_still_finish_the_pyramid_exactly(size, handicap):
    game, rng = game_of(size=size, rules="basic", handicap=handicap), random.Random(size)
    for _ in range(10):
        history = History.of(game)
        while not history.outcome:
            history = history.play(rng.choice(game.legal_moves(history.position)))
        left = history.position.reserves
        assert left[history.outcome.winner] == sum(left) == len(game.closing_cells(history.position))


def test_a_handicap_stays_with_its_player():
    room = room_with(Handicap(0, 2))
    for seat in (1, 0):
        room = rematch(endings.resign(room, 0, "bob"))
        assert (room.seats_of("ada"), spheres_of(room, "ada"), spheres_of(room, "bob")) == ((seat,), 17, 13)


def test_it_stays_with_a_position_that_could_not_arise_the_other_way_round():
    placed = " ".join(game_of().pyramid.names[:25])
    assert rematch(endings.resign(room_with(Handicap(0, 3), placed), 0, "bob")).handicap == Handicap(0, 3)


@pytest.mark.parametrize(
    ("losers", "is_offered"),
    [("ada ada", False), ("ada ada ada", True), ("ada bob ada ada", False), ("bob ada ada ada ada", True)],
)
def test_it_is_offered_after_three_losses_in_a_row(losers, is_offered):
    room = after_losses(room_with(), *losers.split())
    assert handicaps.seat_to_favour(room) == (room.seats_of("ada")[0] if is_offered else None)


def test_each_three_more_losses_bring_one_more_sphere_up_to_three():
    room = room_with()
    for spheres in (16, 17, 18):
        room = rematch(after_losses(room, "ada", "ada", "ada"), offers.make_with_a_handicap)
        assert spheres_of(room, "ada") == spheres
        assert refusal(offers.make_with_a_handicap, endings.resign(room, 0, "ada"), 0, "ada") == "no_offer"
    assert handicaps.seat_to_favour(after_losses(room, "ada", "ada", "ada")) is None


def test_a_declined_handicap_is_not_slipped_into_a_plain_rematch():
    room = offers.make_with_a_handicap(after_losses(room_with(), "ada", "ada", "ada"), 0, "ada")
    assert rematch(offers.decline(room, 0, "bob", "rematch")).handicap is None


def test_asking_for_a_handicap_does_not_accept_a_plain_rematch():
    room = offers.make(after_losses(room_with(), "ada", "ada", "ada"), 0, "bob", "rematch")
    assert refusal(offers.make_with_a_handicap, room, 0, "ada") == "offer_pending"
