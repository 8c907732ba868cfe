from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import tzinfo
from typing import Literal

from app.codes import Codes
from app.dates import day_of
from app.rooms.clock import Clock
from app.rooms.terms import Invited, Terms
from pylos.computer.levels import Opponent
from pylos.rules.game import Game, Handicap, Outcome, Position, Reason
from pylos.rules.history import History

Status = Literal["waiting", "playing", "finished"]
Visibility = Literal["open", "listed", "unlisted"]
OfferKind = Literal["draw", "undo", "rematch"]


@dataclass(frozen=True, slots=True)
class SeatRating:
    """A player's rating at the start of a rated game, and how the game changed it."""

    value: int
    provisional: bool
    change: int | None = None


@dataclass(frozen=True, slots=True)
class Player:
    name: str
    holders: tuple[str, ...]
    """People's ids and the hashes of tokens. The first is whoever sat down."""
    score: float = 0
    """Points from the earlier games in a series of rematches."""
    level: int | None = None
    """The computer's level, if it plays this seat."""
    person: str | None = None
    """The person whose game it is. Others may hold the seat too, through a pass."""
    bot: bool = False
    rating: SeatRating | None = None
    losses: int = 0
    """How many games in a row they had lost before this one, with this handicap."""
    allows_chat: bool = False
    """Whether they have chosen to see all that a stranger writes."""
    is_trusted: bool = False
    """Whether a tournament's host typed or allowed the name."""
    step: int = 1
    """The computer's step within its level."""

    @property
    def computer(self) -> Opponent | None:
        return Opponent(self.level, self.step) if self.level else None


@dataclass(frozen=True, slots=True)
class Offer:
    kind: OfferKind
    seat: int
    agreed: tuple[int, ...]
    state: Literal["open", "accepted", "declined", "withdrawn", "lapsed"] = "open"


@dataclass(frozen=True, slots=True)
class Asked:
    """How often a seat's offers of one kind were not accepted, and the room's `turns` at the last one."""

    kind: OfferKind
    seat: int
    times: int
    turns: int


@dataclass(frozen=True, slots=True)
class ChatMessage:
    number: int
    seat: int | None
    """It is `None` for a spectator."""
    name: str
    text: str
    person: str | None = None
    at: float | None = None
    """Wall-clock time. Messages from before schema 0005 have none."""


LineEdit = Callable[[ChatMessage], ChatMessage | None]
"""It returns the message as it is to be stored, or `None` to remove it."""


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
    """The day on which it was made, in UTC, or the one that its imported record gives."""
    made_at: int | None = None
    """Wall-clock time. Imported rooms have none, nor have those from before schema 0006."""
    host: str | None = None
    """Who made or imported the room, if that is known."""
    host_person: str | None = None
    """The person behind `host`, who counts as the host on all their devices."""
    terms: Terms = field(default_factory=Terms)
    origin: int | None = None
    """A few bits of the hash of the address that made it, so that no address fills the lobby."""
    start_ply: int = 0
    """How many plies were already played when the room was made."""
    turns: int = 0
    """How many moves were made in this room, undone ones included."""
    undos: int = 0
    aided: bool = False
    """Whether a hint may have been taken, or the coach has marked a threat."""
    against_oneself: bool = False
    """Whether a merge has made its two sides one person."""
    ending: Outcome | None = None
    """An end that the board doesn't show, such as a resignation."""
    clock: Clock | None = None
    paused_at: float | None = None
    dark_came: bool = False
    """Whether Dark was present before Light's first move. It decides a forfeit."""
    offer: Offer | None = None
    """The latest offer. Once answered or lapsed, it stays until the next move."""
    asked: tuple[Asked, ...] = ()
    favoured: int | None = None
    """The seat whose player gets one sphere more in the rematch that is on offer."""
    passes: Codes[str] = ()
    """Each lets another device share the seats of one holder."""
    chat_count: int = 0
    chat: tuple[ChatMessage, ...] = ()
    """The latest of the `chat_count` messages."""
    previous_id: str | None = None
    """The game that this one is a rematch of."""
    rematch_id: str | None = None
    rematch_is_listed: bool = False
    was_listed: bool = False
    """Whether strangers could find it before it was unlisted, and so may have its link."""

    @property
    def game(self) -> Game:
        return self.history.game

    @property
    def handicap(self) -> Handicap | None:
        return self.game.setup.handicap

    @property
    def set_up(self) -> Position | None:
        return self.history.set_up

    @property
    def is_listed(self) -> bool:
        return self.visibility != "unlisted"

    @property
    def began_empty(self) -> bool:
        return not (self.start_ply or self.set_up)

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
        """When the player to move runs out of time. The computer never does, since it budgets its own."""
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
        """Whether the game is slow or untimed, so that its players come and go."""
        return not self.clock or bool(self.clock.days)

    @property
    def all_have_moved(self) -> bool:
        return self.ply - self.start_ply >= self.game.seats

    @property
    def is_on(self) -> bool:
        """Whether a move can be played."""
        return self.paused_at is None and self.status == "playing"

    @property
    def invited(self) -> Invited | None:
        """The person who was challenged, while the challenge waits for an answer."""
        return self.terms.invited if self.terms.invited and self.status == "waiting" else None

    @property
    def people(self) -> list[str]:
        """The seated people's ids, each once, in the order of their seats."""
        return list(dict.fromkeys(player.person for player in self.players if player and player.person))

    @property
    def is_between_people(self) -> bool:
        """False if one person plays every seat, or plays only the computer."""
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
        """The holders, the host and the challenged person: all who see this room among their games."""
        others = self.host, self.host_person, self.terms.invited.person if self.terms.invited else None
        return self.holders | {holder for holder in others if holder}

    def date_in(self, zone: tzinfo) -> str:
        return day_of(self.made_at, zone) if self.made_at else self.date

    def is_news_to(self, person: str) -> bool:
        """Whether a member is told of its end. Nobody need hear that a challenge to them was withdrawn."""
        invited, has_lapsed = self.terms.invited, self.ending == Outcome(None, Reason.NO_START)
        never_accepted = invited is not None and invited.person == person and not self.seats_of(person)
        return not self.against_oneself and (has_lapsed or not never_accepted)

    def is_turn_of(self, seats: tuple[int, ...]) -> bool:
        return self.turn in seats and self.is_on

    def seats_of(self, holder: str | None) -> tuple[int, ...]:
        return tuple(
            [seat for seat, player in enumerate(self.players) if player and holder in player.holders]
        )
