"""The puzzles that ship with the site, in a gzipped file of tab-separated rows."""

import gzip
import hashlib
from collections.abc import Iterable
from datetime import date
from functools import cache
from pathlib import Path

from app.refusals import NotFound
from app.study.puzzles import Puzzle
from app.study.themes import Theme
from pylos.text import Text, quoted

PUZZLES = Path(__file__).with_name("puzzles.tsv.gz")
# The difficulty rises from Monday to Sunday. It never reaches 5, since everybody gets the same puzzle.
_DAILY_DIFFICULTY = (1, 2, 2, 3, 3, 3, 4)


def id_for(key: int) -> str:
    """Derives an id from the position alone, so that links survive mining the puzzles again."""
    return hashlib.sha256(str(key).encode()).hexdigest()[:8]


@cache
def every_puzzle() -> dict[str, Puzzle]:
    """Returns all puzzles in the order of their ids, which is effectively random."""
    rows = (row.split("\t") for row in gzip.decompress(PUZZLES.read_bytes()).decode().splitlines())
    return {
        id: Puzzle(id, int(difficulty), tuple(map(Theme, themes.split())), int(plies), opening, answers)
        for id, difficulty, themes, plies, opening, answers in rows
    }


def write_puzzles(puzzles: Iterable[Puzzle]) -> None:
    rows = (
        (p.id, str(p.difficulty), " ".join(p.themes), str(p.plies), p.opening, p.answers) for p in puzzles
    )
    lines = sorted("\t".join(row) + "\n" for row in rows)
    PUZZLES.write_bytes(gzip.compress("".join(lines).encode(), mtime=0))


def puzzle_of(puzzle_id: str) -> Puzzle:
    if puzzle_id not in every_puzzle():
        raise NotFound("no_such_puzzle", Text("There is no puzzle %(id)s.", id=quoted(puzzle_id)))
    return every_puzzle()[puzzle_id]


@cache
def matching(theme: Theme | None = None, difficulty: int | None = None) -> list[Puzzle]:
    return [
        each
        for each in every_puzzle().values()
        if theme in (None, *each.themes) and difficulty in (None, each.difficulty)
    ]


def daily(day: str) -> Puzzle:
    when = date.fromisoformat(day)
    difficulty, weeks = _DAILY_DIFFICULTY[when.weekday()], (when.toordinal() - 1) // 7
    pool = matching(None, difficulty)
    return pool[(weeks * _DAILY_DIFFICULTY.count(difficulty) + when.weekday()) % len(pool)]
