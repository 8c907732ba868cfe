import zlib
from dataclasses import dataclass, field
from typing import NamedTuple

from app.people.ratings import Rating
from app.refusals import NotFound
from app.text import Text


class Tally(NamedTuple):
    wins: int = 0
    draws: int = 0
    losses: int = 0

    @classmethod
    def of(cls, score: float | None) -> "Tally":
        return cls(int(score == 1), int(score == 0.5), int(score == 0))

    def plus(self, other: "Tally", times: int = 1) -> "Tally":
        return Tally(*(own + times * more for own, more in zip(self, other, strict=True)))

    @property
    def theirs(self) -> "Tally":
        return Tally(self.losses, self.draws, self.wins)

    @property
    def points(self) -> tuple[float, float]:
        """One's own, and the opponents'."""
        return self.wins + self.draws / 2, self.losses + self.draws / 2


@dataclass(frozen=True, slots=True)
class Person:
    id: str
    """Public. It is also the holder of their seats, which each of their devices acts as."""
    name: str = ""
    bot: bool = False
    open_to_all: bool = False
    """Whether strangers may challenge them."""
    rating: Rating | None = None
    tally: Tally = field(default_factory=Tally)
    ladder: int = 0
    """Bit n is set once they have beaten the computer's level n unaided."""
    options: str = ""
    """What they last chose for a new room, as a query string."""
    can_recover: bool = False

    @property
    def alias(self) -> str:
        """By which a browser tells one owner from the next, on pages that must not lead to theirs."""
        return f"{zlib.crc32(self.id.encode()):x}"

    def has_beaten(self, level: int) -> bool:
        return bool(self.ladder >> level & 1)


def no_such_person() -> NotFound:
    return NotFound("no_such_person", Text("There is nobody at this address."))
