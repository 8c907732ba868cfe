"""Validates the settings that a host chooses, and estimates how long the tournament will take."""

from app.refusals import Malformed
from app.rooms.seats import is_standard
from app.rules.family import game_of
from app.text import Text
from app.tournaments.tournament import Conditions

MAX_PLAYERS = 256
MAX_ROUND_ROBIN_PLAYERS = 40
MAX_ROUNDS, MAX_MINUTES, MAX_WAIT = 20, 240, 3600

# A player's moves in a typical game of each size, and the seconds that a move takes without a clock.
_TYPICAL_MOVES, _SECONDS_PER_MOVE = {3: 8, 4: 20, 7: 85, 8: 125}, 15
_CLOCK_USED, _CHANGEOVER = 0.85, 60


def validated(conditions: Conditions) -> Conditions:
    if conditions.format == "swiss" and not 1 <= conditions.rounds <= MAX_ROUNDS:
        raise Malformed("bad_rounds", Text("A Swiss has from 1 to %(n)s rounds.", n=MAX_ROUNDS))
    if conditions.format == "arena" and not 0 < conditions.minutes <= MAX_MINUTES:
        raise Malformed(
            "bad_minutes", Text("An arena lasts more than 0 and at most %(n)s minutes.", n=MAX_MINUTES)
        )
    if not 0 < conditions.first_move <= MAX_WAIT:
        raise Malformed(
            "bad_first_move",
            Text("The time for a first move must be above zero, and at most %(n)s seconds.", n=MAX_WAIT),
        )
    if conditions.clock and len(set(conditions.clock.initial)) > 1:
        raise Malformed("bad_clock", Text("In a tournament both players have the same time."))
    if conditions.rated and not is_standard(game_of(*conditions.setup)):
        raise Malformed("not_ratable", Text("Only a 4×4 game of Pylos from its start can be rated."))
    return conditions


def max_players(conditions: Conditions) -> int:
    return MAX_ROUND_ROBIN_PLAYERS if conditions.format == "round_robin" else MAX_PLAYERS


def rounds_for(conditions: Conditions, players: int) -> int:
    """Returns the number of rounds for this many players. A small Swiss has fewer: nobody meets twice."""
    all_meet = players - 1 + players % 2
    if conditions.format == "swiss":
        return min(conditions.rounds, all_meet)
    return all_meet * (2 if conditions.double else 1)


def minutes_for(conditions: Conditions, players: int) -> int:
    """Estimates the tournament's length in minutes. A round lasts as long as its slowest game."""
    moves, clock = _TYPICAL_MOVES[conditions.setup.size], conditions.clock
    game = 2.0 * moves * _SECONDS_PER_MOVE
    if clock:
        game = min(game, _CLOCK_USED * 2 * (clock.initial[0] + moves * clock.increment))
    if conditions.format == "arena":
        minutes = conditions.minutes + game / 2 / 60
    else:
        minutes = rounds_for(conditions, players) * (game + _CHANGEOVER) / 60
    return 5 * round(minutes / 5) if minutes > 20 else max(1, round(minutes))
