"""The one interface behind which every game stands, and the values that cross it."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import NamedTuple, Protocol

from app.rules.pyramid import Pyramid, cells_in


class Setup(NamedTuple):
    game: str
    size: int
    rules: str | None
    sideways: bool


class Position(NamedTuple):
    spheres: tuple[int, ...]
    reserves: tuple[int, ...]
    turn: int

    @property
    def occupied(self) -> int:
        return sum(self.spheres)

    def board(self) -> dict[int, int]:
        """The seat whose sphere is on each occupied cell."""
        return {cell: seat for seat, spheres in enumerate(self.spheres) for cell in cells_in(spheres)}

    def after(self, step: "Step") -> "Position":
        """The same turn, with one sphere of the player to move shifted. Nothing is checked."""
        mine, reserve = self.spheres[self.turn], self.reserves[self.turn]
        if step.source is None:
            reserve -= 1
        else:
            mine &= ~(1 << step.source)
        if step.target is not None:
            mine |= 1 << step.target
        elif step.source is not None:
            reserve += 1
        before, behind = slice(self.turn), slice(self.turn + 1, None)
        return Position(
            (*self.spheres[before], mine, *self.spheres[behind]),
            (*self.reserves[before], reserve, *self.reserves[behind]),
            self.turn,
        )


class Step(NamedTuple):
    """One sphere's journey. `None` is the reserve; from `None` to `None` is a discard."""

    source: int | None
    target: int | None


class Turn(NamedTuple):
    """A legal move, as it is written, as it is carried out, and the position that it leaves."""

    move: str
    steps: tuple[Step, ...]
    position: Position


class Reason(StrEnum):
    """Why a game ended. The values are stored, and sent to programs."""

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


class Plan(NamedTuple):
    """Every way to make a turn, tap by tap. It stays small where the whole moves run into thousands."""

    placements: int
    """The cells on which a sphere from the reserve may go."""
    lifts: Mapping[int, int]
    """Each sphere that may move, with the cells that it may go to."""
    take_backs: Mapping[Step, Mapping[int, int]]
    """For each step that earns a take-back, the spheres that may go first, each with those that it frees."""
    must_take: bool = False
    special_moves: tuple[str, ...] = ()
    """Moves that name no cell."""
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
        """The move as we write it, or `Malformed`."""

    def play(self, position: Position, move: str) -> Turn:
        """The turn, or `Malformed` or `Illegal`."""

    def legal_moves(self, position: Position) -> list[str]: ...

    def plan(self, position: Position) -> Plan: ...

    def check_lift(self, position: Position, cell: int) -> None:
        """`Illegal`, with the reason, unless the sphere on `cell` may move."""

    def outcome(self, position: Position) -> Outcome | None: ...

    def closing_cells(self, position: Position) -> tuple[int, ...]:
        """The cells on which the winner's remaining spheres would finish the pyramid, apex last."""

    def discard_left(self, position: Position) -> bool | None:
        """Whether the one discard is still there; `None` in a game that has none."""
