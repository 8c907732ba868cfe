"""Strat-O-Sphere, the forerunner of Pylos: four colours, each of which must stay connected."""

import re

from pylos.refusals import Illegal, Malformed
from pylos.rules.game import Outcome, Plan, Position, Reason, Setup, Step, Turn
from pylos.rules.notation import CELL, read_cell
from pylos.rules.pylos_checks import is_empty
from pylos.rules.pyramid import cells_in, pyramid_of
from pylos.text import Text, quoted

SIZE = 6
SPHERES_PER_SEAT = 23


class StratOSphere:
    seats = 4
    colours: tuple[str, ...] = ("white", "black", "blue", "orange")
    duel = False
    has_few_moves = True

    def __init__(self) -> None:
        self.setup = Setup("stratosphere", SIZE, None, False)
        self.pyramid = pyramid_of(SIZE)
        self.start = Position((0,) * self.seats, (SPHERES_PER_SEAT,) * self.seats, 0)

    def normalize_move(self, move: str) -> str:
        text = move.strip().lower()
        if text in ("fill", "tomb"):
            return text
        if not re.fullmatch(CELL, text):
            raise Malformed(
                "malformed_move",
                Text("%(move)s is not a move. Moves look like 1b2, fill or tomb.", move=quoted(move)),
            )
        return self.pyramid.names[read_cell(self.pyramid, text)]

    def play(self, position: Position, move: str) -> Turn:
        move = self.normalize_move(move)
        steps = self._steps(position, move)
        for step in steps:
            position = position.after(step)
        in_turn = [(position.turn + ahead) % self.seats for ahead in range(1, self.seats + 1)]
        following = next((seat for seat in in_turn if position.reserves[seat]), in_turn[0])
        return Turn(move, steps, position._replace(turn=following))

    def legal_moves(self, position: Position) -> list[str]:
        plan = self.plan(position)
        return [*(self.pyramid.names[cell] for cell in cells_in(plan.placements)), *plan.special_moves]

    def plan(self, position: Position) -> Plan:
        tomb = ("tomb",) if self.discard_left(position) else ()
        if connected := self._connected(position):
            return Plan(connected, {}, {}, special_moves=tomb)
        return Plan(
            0, {}, {}, special_moves=("fill", *tomb), fills=sum(1 << cell for cell in self._to_fill(position))
        )

    def squares_made(self, position: Position, step: Step) -> tuple[int, ...]:
        return ()

    def check_lift(self, position: Position, cell: int) -> None:
        is_empty(self.pyramid, position, cell)

    def outcome(self, position: Position) -> Outcome | None:
        for seat, spheres in enumerate(position.spheres):
            if spheres >> self.pyramid.apex:
                return Outcome(seat, Reason.APEX)
        return None

    def closing_cells(self, position: Position) -> tuple[int, ...]:
        return ()

    def discard_left(self, position: Position) -> bool:
        return sum(position.reserves) + position.occupied.bit_count() == SPHERES_PER_SEAT * self.seats

    def _level_in_play(self, position: Position) -> int:
        """Returns the empty cells of the lowest level that has any."""
        occupied = position.occupied
        return next((level & ~occupied for level in self.pyramid.levels if level & ~occupied), 0)

    def _connected(self, position: Position) -> int:
        empty, spheres = self._level_in_play(position), position.spheres[position.turn]
        if not spheres:
            return empty & self.pyramid.levels[0]
        beside, under = self.pyramid.beside, self.pyramid.under
        return sum(1 << cell for cell in cells_in(empty) if spheres & (beside[cell] | under[cell]))

    def _to_fill(self, position: Position) -> list[int]:
        return list(cells_in(self._level_in_play(position)))[: position.reserves[position.turn]]

    def _steps(self, position: Position, move: str) -> tuple[Step, ...]:
        if move == "tomb":
            if not self.discard_left(position):
                raise Illegal("discard_used", Text("The game's one discard has been used."))
            return (Step(None, None),)
        connected = self._connected(position)
        if move == "fill":
            if connected:
                raise Illegal("can_place", Text("You fill a level only when you have no connected cell."))
            return tuple(Step(None, cell) for cell in self._to_fill(position))
        cell = self.pyramid.cell_named[move]
        is_empty(self.pyramid, position, cell)
        if not self._level_in_play(position) >> cell & 1:
            raise Illegal(
                "level_not_full", Text("%(cell)s must wait until the level below is full.", cell=move)
            )
        if not connected >> cell & 1:
            raise Illegal(
                "not_connected",
                Text("%(cell)s is neither next to one of your spheres nor resting on one.", cell=move),
            )
        return (Step(None, cell),)
