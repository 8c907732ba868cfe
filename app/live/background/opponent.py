"""Makes the computer's moves, by the same path as anybody's."""

import asyncio
from contextlib import nullcontext
from functools import partial

from app.computer.levels import SECONDS_A_MOVE
from app.live.background.chores import Chores
from app.live.hall import Hall
from app.live.workers import Workers
from app.rooms import computer
from app.rooms.room import Room
from app.store import queries

LOOK_EVERY = 1.0
MAX_GAMES_WAITING = 1000
# So that the last move has landed before the reply takes off.
PAUSE = 0.6
# On PostgreSQL a game is left to the process that saw the last move, unless that seems to have gone.
TAKE_OVER_AFTER = 5.0


class Opponent:
    def __init__(self, hall: Hall, workers: Workers, chores: Chores, shared: bool) -> None:
        self._hall, self._workers, self._chores = hall, workers, chores
        self._patience = TAKE_OVER_AFTER if shared else 0
        self._awake = False
        # Games that the computer plays against itself take turns, so that they keep no person waiting.
        self._exhibitions = asyncio.Lock()
        self._thinking: set[str] = set()

    def notice(self, room: Room) -> None:
        if room.computer_to_move:
            self._start(room.id)
        elif room.computer_seats and not self._awake:
            # Starting a worker takes seconds, which pass unnoticed while the player makes the first move.
            self._awake = True
            self._chores.start(self._wake(room))

    async def _wake(self, room: Room) -> None:
        await self._workers.choose_move(room.history.until(0), level=1, seconds=0)

    async def look_for_games(self) -> None:
        """Those that a restart, a crash or a full queue left waiting."""
        since = self._hall.now() - self._patience
        for room_id in await self._hall.store.read(queries.waiting_for_computer, since, MAX_GAMES_WAITING):
            self._start(room_id)

    def _start(self, room_id: str) -> None:
        if room_id not in self._thinking and len(self._thinking) < MAX_GAMES_WAITING:
            self._thinking.add(room_id)
            self._chores.start(self._play_on(room_id))

    async def _play_on(self, room_id: str) -> None:
        try:
            room = await self._hall.room(room_id)
            while room.computer_to_move:
                player, pace = room.players[room.turn], self._pace(room)
                assert player
                assert player.level
                async with nullcontext() if room.holders else self._exhibitions:
                    thinking = self._workers.choose_move(room.history, player.level, SECONDS_A_MOVE * pace)
                    move, _ = await asyncio.gather(thinking, asyncio.sleep(PAUSE * pace))
                room = await self._hall.change(room_id, partial(computer.play, move=move, thought_about=room))
        finally:
            self._thinking.discard(room_id)

    def _pace(self, room: Room) -> float:
        """Below 1 when it is short of time."""
        return min(1, room.clock.left_at(self._hall.now(), room.turn)[room.turn] / 25) if room.clock else 1
