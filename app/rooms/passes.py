"""Carrying a seat to another device. The first device keeps it too."""

from dataclasses import replace

from app.refusals import Conflict, NotFound
from app.rooms.room import Pass, Room
from app.rooms.seats import held_seats, needs_two_people
from app.text import Text

LIFETIME = 600
MAX_DEVICES = 10


def issue(room: Room, now: float, holder: str | None, code: str) -> Room:
    """A new pass cancels the same device's last one."""
    player = room.players[held_seats(room, holder)[0]]
    assert holder
    assert player
    if room.terms.tournament:
        raise Conflict("in_a_tournament", Text("In a tournament, the host gives a place to another device."))
    if len(player.holders) >= MAX_DEVICES:
        raise Conflict("too_many_devices", Text("This seat is already on %(n)s devices.", n=MAX_DEVICES))
    others = (kept for kept in room.passes if kept.holder != holder and kept.until > now)
    return replace(room, passes=(*others, Pass(code, holder, now + LIFETIME)))


def find(room: Room, now: float, code: str) -> Pass:
    for candidate in room.passes:
        if candidate.code == code and now < candidate.until:
            return candidate
    raise NotFound(
        "no_such_pass",
        Text("This seat link has been used or has expired. Make a new one on your other device."),
    )


def redeem(room: Room, now: float, holder: str, code: str) -> Room:
    used = find(room, now, code)
    if set(room.seats_of(used.holder)) <= set(room.seats_of(holder)):
        return room
    if room.terms.rated and room.seats_of(holder):
        raise needs_two_people()
    players = tuple(
        replace(player, holders=(*player.holders, holder))
        if player and used.holder in player.holders
        else player
        for player in room.players
    )
    return replace(room, players=players, passes=tuple(kept for kept in room.passes if kept is not used))
