"""The computer as a player."""

from dataclasses import replace

from app.rooms import moves
from app.rooms.handicaps import losses_in_a_row
from app.rooms.room import Player, Room
from app.rooms.seats import check_member, free_seat, is_standard, seated
from pylos.computer.levels import LEVELS, PERFECT
from pylos.refusals import Malformed
from pylos.rules.chances import threatened_squares
from pylos.text import Text

COACHED_LEVELS = 1, 2
"""The coach is on against these until the player turns it off."""


def seat_computer(room: Room, now: float, holder: str | None, level: int, seat: int | None = None) -> Room:
    check_member(room, holder)
    if room.terms.rated:
        raise Malformed("not_ratable", Text("The computer plays no rated games."))
    if room.terms.invited:
        raise Malformed("bad_challenge", Text("This seat is kept for the person who was challenged."))
    if level not in (*LEVELS, PERFECT):
        raise Malformed("unknown_level", Text("The computer's levels are 1 to 5, and 6 for a solved game."))
    player = Player(f"Computer (level {level})", (), level=level)
    return seated(replace(room, active_at=now), free_seat(room, seat), player)


def fill_seats(room: Room, now: float, holder: str, level: int) -> Room:
    while room.empty_seats:
        room = seat_computer(room, now, holder, level)
    return room


def play(room: Room, now: float, move: str, thought_about: Room, seconds: float) -> Room:
    """Play the computer's move, unless the game has moved on. Its clock pays only for `seconds`."""
    if not room.computer_to_move or (room.ply, room.undos) != (thought_about.ply, thought_about.undos):
        return room
    if room.clock and room.clock.since is not None:
        room = replace(room, clock=room.clock.started(max(room.clock.since, now - seconds)))
    return moves.played(room, now, move)


def is_the_only_opponent(room: Room, seats: tuple[int, ...]) -> bool:
    computers = room.computer_seats
    return bool(seats and computers) and len(seats) + len(computers) == room.game.seats


def may_help(room: Room, seats: tuple[int, ...]) -> bool:
    """Whether the hint and the coach are offered."""
    return bool(seats) and (room.terms.one_device or is_the_only_opponent(room, seats))


def threats_for_the_coach(room: Room, seats: tuple[int, ...]) -> tuple[int, ...]:
    return threatened_squares(room.game, room.history.position) if may_help(room, seats) else ()


def aid(room: Room, now: float) -> Room:
    return room if room.aided or room.result else replace(room, aided=True)


def level_beaten(room: Room, seat: int) -> int | None:
    if not (room.game.duel and room.began_empty and room.result and room.result.winner == seat):
        return None
    loser = room.players[1 - seat]
    return loser.level if loser else None


def continuing(room: Room, last: Room, person: str) -> Room:
    """Go on counting a person's losses in a row, if their last game was the same one against the computer."""
    own, earlier = room.seats_of(person), last.seats_of(person)
    if not (room.game.duel and last.game.duel and own and is_the_only_opponent(last, earlier)):
        return room
    player = room.players[own[0]]
    if not player or room.game.setup.gain_of(own[0]) != last.game.setup.gain_of(earlier[0]):
        return room
    return seated(room, own[0], replace(player, losses=losses_in_a_row(last, earlier[0])))


def counts_for_the_ladder(room: Room) -> bool:
    return is_standard(room.game) and room.began_empty and not (room.undos or room.aided)
