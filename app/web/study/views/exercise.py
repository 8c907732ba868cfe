"""The view model of an exercise, which asks for a move: a puzzle, or a mistake to retry."""

import zlib
from typing import Literal, NamedTuple
from urllib.parse import urlencode

from app.study.puzzles import State
from app.web.board.camera import Camera
from app.web.board.taps import Taps
from app.web.board.view import BoardView
from app.web.study.views.moves import MoveLink, links_along
from pylos.rules.history import History
from pylos.rules.taps import PartialTurn
from pylos.text import Text

HINT, ANSWER = 1, 2


class Feedback(NamedTuple):
    state: State | Literal["shown"] | None
    """A line that is `shown` asks for no move."""
    history: History
    """The game up to the solver's turn. `variation` starts from there."""
    headline: Text
    words: tuple[Text, ...]
    variation: tuple[str, ...] = ()
    marked: tuple[str | None, str | None] = None, None
    """A move to draw in blue, and one in red."""


class Exercise:
    def __init__(
        self,
        path: str,
        fields: dict[str, object],
        feedback: Feedback,
        ply: int | None,
        taps: str,
        language: str,
    ) -> None:
        self.path, self.feedback, history = path, feedback, feedback.history
        self.fields = {name: value for name, value in fields.items() if value}
        self.is_solved, self.seat = feedback.state == "solved", history.position.turn
        self.first, self.last = history.ply, history.ply + len(feedback.variation)
        self.ply = self.first + self.is_solved if ply is None else max(self.first, min(ply, self.last))
        shown = history.continued(feedback.variation[: self.ply - self.first])
        self.is_asking = self.ply == self.first and feedback.state not in ("solved", "shown")
        turn: PartialTurn | None = (
            Taps(taps=taps).turn_so_far(shown.game, shown.position) if self.is_asking else None
        )
        key = f"{self.ply}.{zlib.crc32(urlencode(self.fields).encode())}"
        self.board = BoardView(
            shown, Camera(), language, key=key, turn=turn if turn and not turn.move else None
        )
        self.advice = self.board.advice(*feedback.marked) if self.ply == self.first else ""

    def url(self, ply: int | None = None) -> str:
        return f"{self.path}?{urlencode(self.fields | ({} if ply is None else {'ply': ply}))}".removesuffix(
            "?"
        )

    @property
    def links(self) -> list[MoveLink]:
        return links_along(
            self.feedback.history,
            self.feedback.variation,
            lambda steps: self.url(self.first + steps),
            self.ply,
        )
