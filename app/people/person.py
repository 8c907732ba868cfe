import zlib
from dataclasses import dataclass, field
from typing import NamedTuple

from app.people.progress import Progress, star_for
from app.people.ratings import Rating
from app.refusals import NotFound
from pylos.computer.levels import Opponent
from pylos.text import Text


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
        """One's own points, and the opponents'."""
        return self.wins + self.draws / 2, self.losses + self.draws / 2


class Relation(NamedTuple):
    """How one person stands to another."""

    tally: Tally | None = None
    """It is `None` if they have never played each other."""
    blocks: bool = False
    is_blocked: bool = False


class Blocks(NamedTuple):
    """Whom a person has blocked, and who has blocked them."""

    made: frozenset[str] = frozenset()
    received: frozenset[str] = frozenset()

    @property
    def avoided(self) -> frozenset[str]:
        return self.made | self.received


@dataclass(frozen=True, slots=True)
class Person:
    id: str
    """It is public. It also holds their seats, so that each of their devices can play them."""
    name: str = ""
    bot: bool = False
    open_to_all: bool = False
    """Whether strangers may challenge them."""
    rating: Rating | None = None
    tally: Tally = field(default_factory=Tally)
    ladder: int = 0
    """Their stars: a bit for each of the computer's steps that they have beaten without help."""
    options: str = ""
    """What they last chose for a new room, as a query string."""
    can_recover: bool = False
    is_banned: bool = False
    """For whoever makes a request, it is also true if only their device is banned."""
    progress: Progress = field(default_factory=Progress)
    has_played: bool = False
    """Whether they have finished a game, or tried a puzzle or a task of the course."""
    reports_waiting: int | None = None
    """It is `None` unless they are making a request, from a device of the site's host."""

    @property
    def alias(self) -> str:
        """An opaque id that doesn't reveal the profile."""
        return f"{zlib.crc32(self.id.encode()):x}"

    def has_the_star_for(self, opponent: Opponent) -> bool:
        return bool(self.ladder & star_for(opponent))


def no_such_person() -> NotFound:
    return NotFound("no_such_person", Text("There is nobody at this address."))
