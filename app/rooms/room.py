from dataclasses import dataclass
from typing import Literal

from app.rooms.clock import Clock
from app.rules.game import Game, Outcome
from app.rules.history import History

Status = Literal["waiting", "playing", "finished"]
Visibility = Literal["open", "listed", "unlisted"]
OfferKind = Literal["draw", "undo", "rematch"]


@dataclass(frozen=True, slots=True)
class Player:
    name: str
    holders: tuple[str, ...]
    """The hashes of the secrets that hold this seat."""
    score: float = 0
    """From the earlier games of a series of rematches."""
    level: int | None = None
    """The computer's, if it plays this seat."""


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


@dataclass(frozen=True, slots=True)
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
    given: int = 0
    """How many plies were already played when the room was made."""
    turns: int = 0
    """How many moves were made in this room, undone ones included."""
    undos: int = 0
    ending: Outcome | None = None
    """An end that the board doesn't show, such as a resignation."""
    clock: Clock | None = None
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
        return self.clock.falls_at(self.turn) if self.clock and not self.computer_to_move else None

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
        return self.holders | {self.host} if self.host else self.holders

    def is_turn_of(self, seats: tuple[int, ...]) -> bool:
        return self.status == "playing" and self.turn in seats

    def seats_of(self, holder: str | None) -> tuple[int, ...]:
        return tuple(
            [seat for seat, player in enumerate(self.players) if player and holder in player.holders]
        )
