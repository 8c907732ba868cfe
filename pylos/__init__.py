"""The game of Pylos: its rules, records, computer players, analysis and matches. See docs/library.md."""

from importlib import import_module
from typing import TYPE_CHECKING

from pylos.game import Game, IllegalMove, new_game, read_record
from pylos.rules.game import Outcome

if TYPE_CHECKING:
    from pylos.analysis import Analysis, analyse
    from pylos.matches.results import Fault, MatchResult
    from pylos.matches.running import match
    from pylos.players import Computer, Player, random_player
else:

    def __getattr__(name):
        """These would double the time of `import pylos`."""
        for module in (
            ("players", "analysis", "matches.results", "matches.running") if name in __all__ else ()
        ):
            if found := getattr(import_module(f"pylos.{module}"), name, None):
                globals()[name] = found
                return found
        raise AttributeError(f"module 'pylos' has no attribute {name!r}")

    def __dir__():
        return __all__


__all__ = [
    "Analysis",
    "Computer",
    "Fault",
    "Game",
    "IllegalMove",
    "MatchResult",
    "Outcome",
    "Player",
    "analyse",
    "match",
    "new_game",
    "random_player",
    "read_record",
]
