"""Carrying a seat to another device with a one-time code. The first device keeps the seat too."""

from dataclasses import replace

from app import codes
from app.codes import OneTimeCode
from app.refusals import Conflict, NotFound
from app.rooms.room import Room
from app.rooms.seats import held_seats, needs_two_people
from app.rooms.terms import why_forbidden
from pylos.text import Text

MAX_DEVICES = 10


def issue(room: Room, now: float, holder: str | None, code: str) -> Room:
    player = room.players[held_seats(room, holder)[0]]
    assert holder
    assert player
    if objection := why_forbidden(room.terms, "pass"):
        raise objection
    if len(player.holders) >= MAX_DEVICES:
        raise Conflict("too_many_devices", Text("This seat is already on %(n)s devices.", n=MAX_DEVICES))
    return replace(room, passes=codes.issue(room.passes, code, holder, now))


def find(room: Room, now: float, code: str) -> OneTimeCode[str]:
    if found := codes.find(room.passes, code, now):
        return found
    raise NotFound(
        "no_such_pass",
        Text("This seat link has been used or has expired. Make a new one on your other device."),
    )


def redeem(room: Room, now: float, holder: str, code: str) -> Room:
    used = find(room, now, code)
    if set(room.seats_of(used.grants)) <= set(room.seats_of(holder)):
        return room
    if room.terms.rated and room.seats_of(holder):
        raise needs_two_people()
    players = tuple(
        replace(player, holders=(*player.holders, holder))
        if player and used.grants in player.holders
        else player
        for player in room.players
    )
    return replace(room, players=players, passes=codes.without(room.passes, used))
