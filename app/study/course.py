"""The course's chapters, and a person's place in it. benchmarks/study.py checks each claim."""

from dataclasses import replace
from typing import NamedTuple

from app.people.progress import LadderGame, Progress
from app.study.themes import Theme
from pylos.computer.levels import FULL_STRENGTH
from pylos.text import Text


class Example(NamedTuple):
    """A winning line that is no puzzle's."""

    opening: str
    variation: str


class Chapter(NamedTuple):
    name: str
    """It is in the chapter's address, and in stored progress."""
    title: Text
    advice: Text
    claim: Text | None = None
    """A sentence whose value `n` is the percentage of positions in which the idea holds."""
    example: str | Example = ""
    """A puzzle's id, or a line of its own."""
    puzzles: tuple[str, ...] = ()
    theme: Theme | None = None
    """Where to find more puzzles like these."""
    length: int = 3

    @property
    def tasks(self) -> list[str]:
        return [f"{self.name}.{number}" for number in range(1, self.length + 1)]

    def first_open_task(self, progress: Progress) -> int | None:
        return next(
            (number for number, task in enumerate(self.tasks, 1) if task not in progress.learnt), None
        )

    def is_begun(self, progress: Progress) -> bool:
        return any(task in progress.learnt for task in self.tasks)


RULES = Chapter("rules", Text("The rules"), Text("Learn Pylos in two minutes"), length=5)
IDEAS = (
    Chapter(
        "count",
        Text("Count the reserves"),
        Text(
            "If nobody saves another sphere, the smaller reserve runs out first, and with equal reserves "
            "the player to move does. Count before every move."
        ),
        Text("A player to move who is two or more spheres ahead wins %(n)s times in 100.", n=87),
        "1b979bdd",
        ("9ab14792", "b46b713a", "63e7b021"),
        Theme.APEX,
    ),
    Chapter(
        "squares",
        Text("Make squares"),
        Text("A square gives back up to two spheres, which is as much as two raises."),
        Text("A player to move who can make a square wins %(n)s times in 100.", n=76),
        "b2c8c2b8",
        ("8800ce37", "4afe306b", "b277fe0a"),
        Theme.SQUARE,
    ),
    Chapter(
        "block",
        Text("Block theirs"),
        Text(
            "Three of one colour beside an open fourth cell are a threat. Look for it before anything else."
        ),
        Text("Where the opponent's square can be stopped, stopping it is best %(n)s times in 100.", n=70),
        "0adefb31",
        ("18d3d70c", "3dfbafa0", "7c52540a"),
        Theme.BLOCK,
    ),
    Chapter(
        "raise",
        Text("Raise rather than place"),
        Text("A raise is a turn that costs no sphere. Mind the hole that it leaves."),
        Text("Where a sphere can be raised, raising one is best %(n)s times in 100.", n=55),
        "4a1e658c",
        ("fcac0c63", "d3b7a5d1", "0901b144"),
        Theme.RAISE,
    ),
    Chapter(
        "wait",
        Text("Don't build their step"),
        Text(
            "Whoever puts the fourth sphere under a cell lets the other player raise onto it first. "
            "Wait elsewhere."
        ),
        Text("Where you can choose, leaving the opponent no raise is best %(n)s times in 100.", n=68),
        "a2dbd8b8",
        ("4f59b3cd", "5a3d412e", "3d7e2f6e"),
        Theme.WAIT,
    ),
    Chapter(
        "take-back",
        Text("Choose what you take back"),
        Text("Every sphere that you take back opens a cell, for your next square or for theirs."),
        Text(
            "Where a square wins, some wrong pair of spheres throws the win away in %(n)s positions of 100.",
            n=84,
        ),
        "5551262c",
        ("53070e04", "1e8b5e91", "76ad9164"),
        Theme.TAKE_BACK,
    ),
    Chapter(
        "opening",
        Text("Open in the centre"),
        Text(
            "A centre cell lies in four squares, an edge cell in two and a corner in one. "
            "So a sphere there builds the most for you, and spoils the most for your opponent."
        ),
        Text(
            "Where one of the first three moves decides the game, a centre cell wins %(n)s times in 100, "
            "and any other %(others)s times.",
            n=67,
            others=41,
        ),
        "8b75cba3",
        ("5533d31a", "898962ac", "b4000fe5"),
    ),
    Chapter(
        "again",
        Text("The same square, again and again"),
        Text(
            "Take back the sphere that completed your square, and the square is open again. "
            "Unless your opponent fills that cell, you save spheres on every turn."
        ),
        Text("Where a square wins, taking back its last sphere keeps the win %(n)s times in 100.", n=77),
        Example(
            "1b2 1b3 1c4 1d3 1c1 1a2 1c2 1a3 1d2 1b4", "1b1x1b1x1d2 1a4x1a3x1a4 1b1x1b1x1c4 1a4 1b1x1b1x1c2"
        ),
        ("a7435295", "d2fef414", "dff30bca"),
    ),
)
LAST = Chapter(
    "dark",
    Text("Win as Dark"),
    Text(
        "The 4×4 game is solved: with best play Dark wins, in 20 moves if Light opens on a centre cell "
        "and in 19 otherwise. Now do it against Master, from the start. You may use hints and undos."
    ),
    length=1,
)
CHAPTERS = {chapter.name: chapter for chapter in (RULES, *IDEAS, LAST)}


def next_chapter(progress: Progress) -> Chapter | None:
    """A begun chapter comes first. Whoever has won a game or gone on to the ideas needs no rules."""
    knows_the_rules = max(progress.trail) > 0 or any(each.is_begun(progress) for each in IDEAS)
    left = [each for each in CHAPTERS.values() if each.first_open_task(progress)]
    left = [each for each in left if each is not RULES or not knows_the_rules]
    return next((each for each in left if each.is_begun(progress)), left[0] if left else None)


def after_solving(chapter: Chapter, number: int, progress: Progress) -> Progress:
    """After a chapter's tick, the next thing to do is to try its idea in a game."""
    progress = progress.having_learnt([chapter.tasks[number - 1]])
    return replace(progress, is_studying=bool(chapter.first_open_task(progress)), to_retry=None)


def after_a_game(progress: Progress, game: LadderGame) -> Progress:
    is_won_as_dark = (game.score, game.seat, game.rules) == (1, 1, "classic")
    is_the_last_task = is_won_as_dark and game.opponent.level >= FULL_STRENGTH
    return progress.having_learnt(LAST.tasks) if is_the_last_task else progress
