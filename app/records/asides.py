"""Leaving out {comments} and (variations), which may nest and run over several lines."""

import re

from app.refusals import Malformed
from app.text import Text, quoted

_CLOSERS = {"{": "}", "(": ")"}


class Asides:
    def __init__(self) -> None:
        self._open: list[tuple[str, int]] = []

    @property
    def is_inside(self) -> bool:
        return bool(self._open)

    def outside(self, line: str, number: int) -> str:
        kept = []
        # "(1)" is a move's number.
        for part in re.split("([{}()])", re.sub(r"\(([0-9]{1,4})\)", r"\1.", line)):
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
