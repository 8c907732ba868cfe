"""Builds a turn from the cells that were tapped, in order. An invalid sequence plays nothing."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from pylos.refusals import Illegal, Malformed
from pylos.rules.game import Game, Plan, Position, Step
from pylos.rules.notation import Move, read_cell, write_move
from pylos.rules.pyramid import cells_in
from pylos.text import Text, quoted

DONE, CANCEL = "done", "cancel"
MAX_TAKEN = 2
MAX_TAPS = 12


@lru_cache(maxsize=256)
def plan_of(game: Game, position: Position) -> Plan:
    return game.plan(position)


class PartialTurn(NamedTuple):
    """A turn, as far as it has been tapped."""

    game: Game
    position: Position
    source: int | None = None
    target: int | None = None
    taken: tuple[int, ...] = ()
    move: str | None = None
    """The whole move, once the taps have made one."""

    @property
    def plan(self) -> Plan:
        return plan_of(self.game, self.position)

    @property
    def taps(self) -> list[str]:
        """The shortest sequence of taps that leads to this state."""
        cells = (self.source, self.target, *self.taken)
        return [self.game.pyramid.names[cell] for cell in cells if cell is not None]

    @property
    def notation(self) -> str:
        """The part of the move's notation that is known so far: `1a1-`, `1b2x` or `1b2x1a1x`."""
        if self.target is None:
            return "".join(f"{tap}-" for tap in self.taps)
        return write_move(self.game.pyramid, Move(self.source, self.target, self.taken)) + "x"

    @property
    def may_stop(self) -> bool:
        return self.target is not None and bool(self.taken or not self.plan.must_take)

    @property
    def landings(self) -> int:
        if self.target is not None:
            return 0
        return self.plan.placements if self.source is None else self.plan.lifts[self.source]

    @property
    def to_lift(self) -> list[int]:
        return list(self.plan.lifts) if self.target is None else []

    @property
    def to_take(self) -> list[int]:
        if self.target is None:
            return []
        first = self.plan.take_backs[Step(self.source, self.target)]
        freed = [cell for taken in self.taken for cell in cells_in(first[taken])]
        return [cell for cell in (*first, *freed) if cell not in self.taken]

    def after(self, taps: Iterable[str]) -> "PartialTurn":
        turn = self
        for count, tap in enumerate(taps):
            if turn.move or count >= MAX_TAPS:
                raise Malformed("too_many_taps", Text("The turn was over before %(tap)s.", tap=quoted(tap)))
            turn = turn._tap(tap)
        return turn

    def _tap(self, tap: str) -> "PartialTurn":
        if tap == CANCEL:
            return PartialTurn(self.game, self.position)
        if tap == DONE:
            if self.target is None:
                raise Illegal("nothing_played", Text("Set a sphere down before you end your turn."))
            return self._ended(self.target, self.taken)
        if not tap[:1].isdigit():
            return self._replace(move=self.game.play(self.position, tap).move)
        cell = read_cell(self.game.pyramid, tap)
        if self.target is not None:
            taken = (*self.taken, cell)
            continues = len(taken) < MAX_TAKEN and cell in self.to_take
            return self._replace(taken=taken) if continues else self._ended(self.target, taken)
        if self.position.occupied >> cell & 1:
            self.game.check_lift(self.position, cell)
            return self._replace(source=None if cell == self.source else cell)
        if Step(self.source, cell) in self.plan.take_backs:
            return self._replace(target=cell)
        return self._ended(cell, ())

    def _ended(self, target: int, taken: tuple[int, ...]) -> "PartialTurn":
        move = write_move(self.game.pyramid, Move(self.source, target, taken))
        return self._replace(move=self.game.play(self.position, move).move)
