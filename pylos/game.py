"""A game as a value, for programs."""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from contextlib import contextmanager

from pylos.records import read
from pylos.records.record import Record
from pylos.records.write import write_record
from pylos.refusals import Refusal
from pylos.rules.family import game_of
from pylos.rules.game import Handicap, Outcome, Position, Setup
from pylos.rules.history import History
from pylos.rules.pyramid import COLUMNS
from pylos.rules.set_up import start_from

_LETTERS = {"light": "L", "dark": "D", "white": "W", "black": "K", "blue": "B", "orange": "O"}


class IllegalMove(ValueError):
    """Its message says why."""


class Game:
    """It never changes: `play` returns a new one. Make the first with `new_game` or `read_record`."""

    __slots__ = ("_ending", "_history")

    def __init__(self, history: History, ending: Outcome | None = None) -> None:
        self._history, self._ending = history, ending

    def play(self, move: str) -> "Game":
        """Return the game after a whole turn, such as `1b2`, `1a1-2b2` or `1b2x1a1x1b1`."""
        if self._ending:
            raise IllegalMove("The game is over.")
        if not isinstance(move, str):
            raise IllegalMove(f"{move!r:.60} is not a move. A move is a string, like '1b2'.")
        try:
            return Game(self._history.play(move))
        except Refusal as refusal:
            raise IllegalMove(str(refusal)) from None

    @property
    def legal_moves(self) -> list[str]:
        history = self._history
        return [] if self._ending or history.outcome else history.game.legal_moves(history.positions[-1])

    @property
    def result(self) -> Outcome | None:
        """It is `None` while the game is on. Its `winner` is a seat, or `None` for a draw."""
        return self._history.outcome or self._ending

    @property
    def moves(self) -> list[str]:
        return list(self._history.moves)

    @property
    def turn(self) -> int:
        """The seat to move, from 0."""
        return self._history.positions[-1].turn

    @property
    def board(self) -> dict[str, int]:
        """Each occupied cell, with the seat whose sphere is on it."""
        names = self._history.game.pyramid.names
        return {names[cell]: seat for cell, seat in self._history.position.board().items()}

    @property
    def reserves(self) -> list[int]:
        return list(self._history.positions[-1].reserves)

    @property
    def colours(self) -> list[str]:
        return list(self._history.game.colours)

    @property
    def size(self) -> int:
        return self._history.game.setup.size

    @property
    def rules(self) -> str | None:
        return self._history.game.setup.rules

    @property
    def position(self) -> Hashable:
        """A key that is equal for games with the same spheres and turn, whatever moves led there."""
        return self._history.positions[-1]

    def record(self, names: Sequence[str] = ()) -> str:
        """Write it in the format that the site imports. `names` are the players', by seat."""
        seats = self._history.game.seats
        return write_record(Record(self._history, (*names, *[""] * seats)[:seats], "", self.result))

    def _identity(self) -> tuple[Setup, Position, tuple[str, ...], Outcome | None]:
        return self._history.game.setup, self._history.positions[0], self._history.moves, self._ending

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Game) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def __reduce__(self) -> tuple[Callable[..., "Game"], tuple[object, ...]]:
        return _replayed, self._identity()

    def __repr__(self) -> str:
        setup = self._history.game.setup
        return f"<Game of {setup.game}, size {setup.size}: {' '.join(self._history.moves) or 'no moves yet'}>"

    def __str__(self) -> str:
        """Draw the levels side by side. A dot is an open cell, and a dash one that lacks its support."""
        game, position, board = self._history.game, self._history.position, self.board
        open_cells = game.pyramid.open_cells(position.occupied)

        def shown(name: str) -> str:
            if name in board:
                return _LETTERS[game.colours[board[name]]]
            return "." if open_cells >> game.pyramid.cell_named[name] & 1 else "-"

        levels = []
        for level, width in enumerate(range(self.size, 0, -1), 1):
            columns = COLUMNS[:width]
            rows = [
                f"{row} " + " ".join(shown(f"{level}{at}{row}") for at in columns)
                for row in range(width, 0, -1)
            ]
            lines = [f"level {level}", *[""] * (level - 1), *rows, "  " + " ".join(columns)]
            levels.append([line.ljust(max(7, 2 * width + 1)) for line in lines])
        reserves = (
            f"{colour.title()} ({_LETTERS[colour]}) {count}"
            for colour, count in zip(game.colours, self.reserves, strict=True)
        )
        drawn = ("   ".join(line).rstrip() for line in zip(*levels, strict=True))
        return "\n".join([*drawn, f"In reserve: {', '.join(reserves)}. {self._status()}"])

    def _status(self) -> str:
        if not (result := self.result):
            return f"{self.colours[self.turn].title()} to move."
        winner = "Nobody" if result.winner is None else self.colours[result.winner].title()
        return f"{winner} wins ({result.reason})."


def _replayed(setup: Setup, start: Position, moves: tuple[str, ...], ending: Outcome | None) -> Game:
    return Game(History.of(game_of(*setup), moves, start), ending)


def history_of(game: Game) -> History:
    return game._history


@contextmanager
def _as_value_errors() -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise ValueError(str(refusal)) from None


def new_game(
    size: int | None = None,
    rules: str | None = None,
    *,
    game: str = "pylos",
    sideways: bool = False,
    handicap: Mapping[str, int] | None = None,
    position: str = "",
) -> Game:
    """The default is 4×4 `classic`. A handicap is like `{"seat": 1, "spheres": 2}`."""
    if handicap is not None and not (
        isinstance(handicap, Mapping) and set(handicap) == set(Handicap._fields)
    ):
        raise ValueError('A handicap is like {"seat": 1, "spheres": 2}.')
    if not isinstance(position, str):
        raise ValueError("`position` is text, as in a record's `Position`.")
    with _as_value_errors():
        chosen = game_of(game, size, rules, sideways, Handicap(**handicap) if handicap else None)
        return Game(History.of(chosen, start=start_from(chosen, position)))


def read_record(text: str) -> Game:
    """Read all that the site's import does. The players' names and the date are left out."""
    with _as_value_errors():
        record = read.read_record(text)
    return Game(record.history, None if record.history.outcome else record.result)
