"""Pylos, at any size and under any rule set."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from pylos.rules import pylos_checks as check
from pylos.rules.game import Handicap, Outcome, Plan, Position, Reason, Setup, Step, Turn
from pylos.rules.notation import Move, read_move, sort_take_backs, write_move
from pylos.rules.pyramid import Pyramid, cells_in, pyramid_of, sphere_count


class RuleSet(NamedTuple):
    squares: bool
    lines: bool
    must_take: bool


RULE_SETS = {
    "basic": RuleSet(squares=False, lines=False, must_take=False),
    "classic": RuleSet(squares=True, lines=False, must_take=False),
    "official": RuleSet(squares=True, lines=False, must_take=True),
    "expert": RuleSet(squares=True, lines=True, must_take=True),
}


class Pylos:
    seats = 2
    colours: tuple[str, ...] = ("light", "dark")
    duel = True

    def __init__(self, size: int, rules: str, sideways: bool, handicap: Handicap | None = None) -> None:
        self.setup = Setup("pylos", size, rules, sideways, handicap)
        self.rules = RULE_SETS[rules]
        self.pyramid = pyramid = pyramid_of(size)
        self.has_few_moves = size <= 4
        each = sphere_count(size) // 2
        self.start = Position((0, 0), (each + self.setup.gain_of(0), each + self.setup.gain_of(1)), 0)
        self.patterns = tuple(
            (squares if self.rules.squares else ()) + (lines if self.rules.lines else ())
            for squares, lines in zip(pyramid.squares, pyramid.lines, strict=True)
        )
        """For each cell, the squares and lines through it that earn a take-back."""
        self._every_pattern = tuple({pattern for through in self.patterns for pattern in through})
        self.reachable = tuple(
            sum(pyramid.levels[level if sideways and level else level + 1 :]) & ~pyramid.over[cell]
            for cell, (level, _, _) in enumerate(pyramid.coordinates)
        )
        """For each cell, the cells that its sphere may move to when they are open."""

    def normalize_move(self, move: str) -> str:
        return _parse(self.pyramid, move)[1]

    def play(self, position: Position, move: str) -> Turn:
        read, written = (_cached_parse if len(move) < 20 else _parse)(self.pyramid, move)
        steps, after, earned = self._apply(position, read)
        if earned and self.rules.must_take:
            check.takes_something(read)
        return Turn(written, steps, Position(after.spheres, after.reserves, 1 - position.turn))

    def legal_moves(self, position: Position) -> list[str]:
        names = self.pyramid.names
        spheres, occupied = position.spheres[position.turn], position.occupied
        moves: list[str] = []
        completing = self._completing_cells(spheres)
        for source, targets in self._sources_and_targets(position):
            if not targets & completing:
                moves += _plain_moves(self.pyramid, source, targets)
                continue
            lifted, start = (0, "") if source is None else (1 << source, f"{names[source]}-")
            for target in cells_in(targets):
                change = lifted | 1 << target
                move = start + names[target]
                earned = completing >> target & 1 and self._completes_pattern(spheres ^ change, target)
                if not (earned and self.rules.must_take):
                    moves.append(move)
                if earned:
                    moves += self._take_backs(move, spheres ^ change, occupied ^ change)
        return moves

    def plan(self, position: Position) -> Plan:
        spheres, occupied = position.spheres[position.turn], position.occupied
        placements, lifts, take_backs = 0, {}, {}
        for source, targets in self._sources_and_targets(position):
            if source is None:
                placements = targets
            else:
                lifts[source] = targets
            for target in cells_in(targets):
                change = (0 if source is None else 1 << source) | 1 << target
                if self._completes_pattern(spheres ^ change, target):
                    take_backs[Step(source, target)] = self._to_take(spheres ^ change, occupied ^ change)
        return Plan(placements, lifts, take_backs, self.rules.must_take)

    def squares_made(self, position: Position, step: Step) -> tuple[int, ...]:
        spheres = position.after(step).spheres[position.turn]
        patterns = () if step.target is None else self.patterns[step.target]
        return tuple([pattern for pattern in patterns if spheres & pattern == pattern])

    def check_lift(self, position: Position, cell: int) -> None:
        check.can_lift(self.pyramid, position, cell)
        targets = self.pyramid.open_cells(position.occupied) & self.reachable[cell]
        check.has_somewhere_to_go(self.pyramid, position, cell, targets)

    def outcome(self, position: Position) -> Outcome | None:
        if position.occupied >> self.pyramid.apex:
            return Outcome(1 - position.turn, Reason.APEX)
        if not position.reserves[position.turn] and not any(self._sources_and_targets(position)):
            return Outcome(1 - position.turn, Reason.NO_MOVES)
        return None

    def closing_cells(self, position: Position) -> tuple[int, ...]:
        return tuple(cells_in(self.pyramid.all_cells & ~position.occupied))

    def discard_left(self, position: Position) -> None:
        return None

    def _sources_and_targets(self, position: Position) -> Iterator[tuple[int | None, int]]:
        """Yields the reserve (`None`), then each sphere that can move, with the cells it can go to."""
        occupied = position.occupied
        open_cells = self.pyramid.open_cells(occupied)
        if position.reserves[position.turn]:
            yield None, open_cells
        if open_cells & ~self.pyramid.levels[0]:
            for source in cells_in(self.pyramid.free_spheres(position.spheres[position.turn], occupied)):
                if targets := open_cells & self.reachable[source]:
                    yield source, targets

    def _completing_cells(self, spheres: int) -> int:
        """Finds the cells that a square or a line of these spheres lacks, if it lacks only one."""
        cells, others = 0, ~spheres
        for pattern in self._every_pattern:
            if (missing := pattern & others).bit_count() == 1:
                cells |= missing
        return cells

    def _completes_pattern(self, spheres: int, target: int) -> bool:
        """Whether the sphere on `target` completes a square or a line."""
        for pattern in self.patterns[target]:  # noqa: SIM110 (a generator would double the cost of listing moves)
            if spheres & pattern == pattern:
                return True
        return False

    def _to_take(self, spheres: int, occupied: int) -> dict[int, int]:
        """Maps each free sphere, higher levels first, to the player's spheres that taking it frees."""
        pyramid, to_take = self.pyramid, {}
        free = pyramid.free_spheres(spheres, occupied)
        for level in reversed(pyramid.levels):
            for first in cells_in(free & level):
                to_take[first] = 0
                for under in cells_in(pyramid.under[first] & spheres):
                    if pyramid.over[under] & occupied == 1 << first:
                        to_take[first] |= 1 << under
        return to_take

    def _take_backs(self, move: str, spheres: int, occupied: int) -> list[str]:
        names, to_take = self.pyramid.names, self._to_take(spheres, occupied)
        order = list(to_take)
        moves = []
        for index, (first, freed) in enumerate(to_take.items(), 1):
            one = f"{move}x{names[first]}"
            moves.append(one)
            moves += [f"{one}x{names[second]}" for second in (*order[index:], *cells_in(freed))]
        return moves

    def _apply(self, position: Position, move: Move) -> tuple[tuple[Step, ...], Position, bool]:
        check.can_set_down(self.pyramid, position, move, self.setup.sideways)
        steps = [Step(move.source, move.target)]
        position = position.after(steps[0])
        earned = self._completes_pattern(position.spheres[position.turn], move.target)
        if move.taken:
            check.has_earned(self.pyramid, move, earned, self.rules.squares, self.rules.lines)
        for cell in move.taken:
            check.can_lift(self.pyramid, position, cell)
            steps.append(Step(cell, None))
            position = position.after(steps[-1])
        return tuple(steps), position, earned


def _parse(pyramid: Pyramid, move: str) -> tuple[Move, str]:
    read = sort_take_backs(pyramid, read_move(pyramid, move))
    return read, write_move(pyramid, read)


_cached_parse = lru_cache(maxsize=4096)(_parse)


@lru_cache(maxsize=4096)
def _plain_moves(pyramid: Pyramid, source: int | None, targets: int) -> tuple[str, ...]:
    start = "" if source is None else f"{pyramid.names[source]}-"
    return tuple([start + pyramid.names[target] for target in cells_in(targets)])
