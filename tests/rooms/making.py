"""Rooms as pure values. Seat 0 is held by "ada", seat 1 by "bob"."""

import pytest

from app.rooms import moves, seats
from pylos.refusals import Refusal
from pylos.rules.family import game_of
from pylos.rules.history import History

HOLDERS = ("ada", "bob", "cy", "di")


def room_with(played="", clock=None, game="pylos", opening=""):
    room = seats.new_room("AAAAAAAA", History.of(game_of(game), opening.split()), 0, clock=clock)
    for holder in HOLDERS[: room.game.seats]:
        room = seats.sit(room, 0, holder, holder.title())
    return after(room, played)


def after(room, played, now=0):
    for move in played.split():
        room = moves.play(room, now, room.players[room.turn].holders[0], move, room.ply)
    return room


def refusal(command, *arguments):
    with pytest.raises(Refusal) as refused:
        command(*arguments)
    return refused.value.code
