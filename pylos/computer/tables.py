"""Looking positions up in solved tables."""

import logging
import os
import threading
from functools import cache
from itertools import accumulate
from pathlib import Path
from typing import Literal, NamedTuple

from cachetools import LRUCache

from pylos.computer.solver.shapes import SIZES, WORD, shapes_of
from pylos.computer.solver.table_file import BLOCK, DRAW, DamagedTable, TableFile, file_identity, table_path
from pylos.rules.game import Position, Setup
from pylos.rules.pylos import RULE_SETS

log = logging.getLogger("pylos.computer")


class Value(NamedTuple):
    """The exact value of a position for the player to move, with best play. Endless play is a draw."""

    outcome: Literal["win", "loss", "draw"]
    plies: int | None

    @classmethod
    def after(cls, plies: int) -> "Value":
        return cls("win" if plies % 2 else "loss", plies)

    @property
    def score(self) -> int:
        """A number to sort by, which is higher for a quicker win and for a longer defence."""
        return 0 if self.plies is None else (1000 - self.plies) * (1 if self.outcome == "win" else -1)


SOLVABLE = [Setup("pylos", size, rules, sideways=False) for size in SIZES for rules in RULE_SETS]
DRAWN = Value("draw", None)
SHIPPED = Path(__file__).with_name("solved")
"""The tables of size 3, as `pylos solve --size 3` writes them."""


class Table:
    def __init__(self, path: Path, setup: Setup) -> None:
        self._file, self._shapes = TableFile(path, setup), shapes_of(setup.size)
        if not self._file.progress.complete:
            raise DamagedTable(f"{path} is refused: it is only a checkpoint")
        starts = accumulate((WORD * self._shapes.words_in(shape) for shape in self._file.shapes), initial=0)
        self._starts = dict(zip(self._file.shapes, starts, strict=False))
        self._blocks: LRUCache[int, bytes] = LRUCache(256)

    def value(self, position: Position) -> Value:
        if position.occupied == self._shapes.pyramid.all_cells:
            return Value.after(0)
        shape, index = self._shapes.locate(
            position.spheres[position.turn], position.spheres[1 - position.turn]
        )
        number, offset = divmod(self._starts[shape] + index, BLOCK)
        if number not in self._blocks:
            self._blocks[number] = self._file.block(number)
        plies = self._blocks[number][offset]
        return DRAWN if plies == DRAW else Value.after(plies)


class SolvedTables:
    """The tables in some folders. Each file is verified when it first appears, and whenever it changes."""

    def __init__(self, *folders: Path) -> None:
        self._folders = folders
        self._opened: dict[Path, tuple[object, Table | None]] = {}
        self._opening = threading.Lock()

    def table(self, setup: Setup) -> Table | None:
        if setup not in SOLVABLE:
            return None
        return next(filter(None, (self._at(table_path(each, setup), setup) for each in self._folders)), None)

    def _at(self, path: Path, setup: Setup) -> Table | None:
        try:
            identity = file_identity(path.stat())
        except OSError:
            self._opened.pop(path, None)
            return None
        with self._opening:
            if path not in self._opened or self._opened[path][0] != identity:
                self._opened[path] = identity, _open(path, setup)
            return self._opened[path][1]


@cache
def solved_in(folder: Path) -> SolvedTables:
    return SolvedTables(folder, SHIPPED)


def default_folder() -> Path:
    return Path(os.environ.get("PYLOS_TABLES_DIR") or "tables").resolve()


def _open(path: Path, setup: Setup) -> Table | None:
    try:
        return Table(path, setup)
    except (DamagedTable, OSError) as error:
        log.warning("%s. The computer will search instead; `pylos solve` makes a new table.", error)
        return None
