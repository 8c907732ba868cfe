"""Makes the computer's moves, by the same path as anybody's."""

import asyncio
import logging
import math
import random
from functools import partial

from app.live.room_feeds import RoomFeeds
from app.live.rooms import Rooms
from app.live.tasks import Tasks
from app.live.workers import Workers
from app.rooms import computer
from app.rooms.room import Room
from app.store import queries
from app.store.database import is_shared
from app.store.events import RoomChanged
from app.store.store import Store
from pylos.computer.levels import SECONDS_A_MOVE, Opponent
from pylos.refusals import Illegal, Malformed

log = logging.getLogger("pylos.computer")

LOOKED_AT = 200
MAX_EXHIBITIONS = 100
"""An exhibition is a game of the computer against itself. Any more wait in the database."""
# The computer waits this long, so that the last move's animation ends before its reply begins.
PAUSE = 0.6
# On PostgreSQL a game is left to the process that stored the last move, unless that seems to have gone.
TAKE_OVER_AFTER = 5.0
# Idle workers end after this long. They wait longer for somebody who has a game open, and may be thinking.
IDLE, IDLE_IN_A_GAME = 60.0, 600.0


class ComputerPlayer:
    def __init__(self, store: Store, tasks: Tasks, rooms: Rooms, feeds: RoomFeeds, workers: Workers) -> None:
        self._store, self._tasks, self._rooms, self._workers = store, tasks, rooms, workers
        # Exhibitions move one at a time, so that they keep no person waiting.
        self._exhibitions, self._exhibiting = asyncio.Lock(), 0
        self._look_before = math.inf
        self._feeds = feeds
        tasks.repeat(self.end_idle_workers, IDLE / 6)
        store.events.on(RoomChanged, self._room_changed)

    async def end_idle_workers(self) -> None:
        rooms = (feed.latest for feed in self._feeds.watched.values())
        is_played = any(room and room.computer_seats and room.is_on for room in rooms)
        self._workers.end_if_idle_for(IDLE_IN_A_GAME if is_played else IDLE)

    async def resume_games(self) -> None:
        """Take up the games that a restart, a crash or a full queue left waiting."""
        wait = TAKE_OVER_AFTER if is_shared(self._store.engine) else 0
        before = min(self._look_before, self._store.now() - wait)
        waiting = await self._store.read(queries.waiting_for_computer, before, LOOKED_AT)
        # The next look goes on through the older ones, so that no heap of games hides another.
        self._look_before = waiting[-1][1] if len(waiting) == LOOKED_AT else math.inf
        for room_id, _ in waiting:
            self._tasks.start(self._play(room_id), key=("computer", room_id))

    def _room_changed(self, event: RoomChanged) -> None:
        if not (event.is_ours and (room := event.room)):
            return
        if room.computer_to_move:
            self._tasks.start(self._play(room.id), key=("computer", room.id))
        elif room.computer_seats and room.is_on and not self._workers.is_running:
            # Starting a worker takes seconds, which pass unnoticed while the player makes the first move.
            self._tasks.start(
                self._workers.choose_move(room.history.until(0), Opponent(1), seconds=0), key="warming"
            )

    async def _play(self, room_id: str) -> None:
        room = await self._rooms.get(room_id)
        if room.holders:
            while room.computer_to_move:
                room = await self._move(room)
        elif self._exhibiting < MAX_EXHIBITIONS:
            await self._exhibit(room)

    async def _exhibit(self, room: Room) -> None:
        self._exhibiting += 1
        try:
            while room.computer_to_move:
                async with self._exhibitions:
                    room = await self._move(room)
        finally:
            self._exhibiting -= 1

    async def _move(self, room: Room) -> Room:
        player, left = room.players[room.turn], room.clock.left[room.turn] if room.clock else math.inf
        assert player
        assert player.computer
        pace = min(1, left / 25)  # It is below 1 when the computer is short of time.
        thinking = self._workers.choose_move(
            room.history,
            player.computer,
            SECONDS_A_MOVE * pace,
            bool(room.clock),
            not room.holders,
            room.origin,
        )
        (move, seconds), _ = await asyncio.gather(thinking, asyncio.sleep(PAUSE * pace))
        play = partial(computer.play, thought_about=room, seconds=max(seconds, PAUSE * pace))
        try:
            return await self._rooms.change(room.id, partial(play, move=move))
        except (Illegal, Malformed) as refusal:
            log.error("room %s: the computer chose %a, which was refused (%s)", room.id, move, refusal.code)
            legal = room.game.legal_moves(room.history.position)
            return await self._rooms.change(room.id, partial(play, move=random.choice(legal)))
