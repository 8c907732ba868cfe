"""Strips {comments} and (variations), which may nest and run over several lines."""

import re

from pylos.refusals import Malformed
from pylos.rules.notation import CELL
from pylos.text import Text, quoted

AMBIGUOUS = "~"
"""Joins a move to a bracketed cell after it. Only the position tells whether that may be a take-back."""
_CLOSERS = {"{": "}", "(": ")"}
_BRACKETED_NUMBER = re.compile(r"\(([0-9]{1,4})\)|^([0-9]{1,4})\)")
_BRACKETED_CELLS = re.compile(
    rf"(?<=[a-h][0-9]) ?\( ?([x×]?) ?({CELL})(?:[ ,x×]{{1,3}}({CELL}))? ?\)", re.IGNORECASE
)


def _as_take_backs(bracket: re.Match[str]) -> str:
    is_marked, *cells = bracket.groups()
    return "".join(f"x{cell}" for cell in cells if cell) if is_marked else AMBIGUOUS + cells[0]


class CommentStripper:
    def __init__(self) -> None:
        self._open: list[tuple[str, int]] = []

    @property
    def is_inside(self) -> bool:
        return bool(self._open)

    def strip_line(self, line: str, number: int) -> str:
        kept = []
        line = _BRACKETED_CELLS.sub(_as_take_backs, _BRACKETED_NUMBER.sub(r"\1\2.", line))
        for part in re.split("([{}()])", line):
            inside = self._open[-1][0] if self._open else None
            if part == "{" or (part == "(" and inside != "{"):
                self._open.append((part, number))
                kept.append(" ")
            elif not inside:
                kept.append(part)
            elif part == _CLOSERS[inside]:
                self._open.pop()
        return "".join(kept)

    def check_closed(self) -> None:
        if self._open:
            bracket, number = self._open[0]
            text = Text("Line %(n)s: %(bracket)s is never closed.", n=number, bracket=quoted(bracket))
            raise Malformed("never_closed", text)
