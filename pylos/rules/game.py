"""The `Game` interface that Pylos and Strat-O-Sphere implement, and the values that it uses."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import NamedTuple, Protocol

from pylos.rules.pyramid import Pyramid, cells_in


class Handicap(NamedTuple):
    """One seat starts with some of the other's spheres."""

    seat: int
    spheres: int

    def gain_of(self, seat: int) -> int:
        return self.spheres if seat == self.seat else -self.spheres


class Setup(NamedTuple):
    game: str
    size: int
    rules: str | None
    sideways: bool
    handicap: Handicap | None = None

    def gain_of(self, seat: int) -> int:
        """How many spheres the handicap gives a seat. It is negative for the seat that gives them."""
        return self.handicap.gain_of(seat) if self.handicap else 0


class Position(NamedTuple):
    spheres: tuple[int, ...]
    reserves: tuple[int, ...]
    turn: int

    @property
    def occupied(self) -> int:
        return sum(self.spheres)

    def board(self) -> dict[int, int]:
        """Maps each occupied cell to the seat whose sphere is on it."""
        return {cell: seat for seat, spheres in enumerate(self.spheres) for cell in cells_in(spheres)}

    def after(self, step: "Step") -> "Position":
        """Returns the position after one step, with the same player to move. Nothing is checked."""
        (source, target), spheres, reserves, turn = step, list(self.spheres), list(self.reserves), self.turn
        if source is None:
            reserves[turn] -= 1
        else:
            spheres[turn] &= ~(1 << source)
        if target is not None:
            spheres[turn] |= 1 << target
        elif source is not None:
            reserves[turn] += 1
        return Position(tuple(spheres), tuple(reserves), turn)


class Step(NamedTuple):
    """One sphere's movement. `None` is the reserve, and a step from `None` to `None` is a discard."""

    source: int | None
    target: int | None


class Turn(NamedTuple):
    """A legal move: its notation, its steps, and the position after it."""

    move: str
    steps: tuple[Step, ...]
    position: Position


class Reason(StrEnum):
    """Why a game ended. The values are stored in the database, and appear in the API."""

    APEX = auto()
    NO_MOVES = auto()
    REPETITION = auto()
    LENGTH = auto()
    AGREEMENT = auto()
    RESIGNATION = auto()
    TIME = auto()
    LEFT = auto()
    ABORTED = auto()
    ABANDONED = auto()
    NO_START = auto()
    DECLINED = auto()
    ADJUDICATED = auto()
    RECORDED = auto()
    UNFINISHED = auto()


@dataclass(frozen=True, slots=True)
class Outcome:
    winner: int | None
    reason: Reason


_DRAWS = frozenset(
    (Reason.AGREEMENT, Reason.REPETITION, Reason.LENGTH, Reason.LEFT, Reason.RECORDED, Reason.ADJUDICATED)
)


def is_a_draw(result: Outcome | None) -> bool:
    """An aborted or abandoned game has no winner either, but is not a draw."""
    return result is not None and result.winner is None and result.reason in _DRAWS


class Plan(NamedTuple):
    """Every way to make a turn, tap by tap. It stays small even where there are thousands of moves."""

    placements: int
    """The cells on which a sphere from the reserve may go."""
    lifts: Mapping[int, int]
    """Each sphere that may move, with the cells that it may go to."""
    take_backs: Mapping[Step, Mapping[int, int]]
    """Maps each step that earns a take-back to the free spheres, and each of those to what it frees."""
    must_take: bool = False
    special_moves: tuple[str, ...] = ()
    """The legal moves that name no cell: `fill` and `tomb`."""
    fills: int = 0
    """The cells that `fill` would cover."""


class Game(Protocol):
    setup: Setup
    pyramid: Pyramid
    start: Position
    seats: int
    colours: tuple[str, ...]
    duel: bool
    """Whether the game has clocks, draws and undos, and a resignation has a winner."""
    has_few_moves: bool
    """Whether all legal moves can be listed cheaply in every position."""

    def __hash__(self) -> int: ...

    def normalize_move(self, move: str) -> str:
        """Returns the move in standard notation, or raises `Malformed`."""

    def play(self, position: Position, move: str) -> Turn:
        """Plays a move, or raises `Malformed` or `Illegal`."""

    def legal_moves(self, position: Position) -> list[str]: ...

    def plan(self, position: Position) -> Plan: ...

    def squares_made(self, position: Position, step: Step) -> tuple[int, ...]:
        """Returns the squares and lines that a step completes, if the rules reward them."""

    def check_lift(self, position: Position, cell: int) -> None:
        """Raises `Illegal`, with the reason, unless the sphere on `cell` may move."""

    def outcome(self, position: Position) -> Outcome | None: ...

    def closing_cells(self, position: Position) -> tuple[int, ...]:
        """Returns the cells on which the winner's leftover spheres finish the pyramid, apex last."""

    def discard_left(self, position: Position) -> bool | None:
        """Returns whether the game's one discard is unused, or `None` if the game has no discard."""
