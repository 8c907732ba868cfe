"""What lies on each person's desk: their games that are on, their challenges, and the ends they missed."""

import asyncio
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from operator import attrgetter

from app.live.rooms import Rooms
from app.live.topics import Topic, Topics, Watcher
from app.rooms.chat import heard_by
from app.rooms.offers import open_offer
from app.rooms.room import Room
from app.store import inboxes

# Changes that come together, as at a game's end, are read and written together.
GATHER = 0.05
AT_ONCE = 16


class Inbox:
    def __init__(self, person: str) -> None:
        self.person, self.topic = person, Topic("desk", person)
        self.rooms: dict[str, Room] = {}
        self.unseen: set[str] = set()
        """The rooms whose end the person has not seen."""
        self.read_to: dict[str, int] = {}
        """In each room, the last line of chat that the person has had before them."""
        self.wooden: tuple[str, int] | None = None
        """A tournament, and its match that waits for the person on a wooden board."""
        self.is_read = False

    @property
    def games(self) -> list[Room]:
        """Those that are waiting or on."""
        return [room for room in self.rooms.values() if not room.result and not self.is_challenged(room)]

    @property
    def challenges(self) -> list[Room]:
        return [room for room in self.rooms.values() if self.is_challenged(room)]

    def unread(self, room: Room) -> int:
        if room.chat_count <= (read_to := self.read_to.get(room.id, room.chat_count)) or not (
            seats := room.seats_of(self.person)
        ):
            return 0
        return sum(
            line.number > read_to and line.seat not in seats for line in heard_by(room, seats) if line.at
        )

    def is_challenged(self, room: Room) -> bool:
        return room.invited is not None and room.invited.person == self.person

    def owes_an_answer(self, room: Room) -> bool:
        if not (offer := open_offer(room)):
            return False
        seats = room.seats_of(self.person)
        return bool(seats) and not set(seats) & set(offer.agreed)


class Desks:
    """A desk that is being watched is kept in memory, where a move changes it without a read."""

    def __init__(self, rooms: Rooms, topics: Topics) -> None:
        self._rooms, self._topics = rooms, topics
        self.watched: dict[str, Inbox] = {}
        self._showing: dict[str, set[Inbox]] = {}
        self._stale: set[str] = set()
        self._seen: set[tuple[str, str]] = set()
        self._read_to: dict[tuple[str, str], int] = {}
        self._due = asyncio.Event()

    async def read(self, person: str) -> Inbox:
        return (await self._read([person]))[0]

    async def of_rows(self, person: str, rows: inboxes.Rows) -> Inbox:
        inbox = Inbox(person)
        inbox.wooden = next(((own, match) for own, match, news, _ in rows if news == inboxes.WOODEN), None)
        rooms = await self._rooms.get_many(
            {own: version for own, version, news, _ in rows if news != inboxes.WOODEN}
        )
        inbox.rooms = {room.id: room for room in rooms}
        inbox.unseen = {room_id for room_id, _, news, _ in rows if news == "ended"}
        inbox.read_to = {room_id: line for room_id, _, _, line in rows}
        return inbox

    @contextmanager
    def watching(self, watcher: Watcher, person: str) -> Iterator[Inbox]:
        """`fill` must follow."""
        inbox = self.watched.setdefault(person, Inbox(person))
        try:
            with self._topics.watching(watcher, inbox.topic):
                yield inbox
        finally:
            if inbox.topic not in self._topics:
                self._lay_out(self.watched.pop(person), Inbox(person))

    async def fill(self, inbox: Inbox) -> None:
        if not inbox.is_read:
            fresh = await self.read(inbox.person)
            # A change meanwhile has it read again, and that reading is the newer.
            if not inbox.is_read:
                self._lay_out(inbox, fresh)

    def shows(self, room_id: str) -> bool:
        return room_id in self._showing

    def notice(self, room: Room) -> None:
        for inbox in self._showing.get(room.id, ()):
            if room.version > inbox.rooms[room.id].version:
                if room.result and not inbox.rooms[room.id].result and not room.never_accepted(inbox.person):
                    inbox.unseen.add(room.id)
                if room.result and len(inbox.rooms) >= inboxes.MOST["on"]:  # another may now fit
                    self.reread([inbox.person])
                inbox.rooms[room.id] = room
                self._topics.wake(inbox.topic)

    def reread(self, people: Iterable[str]) -> None:
        if stale := self.watched.keys() & people:
            self._stale |= stale
            self._due.set()

    def reread_around(self, room_id: str) -> None:
        self.reread([inbox.person for inbox in self._showing.get(room_id, ())])

    def note_seen(self, inbox: Inbox, room: Room) -> None:
        if room.id in inbox.unseen and room.result:
            inbox.unseen.remove(room.id)
            self._seen.add((inbox.person, room.id))
            self._topics.wake(inbox.topic)
            self._due.set()

    def note_read(self, inbox: Inbox, room: Room) -> None:
        if inbox.unread(room):
            inbox.read_to[room.id] = self._read_to[inbox.person, room.id] = room.chat_count
            self._topics.wake(inbox.topic)
            self._due.set()

    async def keep_up(self) -> None:
        await self._due.wait()
        await asyncio.sleep(GATHER)
        self._due.clear()
        seen, stale, self._seen, self._stale = self._seen, self._stale, set(), set()
        read_to, self._read_to = self._read_to, {}
        try:
            if read_to:
                await self._rooms.store.write(inboxes.note_read, read_to, known_here=True)
            if seen:
                await self._rooms.store.write(inboxes.note_seen, sorted(seen), known_here=True)
                seen = set()
            people = list(self.watched.keys() & stale)
            for start in range(0, len(people), AT_ONCE):
                for fresh in await self._read(people[start : start + AT_ONCE]):
                    if inbox := self.watched.get(fresh.person):
                        self._lay_out(inbox, fresh)
        except Exception:
            self._seen |= seen
            self._read_to = read_to | self._read_to
            self.reread(stale)
            raise

    async def _read(self, people: Iterable[str]) -> list[Inbox]:
        found = await self._rooms.store.read(inboxes.read, people) if people else {}
        return [await self.of_rows(person, rows) for person, rows in found.items()]

    def _lay_out(self, inbox: Inbox, fresh: Inbox) -> None:
        for room_id in inbox.rooms:
            self._showing[room_id].discard(inbox)
            if not self._showing[room_id]:
                del self._showing[room_id]
        inbox.rooms = {
            room_id: max(room, inbox.rooms.get(room_id, room), key=attrgetter("version"))
            for room_id, room in fresh.rooms.items()
        }
        inbox.unseen = {room_id for room_id in fresh.unseen if (inbox.person, room_id) not in self._seen}
        inbox.read_to = {own: max(line, inbox.read_to.get(own, 0)) for own, line in fresh.read_to.items()}
        inbox.wooden, inbox.is_read = fresh.wooden, True
        for room_id in inbox.rooms:
            self._showing.setdefault(room_id, set()).add(inbox)
        if not all(map(self._rooms.is_current, inbox.rooms.values())):
            self.reread([inbox.person])
        self._topics.wake(inbox.topic)
