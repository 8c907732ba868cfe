"""The one interface behind which every game stands, and the values that cross it."""

from dataclasses import dataclass
from typing import Literal, NamedTuple, Protocol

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


@dataclass(frozen=True, slots=True)
class Outcome:
    winner: int | None
    reason: str


class Choice(NamedTuple):
    """A cell that may be clicked. It leads to `text`: a whole move if `ends_turn`, otherwise a draft."""

    cell: int
    kind: Literal["place", "lift", "put_down", "land", "take"]
    text: str
    ends_turn: bool


class Prompt(NamedTuple):
    """Where a half-made turn stands, and what may come next."""

    stage: Literal["move", "lifted", "take_back", "fill"]
    position: Position
    choices: tuple[Choice, ...]
    steps: tuple[Step, ...] = ()
    done: str | None = None
    words: tuple[str, ...] = ()
    """Moves that name no cell."""
    highlight: int = 0
    """The lifted sphere, or the cells that a fill would cover."""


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

    def spelled(self, move: str) -> str:
        """The move as we write it, or `Malformed`."""

    def play(self, position: Position, move: str) -> Turn:
        """The turn, or `Malformed` or `Illegal`."""

    def legal_moves(self, position: Position) -> list[str]: ...

    def prompt(self, position: Position, draft: str = "") -> Prompt:
        """The next step of a turn. A draft is the start of a move: `1a1-`, `1b2x` or `1b2x1a1x`."""

    def outcome(self, position: Position) -> Outcome | None: ...

    def closing(self, position: Position) -> tuple[int, ...]:
        """The cells on which the winner's remaining spheres would finish the pyramid, apex last."""

    def discard_left(self, position: Position) -> bool | None:
        """Whether the one discard is still there; `None` in a game that has none."""
