"""The spheres on each cell, and the marks that show a move."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from pylos.rules.game import Game, Position, Step
from pylos.rules.history import History


class Piece(NamedTuple):
    """A sphere, a mark, or both."""

    seat: int | None = None
    kind: str | None = None
    """`sphere` is stored, `pending` only tapped, `ghost` a preview; `closing` finishes a won pyramid."""
    mark: str | None = None
    """`landed`, `left` and `taken` mark the last turn, `try-…` a suggested one, and `slip` a mistake."""


class LastTurn(NamedTuple):
    seat: int = 0
    steps: tuple[Step, ...] = ()
    marks: tuple[tuple[int, str], ...] = ()
    squares: tuple[int, ...] = ()
    """The squares and lines that the turn made."""

    @property
    def taken(self) -> int:
        return sum(source is not None and target is None for source, target in self.steps)


class Pieces(NamedTuple):
    """All the spheres and marks on a board."""

    spheres: tuple[int, ...]
    marks: tuple[tuple[int, str], ...]
    extras: int = 0
    """The cells that show `extra`, a ghost or closing sphere that is not part of the position."""
    extra: Piece = Piece()

    @property
    def standing(self) -> tuple[int, ...]:
        """Each seat's spheres, with those that finish a won pyramid."""
        closing = self.extra.seat if self.extra.kind == "closing" else None
        return tuple([own | self.extras * (seat == closing) for seat, own in enumerate(self.spheres)])

    def on(self, cell: int) -> Piece:
        mark = dict(self.marks).get(cell)
        for seat, spheres in enumerate(self.spheres):
            if spheres >> cell & 1:
                return Piece(seat, "sphere", mark)
        return self.extra if self.extras >> cell & 1 else Piece(mark=mark)

    def differing_from(self, other: "Pieces") -> int:
        cells = self.extras ^ other.extras if self.extra == other.extra else self.extras | other.extras
        for own, others in zip(self.spheres, other.spheres, strict=True):
            cells |= own ^ others
        for cell, _ in {*self.marks} ^ {*other.marks}:
            cells |= 1 << cell
        return cells


def last_turn_of(history: History) -> LastTurn:
    return turn_at(history, history.ply - 1) if history.moves else LastTurn()


def turn_at(history: History, index: int) -> LastTurn:
    return _last_turn(history.game, history.positions[index], history.moves[index])


@lru_cache(maxsize=256)
def _last_turn(game: Game, before: Position, move: str) -> LastTurn:
    steps = game.play(before, move).steps
    return LastTurn(before.turn, steps, tuple(_marks(steps).items()), game.squares_made(before, steps[0]))


def _marks(steps: Iterable[Step]) -> dict[int, str]:
    marks = {}
    for source, target in steps:
        if source is not None:
            marks[source] = "taken" if target is None else "left"
        if target is not None:
            marks[target] = "landed"
    return marks


def advice_on(
    game: Game, position: Position, better: str | None, mistake: str | None
) -> list[tuple[int, Piece]]:
    """Returns the marks for a suggested move and a mistake. A cell that both touch gets both marks."""
    tried: dict[int, Piece] = {}
    for source, target in game.play(position, better).steps if better else ():
        if target is not None:
            tried[target] = Piece(position.turn, "ghost", "try-here")
        if source is not None:
            tried[source] = tried.get(source, Piece())._replace(
                mark="try-take" if target is None else "try-lift"
            )
    steps = game.play(position, mistake).steps if mistake else ()
    # The take-backs are marked only if they are what differs. Otherwise they would hide the point.
    if better and steps[:1] != game.play(position, better).steps[:1]:
        steps = steps[:1]
    mistakes = {cell: Piece(mark="slip") for step in steps for cell in step if cell is not None}
    return [*tried.items(), *mistakes.items()]
