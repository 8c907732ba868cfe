"""Players. One is any function from a game to a move."""

import math
import random
import re
from collections.abc import Callable
from dataclasses import dataclass

from pylos.computer.levels import OPPONENTS, PERFECT, Opponent
from pylos.computer.tables import default_folder, solved_in
from pylos.game import Game, history_of
from pylos.player_files import player_in

Player = Callable[[Game], str]


def random_player(game: Game) -> str:
    return random.choice(game.legal_moves)


@dataclass(frozen=True)
class Computer:
    """The site's opponent. It counts positions and not seconds, so `random.seed` makes it repeat itself."""

    level: int = 2
    step: int = 1

    def __post_init__(self) -> None:
        if (self.level, 1) not in OPPONENTS:
            raise ValueError(f"There is no level {self.level!r}. Choose from 1 to {PERFECT}.")
        if (self.level, self.step) not in OPPONENTS:
            raise ValueError(
                f"Level {self.level} has no step {self.step!r}. Levels 1 to 4 have steps 1 to 3."
            )

    def __call__(self, game: Game) -> str:
        from pylos.computer.judge import choose_move  # Numba is slow to import.

        if game.result:
            raise ValueError("The game is over.")
        history, tables = history_of(game), default_folder()
        if self.level == PERFECT and not solved_in(tables).table(history.game.setup):
            raise ValueError(f"Level {PERFECT} needs this game's table in {tables}: run `pylos solve`.")
        return choose_move(tables, history, Opponent(self.level, self.step), math.inf, random.getrandbits(64))

    def __str__(self) -> str:
        return f"level:{Opponent(self.level, self.step)}"


def player_named(name: str) -> Player:
    """`name` is `random`, `level:3`, `level:3.2`, or the path of a Python file that has `choose`."""
    kind, colon, level = name.strip().lower().partition(":")
    if (kind, colon) == ("random", ""):
        return random_player
    if kind == "level" and re.fullmatch(r"\d+(\.\d+)?", level.strip()):
        return Computer(*Opponent.read(level))
    return player_in(name)
