"""The view model of the analysis board at one ply."""

import zlib
from functools import cached_property
from itertools import islice
from typing import NamedTuple
from urllib.parse import urlencode

from app.study.move_tree import Moves, MoveTree
from app.web.board.camera import Camera
from app.web.board.colours import colour_name
from app.web.board.view import BoardView
from app.web.study.views.moves import MoveLink, NumberedMove, links_along, numbered
from app.web.study.views.values import Grade, ValueBadge, assessment_of, badges_of, grade_of, still_possible
from pylos.computer.evaluations import Evaluation
from pylos.rules.history import History, fork_of
from pylos.rules.set_up import write_position
from pylos.rules.taps import PartialTurn
from pylos.text import Text

PLIES_SHOWN, CHOICES_SHOWN = 10, 40


class AnalysisUrls(NamedTuple):
    """Builds the URLs of an analysis board. A reviewed game's own moves are left out of them."""

    path: str
    setup: tuple[tuple[str, object], ...] = ()

    def fields(self, tree: MoveTree) -> dict[str, object]:
        """Returns the query's fields, except the ply."""
        moves = " ".join(tree.moves) if tree.is_a_branch or not tree.is_a_game else ""
        main = " ".join(tree.main) if tree.is_a_branch and not tree.is_a_game else ""
        # A branch is written as the number of moves that it shares with the main line, and then its own.
        others = " ".join(
            " ".join((str(fork := fork_of(each, tree.main)), *each[fork:])) for each in tree.others
        )
        fields = *self.setup, ("moves", moves), ("main", main), ("branches", others)
        return {name: value for name, value in fields if value}

    def url(self, tree: MoveTree, **more: object) -> str:
        ply = {"ply": tree.ply} if tree.is_a_game or tree.ply < len(tree.moves) else {}
        return f"{self.path}?{urlencode(self.fields(tree) | ply | more)}".removesuffix("?")

    def before_ply(self, tree: MoveTree) -> str:
        return f"{self.path}?{urlencode(self.fields(tree) | {'ply': ''})}"


class Choice(NamedTuple):
    move: str
    grade: Grade


class Branch(NamedTuple):
    fork: int
    moves: list[NumberedMove]
    form: str
    fields: dict[str, object]
    """The id and the fields of the form that leads to it."""
    is_shown: bool


class AnalysisView:
    def __init__(
        self,
        urls: AnalysisUrls,
        tree: MoveTree,
        main: History,
        language: str,
        turn: PartialTurn | None = None,
    ) -> None:
        self.urls, self.tree, self.main, self.game = urls, tree, main, main.game
        self.whole = history_of(tree, main)
        self.shown = self.whole.until(tree.ply)
        self.turn = turn or PartialTurn(self.game, self.shown.position)
        self.key = f"{tree.ply}.{zlib.crc32(' '.join(self.shown.moves).encode())}"
        playable = None if self.shown.outcome else self.turn
        self.board = BoardView(self.shown, Camera(), language, key=self.key, turn=playable)
        self.mover = colour_name(self.game, self.shown.position.turn)
        self.evaluation: Evaluation | None = None
        self.has_moved = False
        """Whether the request's taps made a move, which led to this view."""

    @property
    def assessment(self) -> Text | None:
        return assessment_of(self.game, self.evaluation) if self.evaluation else None

    @property
    def badges(self) -> list[ValueBadge]:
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
            Choice(move, grade_of(move_value, evaluation))
            for move, move_value in islice(still_possible(self.turn, evaluation), CHOICES_SHOWN)
        ]

    @property
    def best_variation(self) -> list[MoveLink]:
        return self.links(self.tree, self.evaluation.variation[:PLIES_SHOWN]) if self.evaluation else []

    @property
    def as_it_stands(self) -> dict[str, object]:
        """The query that gives the position on show, without the moves to it."""
        fields = self.urls.fields(MoveTree((), (), 0))
        return fields | {"position": write_position(self.game, self.shown.position)}

    @property
    def main_moves(self) -> list[NumberedMove]:
        return list(numbered(self.main))

    @cached_property
    def branches(self) -> list[Branch]:
        """They are sorted, so that none changes its place when another is chosen."""
        return [self._branch(line, number) for number, line in enumerate(sorted(self.tree.branches))]

    def _branch(self, line: Moves, number: int) -> Branch:
        tree = self.tree.showing(line, 0)
        moves = list(numbered(history_of(tree, self.main)))[tree.fork :]
        is_shown = line == self.tree.moves
        form = "this-line" if is_shown else f"branch-{number}-line"
        return Branch(tree.fork, moves, form, self.urls.fields(tree), is_shown)

    def list_key(self, stage: object) -> str:
        """Names the list of moves. A page that has this one needs it no more than once."""
        return str(zlib.crc32(repr((self.tree._replace(ply=0), str(stage or ""))).encode()))

    def links(self, start: MoveTree, moves: tuple[str, ...]) -> list[MoveLink]:
        """Returns a link for each of `moves`, played from the ply of `start`."""
        is_on_it = self.shown.moves[start.ply :] == moves[: self.tree.ply - start.ply]
        return links_along(
            history_of(start, self.main).until(start.ply) if start is not self.tree else self.shown,
            moves,
            lambda steps: self.urls.url(start.along(moves, steps)),
            self.tree.ply if is_on_it else -1,
        )


def history_of(tree: MoveTree, main: History) -> History:
    fork = tree.fork
    return main.until(fork).continued(tree.moves[fork:], fork + 1) if tree.is_a_branch else main
