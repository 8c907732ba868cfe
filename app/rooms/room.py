from dataclasses import dataclass
from typing import Any, Literal

from app.rooms.clock import Clock
from app.rules.game import Game, Outcome
from app.rules.history import History

Status = Literal["waiting", "playing", "finished"]
Visibility = Literal["open", "listed", "unlisted"]
OfferKind = Literal["draw", "undo", "rematch"]
Chat = Literal["off", "phrases", "on"]


@dataclass(frozen=True, slots=True)
class SeatRating:
    """A player's rating as a rated game found it, and what the game did to it."""

    value: int
    provisional: bool
    change: int | None = None


@dataclass(frozen=True, slots=True)
class Player:
    name: str
    holders: tuple[str, ...]
    """People's ids and the hashes of tokens. The first is whoever sat down."""
    score: float = 0
    """From the earlier games of a series of rematches."""
    level: int | None = None
    """The computer's, if it plays this seat."""
    person: str | None = None
    """Whose game it is. Other people may hold the seat too, by a pass."""
    bot: bool = False
    rating: SeatRating | None = None


@dataclass(frozen=True, slots=True)
class Invited:
    person: str
    name: str
    bot: bool = False


@dataclass(frozen=True, slots=True)
class Occasion:
    """The tournament that a game is part of."""

    id: str
    name: str
    round: int | None
    """`None` in an arena."""
    chat: Chat


@dataclass(frozen=True, slots=True)
class Terms:
    """What is settled before anybody sits."""

    rated: bool = False
    first_move: float | None = None
    """The seconds that each seat has for its first move."""
    invited: Invited | None = None
    """In a challenge, the only one who may take the free seat."""
    private: bool = False
    """Kept off its players' pages, whatever its visibility."""
    tournament: Occasion | None = None


@dataclass(frozen=True, slots=True)
class Offer:
    kind: OfferKind
    seat: int
    agreed: tuple[int, ...]
    state: Literal["open", "accepted", "declined", "withdrawn", "lapsed"] = "open"


@dataclass(frozen=True, slots=True)
class Asked:
    """How often a seat has made one kind of offer in vain, and at which of the room's `turns` it last did."""

    kind: OfferKind
    seat: int
    times: int
    turns: int


@dataclass(frozen=True, slots=True)
class Pass:
    """A short-lived code, kept as a hash, by which another device may share the seats of `holder`."""

    code: str
    holder: str
    until: float


@dataclass(frozen=True, slots=True)
class Line:
    number: int
    seat: int | None
    """`None` for a spectator."""
    name: str
    text: str
    person: str | None = None
    at: float | None = None
    """By the wall clock. Lines from before schema 0005 have none."""


@dataclass(frozen=True)
class Room:
    id: str
    history: History
    players: tuple[Player | None, ...]
    visibility: Visibility
    active_at: float
    """When the room was made, or last saw somebody sit down or move."""
    version: int = 1
    date: str = ""
    host: str | None = None
    """Who made the room. A room from before schema 0002 knows that only if they took no seat."""
    host_person: str | None = None
    """The host's person, who is the host too."""
    terms: Terms = Terms()
    origin: int | None = None
    """A few bits of the hash of the address that made it, so that no address fills the lobby."""
    given: int = 0
    """How many plies were already played when the room was made."""
    turns: int = 0
    """How many moves were made in this room, undone ones included."""
    undos: int = 0
    aided: bool = False
    """Whether a hint may have been taken."""
    rivalry: tuple[float, ...] | None = None
    """Each seat's points from all games between these two people, this one included once it is over."""
    ending: Outcome | None = None
    """An end that the board doesn't show, such as a resignation."""
    clock: Clock | None = None
    paused_at: float | None = None
    dark_came: bool = False
    """In a tournament: Dark was here while Light's first move was awaited."""
    offer: Offer | None = None
    """The latest offer, answered or not, until a move has come after its end."""
    asked: tuple[Asked, ...] = ()
    passes: tuple[Pass, ...] = ()
    said: int = 0
    chat: tuple[Line, ...] = ()
    """The latest of the `said` lines."""
    prequel: str | None = None
    sequel: str | None = None
    """The room of the rematch."""

    def but(self, **changes: Any) -> "Room":
        """Like `dataclasses.replace`, which takes five times as long. For the path of a move."""
        changed = object.__new__(Room)
        vars(changed).update(vars(self), **changes)
        return changed

    @property
    def game(self) -> Game:
        return self.history.game

    @property
    def ply(self) -> int:
        return len(self.history.moves)

    @property
    def turn(self) -> int:
        return self.history.positions[-1].turn

    @property
    def result(self) -> Outcome | None:
        return self.ending or self.history.outcome

    @property
    def status(self) -> Status:
        if self.ending or self.history.outcome:
            return "finished"
        return "playing" if all(self.players) else "waiting"

    @property
    def flag_at(self) -> float | None:
        """The computer budgets its own time, and is late only when the server is."""
        if due := self.first_move_due:
            return due
        return self.clock.falls_at(self.turn) if self.clock and not self.computer_to_move else None

    @property
    def first_move_due(self) -> float | None:
        if (seconds := self.first_move_time) and not self.all_have_moved and self.is_on:
            return self.active_at + seconds
        return None

    @property
    def first_move_time(self) -> float | None:
        return self.clock.initial[0] if self.clock and self.clock.days else self.terms.first_move

    @property
    def is_slow(self) -> bool:
        return bool(self.clock and self.clock.days)

    @property
    def is_unhurried(self) -> bool:
        """Slow or untimed, so that its players come and go."""
        return not self.clock or bool(self.clock.days)

    @property
    def all_have_moved(self) -> bool:
        return self.ply - self.given >= self.game.seats

    @property
    def is_on(self) -> bool:
        """Whether a move can be played."""
        return self.paused_at is None and self.status == "playing"

    @property
    def invited(self) -> Invited | None:
        """While the challenge waits for its answer."""
        return self.terms.invited if self.terms.invited and self.status == "waiting" else None

    @property
    def people(self) -> list[str]:
        """Each once, in the order of their seats."""
        return list(dict.fromkeys(player.person for player in self.players if player and player.person))

    @property
    def is_between_people(self) -> bool:
        """Rather than one's own, or against the computer."""
        return len({player.holders[:1] for player in self.players if player and not player.level}) > 1

    @property
    def empty_seats(self) -> list[int]:
        return [seat for seat, player in enumerate(self.players) if player is None]

    @property
    def computer_seats(self) -> tuple[int, ...]:
        return tuple([seat for seat, player in enumerate(self.players) if player and player.level])

    @property
    def computer_to_move(self) -> bool:
        player = self.players[self.turn]
        return bool(player and player.level) and self.status == "playing"

    @property
    def holders(self) -> set[str]:
        return {holder for player in self.players if player for holder in player.holders}

    @property
    def members(self) -> set[str]:
        """Those who find this room among their own games."""
        others = self.host, self.host_person, self.terms.invited.person if self.terms.invited else None
        return self.holders | {holder for holder in others if holder}

    def never_accepted(self, person: str) -> bool:
        """They were challenged to it, so that its end is no news of theirs."""
        invited = self.terms.invited
        return invited is not None and invited.person == person and not self.seats_of(person)

    def is_turn_of(self, seats: tuple[int, ...]) -> bool:
        return self.turn in seats and self.is_on

    def seats_of(self, holder: str | None) -> tuple[int, ...]:
        return tuple(
            [seat for seat, player in enumerate(self.players) if player and holder in player.holders]
        )
