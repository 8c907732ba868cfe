"""The analysis board, standing at one ply of a line."""

import zlib
from itertools import islice
from typing import NamedTuple
from urllib.parse import urlencode

from app.computer.evaluations import Evaluation
from app.rules.history import History
from app.rules.taps import PartialTurn
from app.study.move_tree import MoveTree
from app.text import Text
from app.web.board.camera import Camera
from app.web.board.colours import colour_name
from app.web.board.view import BoardView
from app.web.study.views.moves import Link, Numbered, links_along, numbered
from app.web.study.views.values import Badge, Grade, badges_of, grade_of, standing_in, still_possible

LINE_SHOWN, CHOICES_SHOWN = 10, 40


class Place(NamedTuple):
    """Where a line is shown. A game's own moves need not be in the address."""

    path: str
    setup: tuple[tuple[str, object], ...] = ()

    def fields(self, line: MoveTree) -> dict[str, object]:
        """All but the ply."""
        moves = " ".join(line.moves) if line.is_a_branch or not line.is_a_game else ""
        main = " ".join(line.main) if line.is_a_branch and not line.is_a_game else ""
        return {name: value for name, value in (*self.setup, ("moves", moves), ("main", main)) if value}

    def url(self, line: MoveTree, **more: object) -> str:
        ply = {"ply": line.ply} if line.is_a_game or line.ply < len(line.moves) else {}
        return f"{self.path}?{urlencode(self.fields(line) | ply | more)}".removesuffix("?")

    def before_ply(self, line: MoveTree) -> str:
        return f"{self.path}?{urlencode(self.fields(line) | {'ply': ''})}"


class Choice(NamedTuple):
    move: str
    url: str
    grade: Grade


class AnalysisView:
    def __init__(
        self, place: Place, line: MoveTree, main: History, language: str, turn: PartialTurn | None = None
    ) -> None:
        self.place, self.line, self.main, self.game = place, line, main, main.game
        self.whole = whole_of(line, main)
        self.shown = self.whole.until(line.ply)
        self.turn = turn or PartialTurn(self.game, self.shown.position)
        self.key = f"{line.ply}.{zlib.crc32(' '.join(self.shown.moves).encode())}"
        playable = None if self.shown.outcome else self.turn
        self.board = BoardView(self.shown, Camera(), language, key=self.key, turn=playable)
        self.mover = colour_name(self.game, self.shown.position.turn)
        self.evaluation: Evaluation | None = None

    @property
    def standing(self) -> Text | None:
        return standing_in(self.game, self.evaluation) if self.evaluation else None

    @property
    def badges(self) -> list[Badge]:
        return (
            badges_of(self.turn, self.evaluation, self.board.projection)
            if self.evaluation and self.evaluation.moves
            else []
        )

    @property
    def choices(self) -> list[Choice]:
        if not (evaluation := self.evaluation):
            return []
        return [
            Choice(move, self.place.url(self.line.along((move,))), grade_of(move_value, evaluation))
            for move, move_value in islice(still_possible(self.turn, evaluation), CHOICES_SHOWN)
        ]

    @property
    def best_line(self) -> list[Link]:
        return self.links(self.line, self.evaluation.variation[:LINE_SHOWN]) if self.evaluation else []

    @property
    def main_moves(self) -> list[Numbered]:
        return list(numbered(self.main))

    @property
    def branch_moves(self) -> list[Numbered]:
        return list(numbered(self.whole))[self.line.fork :] if self.line.is_a_branch else []

    def links(self, start: MoveTree, moves: tuple[str, ...]) -> list[Link]:
        """Along `moves`, from where `start` stands."""
        is_on_it = self.shown.moves[start.ply :] == moves[: self.line.ply - start.ply]
        return links_along(
            whole_of(start, self.main).until(start.ply) if start is not self.line else self.shown,
            moves,
            lambda steps: self.place.url(start.along(moves, steps)),
            self.line.ply if is_on_it else -1,
        )


def whole_of(line: MoveTree, main: History) -> History:
    fork = line.fork
    return main.until(fork).continued(line.moves[fork:], fork + 1) if line.is_a_branch else main
