"""The computer as a player."""

from dataclasses import replace

from app.people.progress import LadderGame
from app.rooms import moves
from app.rooms.handicaps import losses_in_a_row
from app.rooms.results import score_of
from app.rooms.room import Player, Room
from app.rooms.seats import check_member, free_seat, is_standard, seated
from pylos.computer.levels import OPPONENTS, Opponent
from pylos.refusals import Malformed
from pylos.rules.chances import threatened_squares
from pylos.text import Text

COACHED_LEVELS = 1, 2
"""The coach is on against these until the player turns it off."""
PLIES_WORTH_A_LOOK = 12


def seat_computer(
    room: Room, now: float, holder: str | None, opponent: Opponent, seat: int | None = None
) -> Room:
    check_member(room, holder)
    if room.terms.rated:
        raise Malformed("not_ratable", Text("The computer plays no rated games."))
    if room.terms.invited:
        raise Malformed("bad_challenge", Text("This seat is kept for the person who was challenged."))
    if Opponent(opponent.level) not in OPPONENTS:
        raise Malformed("unknown_level", Text("The computer's levels are 1 to 5, and 6 for a solved game."))
    if opponent not in OPPONENTS:
        raise Malformed("unknown_step", Text("Levels 1 to 4 have steps 1 to 3. The others have only step 1."))
    player = Player(f"Computer (level {opponent})", (), level=opponent.level, step=opponent.step)
    return seated(replace(room, active_at=now), free_seat(room, seat), player)


def fill_seats(room: Room, now: float, holder: str, opponent: Opponent) -> Room:
    while room.empty_seats:
        room = seat_computer(room, now, holder, opponent)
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


def opponent_of(room: Room, seats: tuple[int, ...]) -> Opponent | None:
    """Return the computer, in a game of two in which the viewer plays it."""
    other = room.players[1 - seats[0]] if room.game.duel and len(seats) == 1 else None
    return other.computer if other else None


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
    return is_standard(room.game) and room.began_empty


def had_help(room: Room) -> bool:
    return bool(room.undos or room.aided)


def ladder_game(room: Room, seat: int) -> LadderGame | None:
    opponent, score, rules = opponent_of(room, (seat,)), score_of(room, seat), room.game.setup.rules
    if not (opponent and rules and counts_for_the_ladder(room)) or score is None:
        return None
    to_retry = room.id if room.ply >= PLIES_WORTH_A_LOOK else None
    return LadderGame(opponent, seat, rules, score, had_help(room), to_retry)


def leads_to_the_next_step(room: Room, seats: tuple[int, ...]) -> bool:
    return bool(room.result and opponent_of(room, seats) and not room.rematch_id)
