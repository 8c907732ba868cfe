"""A game's moves and positions from the start, which draws by repetition and by length depend on."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from pylos.refusals import Illegal, Refusal
from pylos.rules.game import Game, Outcome, Position, Reason, Turn
from pylos.text import Text, quoted

MAX_PLIES = 2000


@dataclass(frozen=True, slots=True)
class History:
    game: Game
    moves: tuple[str, ...]
    positions: tuple[Position, ...]
    """The start, then the position after each move."""
    outcome: Outcome | None = None

    @classmethod
    def of(cls, game: Game, moves: Iterable[str] = (), start: Position | None = None) -> "History":
        return cls(game, (), (start or game.start,)).continued(moves)

    @property
    def set_up(self) -> Position | None:
        """The position that it began from, unless that is the empty board."""
        return None if self.positions[0] == self.game.start else self.positions[0]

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
        turn = _play(self.game, self.position, self.outcome, move)
        outcome = _outcome(self.game, turn.position, self.positions.count(turn.position), self.ply + 1)
        return History(self.game, (*self.moves, turn.move), (*self.positions, turn.position), outcome)

    def continued(self, moves: Iterable[str], first: int = 1) -> "History":
        """Plays `moves`. An error names the bad move by its number, counting from `first`."""
        replay = Replay(self)
        for number, move in enumerate(moves, first):
            try:
                replay.play(move)
            except Refusal as refusal:
                where = Text("Move %(n)s, %(move)s: %(why)s", n=number, move=quoted(move), why=refusal.text)
                raise type(refusal)(refusal.code, where) from None
        return replay.history()

    def opens_a_round(self, index: int) -> bool:
        return not index or self.mover(index) <= self.mover(index - 1)

    @property
    def is_built(self) -> bool:
        """Whether the game was won on the board, so that its winner finishes the pyramid."""
        return self.outcome is not None and self.outcome.winner is not None

    def until(self, ply: int | None) -> "History":
        """Returns the game up to that ply, and for `None` all of it."""
        if ply is None or ply >= self.ply:
            return self
        return History(self.game, self.moves[:ply], self.positions[: ply + 1])

    def mover(self, index: int) -> int:
        """Returns the seat that played `moves[index]`."""
        return self.positions[index].turn


class Replay:
    """Plays many moves in a row quickly. `History.play` copies and searches the whole game for each."""

    def __init__(self, history: History) -> None:
        self._game, self._outcome = history.game, history.outcome
        self._moves, self._positions = list(history.moves), list(history.positions)
        self._seen = Counter(history.positions)

    @property
    def position(self) -> Position:
        return self._positions[-1]

    def play(self, move: str) -> None:
        move, _, position = _play(self._game, self.position, self._outcome, move)
        self._moves.append(move)
        self._positions.append(position)
        self._outcome = _outcome(self._game, position, self._seen[position], len(self._moves))
        self._seen[position] += 1

    def history(self) -> History:
        return History(self._game, tuple(self._moves), tuple(self._positions), self._outcome)


def _play(game: Game, position: Position, outcome: Outcome | None, move: str) -> Turn:
    if outcome:
        raise Illegal("game_over", Text("The game is over."))
    return game.play(position, move)


def _outcome(game: Game, position: Position, seen_before: int, ply: int) -> Outcome | None:
    if outcome := game.outcome(position):
        return outcome
    if seen_before >= 2:
        return Outcome(None, Reason.REPETITION)
    return Outcome(None, Reason.LENGTH) if ply >= MAX_PLIES else None


def fork_of(one: Sequence[str], other: Sequence[str]) -> int:
    """Returns how many moves two lines share."""
    pairs = zip(one, other, strict=False)
    return next((ply for ply, (a, b) in enumerate(pairs) if a != b), min(len(one), len(other)))
