"""The home page's form for a new room."""

from typing import Literal

from pydantic import BaseModel

from app.refusals import Malformed
from app.rooms.clock import Clock, new_clock
from app.rooms.room import Visibility
from app.text import Text, quoted

CLOCKS = {"3+2": (3, 2), "5+3": (5, 3), "10+5": (10, 5)}


class NewRoom(BaseModel):
    name: str = ""
    side: Literal["random", "light", "dark"] = "random"
    both: bool = False
    computer: bool = False
    level: int = 2
    host: bool = False
    open: bool = False
    unlisted: bool = False
    game: str = "pylos"
    size: int | None = None
    rules: str | None = None
    sideways: bool = False
    clock: str = "none"
    minutes: str = ""
    increment: str = ""
    their_minutes: str = ""

    @property
    def visibility(self) -> Visibility:
        return "unlisted" if self.unlisted else "open" if self.open else "listed"

    def clock_for(self, own_seat: int) -> Clock | None:
        if self.clock in CLOCKS:
            minutes, increment = CLOCKS[self.clock]
            return new_clock((minutes * 60, minutes * 60), increment)
        if self.clock != "custom":
            return None
        own, theirs = 60 * _number(self.minutes), 60 * _number(self.their_minutes or self.minutes)
        return new_clock((theirs, own) if own_seat else (own, theirs), _number(self.increment or "0"))


def _number(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        raise Malformed(
            "bad_clock", Text("The clock needs a number, not %(text)s.", text=quoted(text))
        ) from None
