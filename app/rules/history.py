"""A game from its first move, which is what draws by repetition and by length depend on."""

from collections.abc import Iterable
from dataclasses import dataclass

from app.refusals import Illegal, Refusal
from app.rules.game import Game, Outcome, Position
from app.text import Text, quoted

MAX_PLIES = 2000


@dataclass(frozen=True, slots=True)
class History:
    game: Game
    moves: tuple[str, ...]
    positions: tuple[Position, ...]
    """The start, then the position after each move."""
    outcome: Outcome | None = None

    @classmethod
    def of(cls, game: Game, moves: Iterable[str] = ()) -> "History":
        history = cls(game, (), (game.start,))
        for number, move in enumerate(moves, 1):
            try:
                history = history.play(move)
            except Refusal as refusal:
                where = Text("Move %(n)s, %(move)s: %(why)s", n=number, move=quoted(move), why=refusal.text)
                raise type(refusal)(refusal.code, where) from None
        return history

    @property
    def ply(self) -> int:
        return len(self.moves)

    @property
    def position(self) -> Position:
        return self.positions[-1]

    @property
    def occurrences(self) -> int:
        """How often the present position has come up."""
        return self.positions.count(self.position)

    def play(self, move: str) -> "History":
        if self.outcome:
            raise Illegal("game_over", Text("The game is over."))
        turn = self.game.play(self.position, move)
        outcome = self.game.outcome(turn.position)
        if not outcome and self.positions.count(turn.position) >= 2:
            outcome = Outcome(None, "repetition")
        if not outcome and self.ply + 1 >= MAX_PLIES:
            outcome = Outcome(None, "length")
        return History(self.game, (*self.moves, turn.move), (*self.positions, turn.position), outcome)

    def until(self, ply: int) -> "History":
        return self if ply >= self.ply else History(self.game, self.moves[:ply], self.positions[: ply + 1])

    def mover(self, index: int) -> int:
        """The seat that played `moves[index]`."""
        return self.positions[index].turn
