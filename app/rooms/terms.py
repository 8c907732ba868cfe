"""What a room allows. It is settled when the room is made, so no policy asks what kind of room it is."""

from dataclasses import dataclass
from typing import Literal

from app.refusals import Conflict
from pylos.text import Text

Action = Literal["undo", "abort", "rematch", "pass", "help"]
"""`pass` carries a seat to another device, and `help` is the computer's judgement on any page."""
Chat = Literal["off", "phrases", "on"]


@dataclass(frozen=True, slots=True)
class Invited:
    person: str
    name: str
    bot: bool = False


@dataclass(frozen=True, slots=True)
class TournamentRef:
    """The tournament that a game's page links to and that its result goes to."""

    id: str
    name: str
    round: int | None
    """It is `None` in an arena."""


@dataclass(frozen=True, slots=True)
class Terms:
    rated: bool = False
    first_move: float | None = None
    """The seconds that each seat has for its first move."""
    invited: Invited | None = None
    """In a challenge, the only person who may take the free seat."""
    forbids: tuple[Action, ...] = ()
    forfeits: bool = False
    """Whether a missed first move loses the game. Otherwise the game is called off."""
    chat: Chat = "on"
    public_chat: bool = True
    """Whether spectators have a chat of their own."""
    public_names: bool = True
    """Whether names lead to profiles, and the game makes its players rivals who may challenge each other."""
    tournament: TournamentRef | None = None
    one_device: bool = False
    """Whether several people share one device, and so have nobody to make offers to."""
    near_seat: int = 0
    """On one device, the seat that is drawn below the board. It follows its player through rematches."""
    strangers: bool = False
    """Whether the players met through "Play now" or the lobby, or never met before this challenge."""
    imported: bool = False

    def allows(self, action: Action) -> bool:
        return action not in self.forbids and not (action == "undo" and self.rated)


ON_ONE_DEVICE = Terms(chat="off", one_device=True)


def for_a_tournament(tournament: TournamentRef, rated: bool, first_move: float | None, chat: Chat) -> Terms:
    return Terms(
        rated,
        first_move,
        forbids=("undo", "abort", "rematch", "pass", "help"),
        forfeits=True,
        chat=chat,
        public_chat=False,
        public_names=False,
        tournament=tournament,
    )


_NO_OFFERS = Text("A tournament game has no undo and no rematch.")
_WHY_FORBIDDEN = {
    "undo": _NO_OFFERS,
    "rematch": _NO_OFFERS,
    "abort": Text("A tournament game can't be aborted."),
    "pass": Text("In a tournament, the host gives a place to another device."),
}


def why_forbidden(terms: Terms, action: str) -> Conflict | None:
    return Conflict("in_a_tournament", _WHY_FORBIDDEN[action]) if action in terms.forbids else None
