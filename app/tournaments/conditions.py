"""Validates the settings that a host chooses, and estimates how long the tournament will take."""

from app.rooms.seats import is_standard
from app.tournaments.formats import FORMATS
from app.tournaments.tournament import Conditions
from pylos.refusals import Malformed
from pylos.rules.family import game_of
from pylos.text import Text

MAX_WAIT = 3600

# A player's moves in a typical game of each size, and the seconds that a move takes without a clock.
_TYPICAL_MOVES, _SECONDS_PER_MOVE = {3: 8, 4: 20, 7: 85, 8: 125}, 15
_CLOCK_USED, _CHANGEOVER = 0.85, 60


def validated(conditions: Conditions) -> Conditions:
    FORMATS[conditions.format].check(conditions)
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


def minutes_for(conditions: Conditions, players: int) -> int:
    """Estimates the tournament's length in minutes. A round lasts as long as its slowest game."""
    moves, clock = _TYPICAL_MOVES[conditions.setup.size], conditions.clock
    game = 2.0 * moves * _SECONDS_PER_MOVE
    if clock:
        game = min(game, _CLOCK_USED * 2 * (clock.initial[0] + moves * clock.increment))
    format = FORMATS[conditions.format]
    if seconds := format.seconds_of_pairing(conditions):
        minutes = (seconds + game / 2) / 60
    else:
        minutes = format.rounds_for(conditions, players) * (game + _CHANGEOVER) / 60
    return 5 * round(minutes / 5) if minutes > 20 else max(1, round(minutes))
