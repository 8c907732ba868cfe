"""The events that a transaction emits, and the dispatcher that delivers them after its commit.

On PostgreSQL they also reach the other processes, through a NOTIFY in the same transaction.
"""

import json
import secrets
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple, TypeVar, cast, get_args

from sqlalchemy import Connection, bindparam, func, select

from app.rooms.room import Room
from app.store.database import is_shared
from app.store.rows import all_columns

CHANNEL = "pylos"
LISTENER = "pylos-listener"
PROCESS = secrets.token_hex(6)
# A payload must stay under 8,000 bytes.
_PAYLOAD_FULL_AT, _MAX_ROW = 5000, 2500
_NOTIFY = select(func.pg_notify(CHANNEL, bindparam("payload")))


class RoomChanged(NamedTuple):
    id: str
    version: int
    room: Room | None = None
    """It is `None` if the event came from another process, and the room has yet to be read."""
    is_ours: bool = False
    """Whether this process made the change."""
    row: dict[str, Any] | None = None
    """Another process sends a small room's columns along, which saves reading them after each move."""


class GameEnded(NamedTuple):
    id: str
    ply: int
    reason: str
    winner: int | None
    people: Sequence[str]
    is_ours: bool = False


class RoomDeleted(NamedTuple):
    id: str


class TournamentChanged(NamedTuple):
    id: str
    due_at: float | None = None


class PersonChanged(NamedTuple):
    """Something came into this person's inbox, or left it."""

    id: str


class DeviceChanged(NamedTuple):
    """The device now acts for another person, or for nobody."""

    hash: str


class BlocksChanged(NamedTuple):
    """Somebody was blocked or unblocked."""


class WordsChanged(NamedTuple):
    """The host has allowed a word, or reset a name."""


class NotificationQueued(NamedTuple):
    due_at: float


class PresenceChanged(NamedTuple):
    """Who is connected to one room through one process."""

    process: str
    id: str
    seats: Sequence[int] = ()
    spectators: int = 0
    looking: Sequence[int] = ()
    """The seats that have the room in a visible tab."""


class PlayerSeen(NamedTuple):
    """A player without a socket has read their room."""

    process: str
    id: str
    seats: Sequence[int]


class ProcessChanged(NamedTuple):
    process: str
    state: str
    """`listening` asks the others to report who is present. The other states are `alive` and `stopped`."""


class EventsMissed(NamedTuple):
    """This process could not hear the others for a while."""


Event = (
    RoomChanged
    | GameEnded
    | RoomDeleted
    | TournamentChanged
    | PersonChanged
    | DeviceChanged
    | BlocksChanged
    | WordsChanged
    | NotificationQueued
    | PresenceChanged
    | PlayerSeen
    | ProcessChanged
    | EventsMissed
)
E = TypeVar("E", bound=Event)
_BY_NAME = {kind.__name__: kind for kind in get_args(Event)}


class Dispatcher:
    def __init__(self) -> None:
        self._handlers = defaultdict[type, list[Callable[[Any], object]]](list)

    def on(self, kind: type[E], handler: Callable[[E], object]) -> None:
        """Handlers run on the event loop, in the order in which they were added, and must not wait."""
        self._handlers[kind].append(handler)

    def deliver(self, *events: Event) -> None:
        for event in events:
            for handler in self._handlers[type(event)]:
                handler(event)


def emit(connection: Connection, events: Iterable[Event]) -> None:
    """Add events to the transaction. They are delivered only if it commits."""
    connection.info.setdefault("events", []).extend(events)


def take_emitted(connection: Connection) -> list[Event]:
    return cast(list[Event], connection.info.pop("events", []))


def notify_others(connection: Connection, events: list[Event]) -> None:
    if not is_shared(connection.engine):
        return
    payload = ""
    for number, event in enumerate(events, 1):
        payload += f",{_as_json(event)}"
        if len(payload) > _PAYLOAD_FULL_AT or number == len(events):
            connection.execute(_NOTIFY, {"payload": f"{PROCESS}[{payload[1:]}]"})
            payload = ""


def _as_json(event: Event) -> str:
    name = type(event).__name__
    if isinstance(event, RoomChanged):
        text = json.dumps(
            [name, event.id, event.version, None, False, event.room and all_columns(event.room)]
        )
        return text if len(text) <= _MAX_ROW else json.dumps([name, event.id, event.version])
    return json.dumps([name, *(event._replace(is_ours=False) if isinstance(event, GameEnded) else event)])


def from_payload(payload: str) -> list[Event]:
    """Decode another process's events. Our own were delivered at their commit, and are left out."""
    if payload.startswith(PROCESS):
        return []
    return [_BY_NAME[name](*fields) for name, *fields in json.loads(payload[len(PROCESS) :])]


def others_are_serving(connection: Connection) -> bool:
    """Ask this before listening, or this process would count too."""
    listeners = (
        "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() "
        f"AND application_name = '{LISTENER}'"
    )
    return is_shared(connection.engine) and connection.exec_driver_sql(listeners).first() is not None
