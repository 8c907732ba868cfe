"""A line of moves on the analysis board, and the main line that it may have left."""

from typing import NamedTuple

Moves = tuple[str, ...]


class MoveTree(NamedTuple):
    moves: Moves
    main: Moves
    ply: int
    is_a_game: bool = False
    """Then the main line stays as it was played, and does not grow."""

    @property
    def is_a_branch(self) -> bool:
        return self.moves != self.main

    @property
    def fork(self) -> int:
        """How many moves it shares with the main line."""
        pairs = zip(self.moves, self.main, strict=False)
        return next((ply for ply, (a, b) in enumerate(pairs) if a != b), min(len(self.moves), len(self.main)))

    @property
    def on_main(self) -> "MoveTree":
        """Back where it left."""
        return self._replace(moves=self.main, ply=min(self.ply, self.fork))

    def along(self, moves: Moves, steps: int = 1) -> "MoveTree":
        """`steps` into these moves from the position on show. What follows them already is kept."""
        ply, whole = self.ply + steps, (*self.moves[: self.ply], *moves)
        for known in (self.main, self.moves):
            if known[: len(whole)] == whole:
                return self._replace(moves=known, ply=ply)
        grows = not self.is_a_game and whole[: len(self.main)] == self.main
        return self._replace(moves=whole, main=whole if grows else self.main, ply=ply)
