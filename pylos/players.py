"""Players. One is any function from a game to a move."""

import math
import random
import sys
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path

from pylos.computer.levels import LEVELS, PERFECT
from pylos.computer.tables import default_folder, solved_in
from pylos.game import Game, history_of

Player = Callable[[Game], str]


def random_player(game: Game) -> str:
    return random.choice(game.legal_moves)


@dataclass(frozen=True)
class Computer:
    """The site's opponent. It counts positions and not seconds, so `random.seed` makes it repeat itself."""

    level: int = 2

    def __post_init__(self) -> None:
        if self.level not in (*LEVELS, PERFECT):
            raise ValueError(f"There is no level {self.level!r}. Choose from 1 to {PERFECT}.")

    def __call__(self, game: Game) -> str:
        from pylos.computer.judge import choose_move  # Numba is slow to import.

        if game.result:
            raise ValueError("The game is over.")
        history, tables = history_of(game), default_folder()
        if self.level == PERFECT and not solved_in(tables).table(history.game.setup):
            raise ValueError(f"Level {PERFECT} needs this game's table in {tables}: run `pylos solve`.")
        return choose_move(tables, history, self.level, math.inf, random.getrandbits(64))

    def __str__(self) -> str:
        return f"level:{self.level}"


def player_named(name: str) -> Player:
    """`name` is `random`, `level:3`, or the path of a Python file that has `choose`."""
    kind, colon, level = name.strip().lower().partition(":")
    if (kind, colon) == ("random", ""):
        return random_player
    if kind == "level" and level.strip().isdecimal():
        return Computer(int(level))
    path = Path(name).resolve()
    if not (
        path.is_file()
        and (spec := spec_from_file_location("pylos_player_" + path.stem, path))
        and spec.loader
    ):
        raise ValueError(f"{name} is no player. Give random, a level like level:3, or a Python file.")
    sys.path.insert(0, str(path.parent))  # It may import the files beside it.
    sys.modules[spec.name] = module = module_from_spec(spec)
    spec.loader.exec_module(module)
    if not callable(choose := getattr(module, "choose", None)):
        raise ValueError(f"{name} has no function `choose(game)`.")
    player: Player = choose
    return player


def describe(error: BaseException) -> str:
    """Say what a player raised and where, without the library's own lines."""
    own = str(Path(__file__).parent)
    frames = [
        each
        for each in traceback.extract_tb(error.__traceback__)
        if not each.filename.startswith((own, "<frozen"))
    ]
    what = "".join(traceback.format_exception_only(error)).strip()
    return f"{what} (line {frames[-1].lineno} of {frames[-1].filename})" if frames else what
