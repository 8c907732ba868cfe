"""Makes the computer's moves, by the same path as anybody's."""

import asyncio
import logging
import math
import random
from functools import partial

from app.computer.levels import SECONDS_A_MOVE
from app.live.background.tasks import Tasks
from app.live.rooms import Rooms
from app.live.workers import Workers
from app.refusals import Illegal, Malformed
from app.rooms import computer
from app.rooms.room import Room
from app.store import queries

log = logging.getLogger("pylos.computer")

LOOK_EVERY = 1.0
LOOKED_AT = 200
MAX_EXHIBITIONS = 100
"""Games that the computer plays against itself. Any more wait in the database."""
# So that the last move has landed before the reply takes off.
PAUSE = 0.6
# On PostgreSQL a game is left to the process that saw the last move, unless that seems to have gone.
TAKE_OVER_AFTER = 5.0


class Opponent:
    def __init__(self, rooms: Rooms, workers: Workers, tasks: Tasks, shared: bool) -> None:
        self._rooms, self._workers, self._tasks = rooms, workers, tasks
        self._patience = TAKE_OVER_AFTER if shared else 0
        self._awake = False
        # Games that the computer plays against itself take turns, so that they keep no person waiting.
        self._exhibitions = asyncio.Lock()
        self._exhibiting = 0
        self._thinking: set[str] = set()
        self._look_before = math.inf

    def notice(self, room: Room) -> None:
        if room.computer_to_move:
            self._start(room.id)
        elif room.computer_seats and not self._awake:
            # Starting a worker takes seconds, which pass unnoticed while the player makes the first move.
            self._awake = True
            self._tasks.start(self._wake(room))

    async def _wake(self, room: Room) -> None:
        await self._workers.choose_move(room.history.until(0), level=1, seconds=0)

    async def look_for_games(self) -> None:
        """Those that a restart, a crash or a full queue left waiting."""
        before = min(self._look_before, self._rooms.now() - self._patience)
        waiting = await self._rooms.store.read(queries.waiting_for_computer, before, LOOKED_AT)
        # On through the older ones next time, so that no heap of games hides another.
        self._look_before = waiting[-1][1] if len(waiting) == LOOKED_AT else math.inf
        for room_id, _ in waiting:
            self._start(room_id)

    def _start(self, room_id: str) -> None:
        if room_id not in self._thinking:
            self._thinking.add(room_id)
            self._tasks.start(self._play_on(room_id))

    async def _play_on(self, room_id: str) -> None:
        try:
            room = await self._rooms.get(room_id)
            if room.holders:
                while room.computer_to_move:
                    room = await self._move(room)
            elif self._exhibiting < MAX_EXHIBITIONS:
                await self._exhibit(room)
        finally:
            self._thinking.discard(room_id)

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
        assert player.level
        pace = min(1, left / 25)  # below 1 when it is short of time
        thinking = self._workers.choose_move(
            room.history,
            player.level,
            SECONDS_A_MOVE * pace,
            hurry=bool(room.clock),
            if_idle=not room.holders,
        )
        (move, seconds), _ = await asyncio.gather(thinking, asyncio.sleep(PAUSE * pace))
        play = partial(computer.play, thought_about=room, seconds=max(seconds, PAUSE * pace))
        try:
            return await self._rooms.change(room.id, partial(play, move=move))
        except (Illegal, Malformed) as refusal:
            log.error("room %s: the computer chose %a, which was refused (%s)", room.id, move, refusal.code)
            legal = room.game.legal_moves(room.history.position)
            return await self._rooms.change(room.id, partial(play, move=random.choice(legal)))
