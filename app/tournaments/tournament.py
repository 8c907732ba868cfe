from bisect import bisect_left
from dataclasses import dataclass
from functools import cached_property
from operator import attrgetter
from typing import TYPE_CHECKING, Literal, NamedTuple

from app.codes import Codes
from app.refusals import Conflict, Forbidden, NotFound
from app.rooms.clock import Clock
from app.rooms.room import Status
from app.rooms.terms import Chat
from pylos.rules.game import Outcome, Reason, Setup
from pylos.text import Text

if TYPE_CHECKING:
    from app.tournaments.formats import Format

FormatName = Literal["swiss", "round_robin", "arena"]
Pair = tuple[int, int]
"""Two entrants' numbers. Once colours are given, Light is first."""


@dataclass(frozen=True, slots=True)
class Conditions:
    """The settings that the host chooses when making a tournament. Only `rounds` can be changed later."""

    format: FormatName
    setup: Setup
    clock: Clock | None = None
    rounds: int = 5
    """The number of rounds in a Swiss."""
    double: bool = False
    """Whether a round robin is played twice."""
    minutes: float = 30
    """The length of an arena."""
    chat: Chat = "phrases"
    first_move: float = 60
    rated: bool = False
    bots: bool = False


@dataclass(frozen=True, slots=True)
class Entrant:
    """A player in a tournament. Their number is their index in `entrants`, which only grows."""

    name: str
    person: str | None = None
    """The person's id, or `None` if they play on a wooden board or deleted their profile."""
    state: Literal["in", "paused", "absent", "left", "removed", "invited", "declined"] = "in"
    """An entrant becomes `absent` by missing a first move, and is `invited` from an earlier tournament."""
    bot: bool = False
    former: str | None = None
    """The person who held this place before it moved to another device."""
    is_trusted: bool = False
    """Whether the host typed or allowed the name."""
    is_suspect: bool = False
    """Whether they were banned, or blocked by somebody here, when they typed it."""
    usually_has_a_device: bool = False
    """Whether the host moved them to a wooden board, for this tournament alone."""

    @property
    def is_awaited(self) -> bool:
        """Whether their name can be picked, on any device."""
        return self.state in ("invited", "declined")

    @property
    def is_participating(self) -> bool:
        return self.state in ("in", "paused", "absent")


class Match(NamedTuple):
    """One game of a tournament. Its number is its index in `matches`."""

    round: int
    light: int
    dark: int
    room: str | None = None
    """The room's id, or `None` for a game on a wooden board."""
    result: Outcome | None = None
    ended_at: float | None = None

    @property
    def pair(self) -> Pair:
        return self.light, self.dark

    @property
    def is_forfeited(self) -> bool:
        """Whether it ended without having been played."""
        return self.result is not None and self.result.reason in (Reason.NO_START, Reason.ABORTED)


class Bye(NamedTuple):
    round: int
    entrant: int


class Figures(NamedTuple):
    score: float
    games: int
    tie_breaks: tuple[float, ...]


class Settled(NamedTuple):
    """Each entrant's figures, and what a bye was worth in them."""

    figures: tuple[Figures, ...]
    bye_points: int


@dataclass(frozen=True)
class Tournament:
    id: str
    name: str
    host: str | None
    conditions: Conditions
    active_at: float
    date: str = ""
    version: int = 1
    code: str | None = None
    """The code for joining, or `None` while entries are closed."""
    entrants: tuple[Entrant, ...] = ()
    matches: tuple[Match, ...] = ()
    byes: tuple[Bye, ...] = ()
    void_byes: tuple[int, ...] = ()
    """The rounds whose bye gives no point, because the host took it back."""
    round: int = 0
    """How many rounds have begun. In an arena, each batch of games that begin together is a round."""
    starters: tuple[int, ...] = ()
    """The entrants who were to be paired when the tournament began."""
    spare_rounds: tuple[tuple[Pair, ...], ...] = ()
    """In a small Swiss or an untidy round robin, one way to pair all the rounds that are left."""
    between_rounds: float | None = None
    """The break in seconds after which a round starts automatically, or `None` if the host starts it."""
    next_round_at: float | None = None
    ends_at: float | None = None
    """When an arena's pairing stops. It is reset to `None` once pairing has stopped."""
    paused_at: float | None = None
    is_over: bool = False
    ran_out_of_pairings: bool = False
    """Whether a Swiss ended before its last round, because no round could have included everybody."""
    settled: Settled | None = None
    """It is stored at the end, so that no later change of the scoring changes a place."""
    ended_by_leaver: int | None = None
    """The entrant whose leaving ended it, and whose return therefore reopens it."""
    reopened_in: int | None = None
    """The round in which the host reopened it. It doesn't end by itself before the next."""
    previous_id: str | None = None
    next_id: str | None = None
    """The tournament that the host made again with these players."""
    place_codes: Codes[int] = ()
    """Each gives one entrant's place to another device."""

    @property
    def status(self) -> Status:
        return "finished" if self.is_over else "playing" if self.round else "waiting"

    @cached_property
    def format(self) -> "Format":
        from app.tournaments.formats import FORMATS  # They take tournaments.

        return FORMATS[self.conditions.format]

    @property
    def due_at(self) -> float | None:
        """When the next automatic event is due: a new round, or the end of an arena's pairing."""
        if self.is_over or self.paused_at is not None:
            return None
        return min((at for at in (self.next_round_at, self.ends_at) if at is not None), default=None)

    @cached_property
    def running(self) -> list[int]:
        """The numbers of the matches that have no result yet."""
        return [number for number, match in enumerate(self.matches) if not match.result]

    @cached_property
    def playing(self) -> dict[int, int]:
        """Maps each entrant who is playing to the number of their match."""
        return {entrant: number for number in self.running for entrant in self.matches[number].pair}

    @cached_property
    def field(self) -> list[int]:
        """The numbers of the entrants who are to be paired."""
        return [number for number, entrant in enumerate(self.entrants) if entrant.state == "in"]

    @cached_property
    def participants(self) -> list[int]:
        """The field, and those who sit out."""
        return [number for number, entrant in enumerate(self.entrants) if entrant.is_participating]

    @cached_property
    def paired(self) -> set[int]:
        """The entrants who have had a game or a bye."""
        return {one for match in self.matches for one in match.pair} | {bye.entrant for bye in self.byes}

    @cached_property
    def _numbers(self) -> dict[str | None, int]:
        return {entrant.person: number for number, entrant in enumerate(self.entrants) if entrant.person}

    @property
    def worth_of_a_bye(self) -> int:
        return self.settled.bye_points if self.settled else self.format.bye_points

    def bye_points(self, number: int) -> int:
        """Returns what the bye of round `number` is worth."""
        return 0 if number in self.void_byes else self.worth_of_a_bye

    def matches_of(self, number: int) -> range:
        """Returns the numbers of the matches in round `number`."""
        begin, end = (
            bisect_left(self.matches, each, key=attrgetter("round")) for each in (number, number + 1)
        )
        return range(begin, end)

    def number_of(self, person: str | None) -> int | None:
        return self._numbers.get(person)

    def former_entrant(self, person: str | None) -> Entrant | None:
        """Returns the entrant whose place moved from this person's device to another."""
        entrants = (each for each in self.entrants if each.former == person and each.state != "removed")
        return next(entrants, None) if person else None

    def is_hosted_by(self, person: str | None) -> bool:
        return person is not None and person == self.host

    def includes(self, person: str | None) -> bool:
        number = self.number_of(person)
        return self.is_hosted_by(person) or (number is not None and self.entrants[number].state != "removed")

    def entrant(self, number: int) -> Entrant:
        if number not in range(len(self.entrants)):
            raise no_such_player()
        return self.entrants[number]

    def match(self, number: int) -> Match:
        if number not in range(len(self.matches)):
            raise NotFound("no_such_game", Text("This tournament has no such game."))
        return self.matches[number]


def check_host(tournament: Tournament, person: str | None) -> None:
    if not tournament.is_hosted_by(person):
        raise Forbidden("not_the_host", Text("Only the tournament's host can do that."))


def check_not_over(tournament: Tournament) -> None:
    if tournament.is_over:
        raise Conflict("tournament_over", Text("The tournament is over."))


def no_such_player() -> NotFound:
    return NotFound("no_such_player", Text("This tournament has no such player."))


def no_such_tournament() -> NotFound:
    return NotFound("no_such_tournament", Text("There is no tournament at this address."))
