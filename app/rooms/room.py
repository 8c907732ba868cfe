from dataclasses import dataclass
from typing import Literal

from app.rules.game import Game, Outcome
from app.rules.history import History

Status = Literal["waiting", "playing", "finished"]
Visibility = Literal["open", "listed", "unlisted"]


@dataclass(frozen=True, slots=True)
class Player:
    name: str
    holders: tuple[str, ...]
    """The hashes of the secrets that hold this seat."""


@dataclass(frozen=True, slots=True)
class Room:
    id: str
    history: History
    players: tuple[Player | None, ...]
    visibility: Visibility
    created_at: float
    active_at: float
    """When the room was made, began play or saw a move, whichever came last."""
    version: int = 1
    given: int = 0
    """How many plies were already played when the room was made."""
    undos: int = 0
    ending: Outcome | None = None
    """An end that the board doesn't show, such as a resignation."""

    @property
    def game(self) -> Game:
        return self.history.game

    @property
    def ply(self) -> int:
        return len(self.history.moves)

    @property
    def turn(self) -> int:
        return self.history.position.turn

    @property
    def result(self) -> Outcome | None:
        return self.ending or self.history.outcome

    @property
    def status(self) -> Status:
        if self.result:
            return "finished"
        return "playing" if all(self.players) else "waiting"

    @property
    def empty_seats(self) -> list[int]:
        return [seat for seat, player in enumerate(self.players) if player is None]

    @property
    def members(self) -> set[str]:
        return {holder for player in self.players if player for holder in player.holders}

    def seats_of(self, holder: str | None) -> tuple[int, ...]:
        return tuple(
            [seat for seat, player in enumerate(self.players) if player and holder in player.holders]
        )
