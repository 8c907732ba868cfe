"""The moves on the analysis board: a main line, the branches from it, and the ply on show."""

from typing import NamedTuple

from pylos.rules.history import fork_of

Moves = tuple[str, ...]
MAX_BRANCHES = 8
"""All of them are in the page's address. One more replaces the one that was left longest ago."""


class MoveTree(NamedTuple):
    moves: Moves
    """The line that is on show."""
    main: Moves
    ply: int
    is_a_game: bool = False
    """Whether the main line is a played game, which new moves never extend."""
    others: tuple[Moves, ...] = ()
    """The branches that are not on show, each from the game's start."""

    @property
    def is_a_branch(self) -> bool:
        return self.moves != self.main

    @property
    def fork(self) -> int:
        return fork_of(self.moves, self.main)

    @property
    def branches(self) -> tuple[Moves, ...]:
        return (*self.others, self.moves) if self.is_a_branch else self.others

    @property
    def on_main(self) -> "MoveTree":
        """The same tree back on the main line, no later than where the branch left it."""
        return self.showing(self.main, min(self.ply, self.fork))

    def showing(self, line: Moves, ply: int) -> "MoveTree":
        """Every other branch is kept, unless `line` continues it."""
        others = [each for each in self.branches if line[: len(each)] != each]
        return self._replace(moves=line, ply=ply, others=tuple(others[-MAX_BRANCHES:]))

    def along(self, moves: Moves, steps: int = 1) -> "MoveTree":
        """Plays `moves` from the ply on show, and advances `steps`. A known continuation is kept."""
        ply, whole = self.ply + steps, (*self.moves[: self.ply], *moves)
        for known in (self.main, self.moves, *self.others[::-1]):
            if known[: len(whole)] == whole:
                return self.showing(known, ply)
        grows = not self.is_a_game and whole[: len(self.main)] == self.main
        return self.showing(whole, ply)._replace(main=whole if grows else self.main)
