"""Pylos, at any size and under any rule set."""

from collections.abc import Iterator
from typing import NamedTuple

from app.rules import pylos_checks as check
from app.rules.game import Choice, Outcome, Position, Prompt, Setup, Step, Turn
from app.rules.notation import Move, in_order, read_cell, read_move, write_move
from app.rules.pyramid import cells_in, pyramid_of, sphere_count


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

    def __init__(self, size: int, rules: str, sideways: bool) -> None:
        self.setup = Setup("pylos", size, rules, sideways)
        self.rules = RULE_SETS[rules]
        self.pyramid = pyramid = pyramid_of(size)
        self.has_few_moves = size <= 4
        each = sphere_count(size) // 2
        self.start = Position((0, 0), (each, each), 0)
        self.patterns = tuple(
            (squares if self.rules.squares else ()) + (lines if self.rules.lines else ())
            for squares, lines in zip(pyramid.squares, pyramid.lines, strict=True)
        )
        """For each cell, the squares and lines through it that earn a take-back."""
        self.reach = tuple(
            sum(pyramid.levels[level if sideways and level else level + 1 :]) & ~pyramid.over[cell]
            for cell, (level, _, _) in enumerate(pyramid.places)
        )
        """For each cell, where its sphere may go, were those cells open."""

    def spelled(self, move: str) -> str:
        return write_move(self.pyramid, in_order(self.pyramid, read_move(self.pyramid, move)))

    def play(self, position: Position, move: str) -> Turn:
        read = in_order(self.pyramid, read_move(self.pyramid, move))
        steps, after, earned = self._carry_out(position, read)
        if earned and self.rules.must_take:
            check.takes_something(read)
        return Turn(write_move(self.pyramid, read), steps, Position(*after[:2], 1 - position.turn))

    def legal_moves(self, position: Position) -> list[str]:
        names = self.pyramid.names
        spheres, occupied = position.spheres[position.turn], position.occupied
        moves = []
        for source, targets in self._ways_to_set_down(position):
            lifted, start = (0, "") if source is None else (1 << source, f"{names[source]}-")
            for target in cells_in(targets):
                change = lifted | 1 << target
                move = start + names[target]
                earned = self._earned(spheres ^ change, target)
                if not (earned and self.rules.must_take):
                    moves.append(move)
                if earned:
                    moves += self._take_backs(move, spheres ^ change, occupied ^ change)
        return moves

    def prompt(self, position: Position, draft: str = "") -> Prompt:
        if draft.endswith("x"):
            return self._prompt_take_back(position, read_move(self.pyramid, draft[:-1]))
        ways = dict(self._ways_to_set_down(position))
        if not draft:
            places = self._landings(position, None, ways.pop(None, 0))
            lifts = [Choice(c, "lift", f"{self.pyramid.names[c]}-", False) for c in ways if c is not None]
            return Prompt("move", position, (*places, *lifts))
        source = read_cell(self.pyramid, draft.removesuffix("-"))
        check.can_lift(self.pyramid, position, source)
        check.has_somewhere_to_go(self.pyramid, position, source, ways.get(source, 0))
        choices = (*self._landings(position, source, ways[source]), Choice(source, "put_down", "", False))
        return Prompt("lifted", position, choices, highlight=1 << source)

    def outcome(self, position: Position) -> Outcome | None:
        if position.occupied >> self.pyramid.apex:
            return Outcome(1 - position.turn, "apex")
        if not position.reserves[position.turn] and not any(self._ways_to_set_down(position)):
            return Outcome(1 - position.turn, "no_moves")
        return None

    def closing(self, position: Position) -> tuple[int, ...]:
        return tuple(cells_in(self.pyramid.everything & ~position.occupied))

    def discard_left(self, position: Position) -> None:
        return None

    def _ways_to_set_down(self, position: Position) -> Iterator[tuple[int | None, int]]:
        """The reserve, then each sphere that can move, with the cells that it can go to."""
        occupied = position.occupied
        open_cells = self.pyramid.open_cells(occupied)
        if position.reserves[position.turn]:
            yield None, open_cells
        if open_cells & ~self.pyramid.levels[0]:
            for source in cells_in(self.pyramid.free_spheres(position.spheres[position.turn], occupied)):
                if targets := open_cells & self.reach[source]:
                    yield source, targets

    def _earned(self, spheres: int, target: int) -> bool:
        """Whether the sphere on `target` completes a square or a line."""
        for pattern in self.patterns[target]:  # noqa: SIM110 (a generator would double the cost of listing moves)
            if spheres & pattern == pattern:
                return True
        return False

    def _take_backs(self, move: str, spheres: int, occupied: int) -> list[str]:
        pyramid, names = self.pyramid, self.pyramid.names
        free = pyramid.free_spheres(spheres, occupied)
        order = [cell for level in reversed(pyramid.levels) for cell in cells_in(free & level)]
        moves = []
        for index, first in enumerate(order, 1):
            one = f"{move}x{names[first]}"
            moves.append(one)
            moves += [f"{one}x{names[second]}" for second in order[index:]]
            for freed in cells_in(pyramid.under[first] & spheres):
                if pyramid.over[freed] & occupied == 1 << first:
                    moves.append(f"{one}x{names[freed]}")
        return moves

    def _carry_out(self, position: Position, move: Move) -> tuple[tuple[Step, ...], Position, bool]:
        check.can_set_down(self.pyramid, position, move, self.setup.sideways)
        steps = [Step(move.source, move.target)]
        position = position.after(steps[0])
        earned = self._earned(position.spheres[position.turn], move.target)
        if move.taken:
            check.has_earned(self.pyramid, move, earned, self.rules.squares, self.rules.lines)
        for cell in move.taken:
            check.can_lift(self.pyramid, position, cell)
            steps.append(Step(cell, None))
            position = position.after(steps[-1])
        return tuple(steps), position, earned

    def _landings(self, position: Position, source: int | None, targets: int) -> Iterator[Choice]:
        spheres = position.spheres[position.turn] & ~(0 if source is None else 1 << source)
        for target in cells_in(targets):
            move = write_move(self.pyramid, Move(source, target))
            earned = self._earned(spheres | 1 << target, target)
            yield Choice(target, "place" if source is None else "land", move + "x" * earned, not earned)

    def _prompt_take_back(self, position: Position, move: Move) -> Prompt:
        steps, after, earned = self._carry_out(position, move)
        check.has_earned(self.pyramid, move, earned, self.rules.squares, self.rules.lines)
        text = write_move(self.pyramid, move)
        last = bool(move.taken)
        free = self.pyramid.free_spheres(after.spheres[after.turn], after.occupied)
        choices = tuple(
            Choice(cell, "take", f"{text}x{self.pyramid.names[cell]}{'' if last else 'x'}", last)
            for cell in cells_in(free if len(move.taken) < 2 else 0)
        )
        done = text if move.taken or not self.rules.must_take else None
        return Prompt("take_back", after, choices, steps, done)
