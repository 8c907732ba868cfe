"""Chooses the game that the TV shows, and replays a recent one while none is on."""

import asyncio
from collections import deque
from contextlib import suppress
from typing import NamedTuple

from app.live.rooms import Rooms
from app.refusals import Damaged, NotFound
from app.rooms.clock import DAY
from app.rooms.listing import is_live
from app.rooms.offers import open_offer
from app.rooms.room import Room
from app.store import lobby
from app.store.events import GameEnded
from app.store.store import Store

CANDIDATES, REPLAYS = 40, 5
REPLAY_PLIES, RECENT_FOR = range(2, 201), 7 * DAY
# In seconds. A result stays longer while a rematch is on offer.
RESULT_STAYS, OFFER_STAYS, REPLAY_STEP, UNWATCHED_AFTER, LOOK_EVERY = 6, 20, 2, 5, 10


class Showing(NamedTuple):
    room: Room | None = None
    ply: int | None = None
    """How far a replay has come. It is `None` for a live game."""

    def shows(self, room_id: str) -> bool:
        return self.room is not None and self.room.id == room_id


def _kind(room: Room) -> tuple[bool, ...]:
    """A game of a better kind takes the TV from one that is still on."""
    people = room.is_between_people and not any(player and player.bot for player in room.players)
    return not room.is_slow, people, room.is_between_people, room.all_have_moved


def _merit(room: Room) -> tuple[object, ...]:
    ratings = sum(player.rating.value for player in room.players if player and player.rating)
    return _kind(room), ratings, room.ply


def _merit_as_a_replay(room: Room) -> tuple[object, ...]:
    return room.history.is_built, _kind(room)[1:]


class Tv:
    def __init__(self, store: Store, rooms: Rooms) -> None:
        self._store, self._rooms = store, rooms
        self._choosing = asyncio.Lock()
        self._showing = Showing()
        self._asked_at = self._playing_at = self._replay_began = 0.0
        self._replayed = deque[str](maxlen=REPLAYS)
        self._found_none_at = 0.0
        store.events.on(GameEnded, self._look_again)

    def _look_again(self, _: GameEnded) -> None:
        self._found_none_at = 0

    async def choose(self, live: list[Room]) -> Showing:
        """`live` is the lobby's list. A game stays on until it ends, unless nobody has been watching."""
        async with self._choosing:
            now = self._store.now()
            is_watched, self._asked_at = now - self._asked_at < UNWATCHED_AFTER, now
            current = await self._current() if is_watched else None
            if current and self._showing.ply is None and self._stays(current, live, now):
                self._showing = Showing(current)
            elif live:
                self._showing, self._playing_at = Showing(await self._best(live, now)), now
            else:
                self._showing = await self._replay(
                    None if self._showing.ply is None else current, now, is_watched
                )
            return self._showing

    async def _current(self) -> Room | None:
        with suppress(NotFound, Damaged):
            if self._showing.room:
                room = await self._rooms.get(self._showing.room.id)
                room = await self._rooms.latest(room) if self._showing.ply is None else room
                return room if room.is_listed else None
        return None

    def _stays(self, room: Room, live: list[Room], now: float) -> bool:
        if room.result:
            return now - self._playing_at < (OFFER_STAYS if open_offer(room) else RESULT_STAYS)
        self._playing_at = now
        kind = (*_kind(room)[:-1], room.all_have_moved or bool(room.previous_id))
        return is_live(room, now) and not any(_kind(other) > kind for other in live)

    async def _best(self, live: list[Room], now: float) -> Room:
        listed = await self._store.read(lobby.live, CANDIDATES, CANDIDATES, now)
        more = await self._rooms.get_many({each.id: each.version for each in listed})
        return max((*live, *more), key=_merit)

    async def _replay(self, room: Room | None, now: float, is_watched: bool) -> Showing:
        if not room or now - self._replay_began > REPLAY_STEP * room.ply + RESULT_STAYS:
            if not (room := await self._next_replay()):
                return Showing()
            # Somebody who has just come joins it under way, since an empty board shows nothing of the game.
            self._replay_began = now - (0 if is_watched else REPLAY_STEP * (room.ply // 3))
        return Showing(room, min(room.ply, max(0, int((now - self._replay_began) / REPLAY_STEP))))

    async def _next_replay(self) -> Room | None:
        """The best few take turns, and the one that was shown longest ago is next."""
        if (now := self._store.now()) - self._found_none_at < LOOK_EVERY:
            return None
        self._found_none_at = now  # It is set first, so that a game which ends during the read clears it.
        listed = await self._store.read(lobby.finished, CANDIDATES // 2, REPLAY_PLIES, now - RECENT_FOR)
        recent = await self._rooms.get_many(listed)
        good = sorted((each for each in recent if each.is_listed), key=_merit_as_a_replay, reverse=True)[
            :REPLAYS
        ]
        good = [room for room in good if room.history.is_built == good[0].history.is_built]
        order = {room_id: place for place, room_id in enumerate(self._replayed)}
        if room := min(good, key=lambda each: order.get(each.id, -1), default=None):
            self._replayed.append(room.id)
            self._found_none_at = 0
        return room
