"""Starting a match."""

import math
import random

from pylos.computer.limits import usable_cores
from pylos.game import new_game
from pylos.matches.pool import play_all
from pylos.matches.results import MatchResult
from pylos.matches.worker import Share
from pylos.player_files import MODULE_PREFIX
from pylos.players import Player

LONGEST_OPENING = 12
"""The smallest game has 14 spheres, and the players must be left something to do."""


def match(
    first: Player | str,
    second: Player | str,
    games: int = 100,
    seed: int | None = None,
    *,
    size: int | None = None,
    rules: str | None = None,
    game: str = "pylos",
    sideways: bool = False,
    handicap: int = 0,
    opening: int | None = None,
    seconds: float | None = 10,
    processes: int | None = None,
    progress: bool = True,
) -> MatchResult:
    """Play two players against each other. A string names one as on the command line.

    `handicap` is the spheres that the first gets, `opening` the random plies that begin each game, and
    `seconds` the limit for a move. Ctrl-C returns the result so far.
    """
    for name, number in (("games", games), ("seconds", seconds), ("processes", processes)):
        if not (number is None or number > 0):
            raise ValueError(f"`{name}` must be above 0.")
    if not 0 <= (opening or 0) <= LONGEST_OPENING:
        raise ValueError(f"`opening` must be from 0 to {LONGEST_OPENING}.")
    for player in (first, second):
        if not (isinstance(player, str) or callable(player)):
            raise ValueError(f"{player!r:.60} is no player. Give a function, or a string that names one.")
        if getattr(player, "__module__", "").startswith(MODULE_PREFIX):
            raise ValueError('A player\'s file starts a match. Put that under `if __name__ == "__main__":`.')
    even, odd = (
        new_game(size, rules, game=game, sideways=sideways, handicap=_given_to(seat, handicap))
        for seat in (0, 1)
    )
    seed = random.SystemRandom().randrange(10**6) if seed is None else seed
    opening = (2 if even.size == 3 else 4) if opening is None else opening
    whole = Share((first, second), (even, odd), seed, opening, seconds or math.inf, range(games))
    played = play_all(whole, min(games, processes or usable_cores()), progress)
    return MatchResult((_name_of(first), _name_of(second)), seed, len(played) == games, played)


def _given_to(seat: int, spheres: int) -> dict[str, int] | None:
    return {"seat": seat if spheres > 0 else 1 - seat, "spheres": abs(spheres)} if spheres else None


def _name_of(player: Player | str) -> str:
    return str(getattr(player, "__name__", player))
