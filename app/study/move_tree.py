"""The moves on the analysis board: a main line, at most one branch from it, and the ply on show."""

from typing import NamedTuple

Moves = tuple[str, ...]


class MoveTree(NamedTuple):
    moves: Moves
    main: Moves
    ply: int
    is_a_game: bool = False
    """Whether the main line is a played game, which new moves never extend."""

    @property
    def is_a_branch(self) -> bool:
        return self.moves != self.main

    @property
    def fork(self) -> int:
        """How many moves the current variation shares with the main line."""
        pairs = zip(self.moves, self.main, strict=False)
        return next((ply for ply, (a, b) in enumerate(pairs) if a != b), min(len(self.moves), len(self.main)))

    @property
    def on_main(self) -> "MoveTree":
        """The same tree back on the main line, no later than where the branch left it."""
        return self._replace(moves=self.main, ply=min(self.ply, self.fork))

    def along(self, moves: Moves, steps: int = 1) -> "MoveTree":
        """Plays `moves` from the ply on show, and advances `steps`. A known continuation is kept."""
        ply, whole = self.ply + steps, (*self.moves[: self.ply], *moves)
        for known in (self.main, self.moves):
            if known[: len(whole)] == whole:
                return self._replace(moves=known, ply=ply)
        grows = not self.is_a_game and whole[: len(self.main)] == self.main
        return self._replace(moves=whole, main=whole if grows else self.main, ply=ply)
