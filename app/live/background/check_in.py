"""Tells the database who is here for the lobby's sake: the makers of open rooms, and bots."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from app.live.channels import Channels
from app.live.inboxes import Desks
from app.live.rooms import Rooms
from app.rooms.room import Room
from app.store import lobby

BOTS_EVERY, BOTS_LAST = 10.0, 25.0


class CheckIn:
    def __init__(self, rooms: Rooms, channels: Channels, inboxes: Desks, patience: float) -> None:
        self._rooms, self._channels, self._desks = rooms, channels, inboxes
        self._renew_after = patience / 4
        self.every = min(1, patience / 4)
        self._visited: set[str] = set()
        self._noted_at: dict[str, float] = {}
        self._bots: Counter[tuple[str, int | None]] = Counter()
        self._noted_bots: dict[str, int | None] = {}
        self._bots_noted_at = 0.0

    def note_visit(self, room: Room, holder: str | None) -> None:
        if _is_open(room) and holder in room.members:
            self._visited.add(room.id)

    @contextmanager
    def online(self, bot: str, origin: int | None) -> Iterator[None]:
        self._bots[bot, origin] += 1
        try:
            yield
        finally:
            self._bots -= Counter([(bot, origin)])

    async def note_makers(self) -> None:
        """On any page of the site, since each one tells them when somebody sits down."""
        now, here, self._visited = self._rooms.now(), self._visited, set()
        for room, holders in self._channels.audiences(_is_open):
            if holders & room.members:
                here.add(room.id)
        here.update(
            room.id for inbox in self._desks.watched.values() for room in inbox.rooms.values() if _is_open(room)
        )
        self._noted_at = {
            room_id: at for room_id, at in self._noted_at.items() if now - at < self._renew_after
        }
        if due := list(here - self._noted_at.keys()):
            await self._rooms.store.write(lobby.note_attended, due, now)
            self._noted_at |= dict.fromkeys(due, now)

    async def note_bots(self) -> None:
        now, online = self._rooms.now(), dict(self._bots.keys())
        if online != self._noted_bots or (online and now - self._bots_noted_at > BOTS_EVERY):
            gone = list(self._noted_bots.keys() - online.keys())
            await self._rooms.store.write(lobby.note_bots, online, gone, now + BOTS_LAST)
            self._noted_bots, self._bots_noted_at = online, now


def _is_open(room: Room) -> bool:
    return room.visibility == "open" and room.status == "waiting"
