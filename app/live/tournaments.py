"""The path of a change to a tournament: one at a time, in a transaction that holds its lock."""

import logging
import time
from contextlib import suppress
from functools import partial

from sqlalchemy import Connection

from app.fairness import FairSemaphore, run_in_thread, current_client
from app.live.rooms import Rooms
from app.refusals import NotFound, Refusal
from app.rooms.room import Room
from app.rooms.tokens import is_room_id
from app.store import queries as room_queries
from app.store.tournaments import changes, queries, rows
from app.store.tournaments.changes import Changed, Command
from app.tournaments import rounds
from app.tournaments.tournament import Tournament, no_such_tournament

log = logging.getLogger("pylos.tournaments")

DUE_EVERY = 0.4


class Tournaments:
    def __init__(self, rooms: Rooms) -> None:
        self._rooms = rooms
        # So that a move shares its commit with at most one.
        self._turns = FairSemaphore(1)

    async def get(self, tournament_id: str) -> Tournament:
        found = await self._rooms.store.read(rows.fetch, tournament_id) if is_room_id(tournament_id) else None
        if not found:
            raise no_such_tournament()
        return found

    async def open(self, tournament: Tournament) -> Tournament:
        made = await self._rooms.store.write(changes.make, tournament)
        log.info("tournament %s made: %s", made.id, made.conditions.format)
        return made

    async def rooms(self, tournament: Tournament, numbers: list[int]) -> dict[str, Room]:
        """Of those matches."""
        ids = [room for number in numbers if (room := tournament.matches[number].room)]
        versions = await self._rooms.store.read(room_queries.versions, ids) if ids else {}
        return {room.id: room for room in await self._rooms.get_many(versions)}

    async def change(
        self, tournament_id: str, command: Command, known: dict[str, Room] | None = None
    ) -> Tournament:
        """A command that may change every room should come with them `known`."""
        rooms, budget, seconds = self._rooms, current_client.get().budget, 0.0

        refusal: Refusal | None = None

        def tried(tournament: Tournament, now: float) -> Tournament:
            """Raised in the transaction, a refusal would make all that shares it start again."""
            nonlocal refusal
            refusal = None
            try:
                return command(tournament, now)
            except Refusal as refused:
                refusal = refused
                return tournament

        def measured(connection: Connection, now: float) -> Changed:
            nonlocal seconds
            started = time.thread_time()
            try:
                return changes.change(connection, tournament_id, tried, now, known or {})
            finally:
                seconds += time.thread_time() - started

        if not is_room_id(tournament_id):
            raise no_such_tournament()
        async with self._turns.acquire():
            if rooms.time.in_doubt:
                await rooms.time.pulse()
            try:
                changed = await rooms.store.write(measured, rooms.now())
            finally:
                if budget:
                    budget.charge(seconds)
        if refusal:
            raise refusal
        rooms.adopt(changed.rooms)
        return changed.tournament

    async def pair(self, tournament: Tournament, command: Command) -> Tournament:
        """The command may pair a round. That is done beforehand, and again only if it has gone stale."""
        paired = await run_in_thread(partial(command, tournament, self._rooms.now()))
        return await self.change(
            tournament.id, lambda found, now: paired if found is tournament else command(found, now)
        )

    async def end_games(self, tournament: Tournament, round_number: int | None = None) -> Tournament:
        """Those of one round; or all, and the tournament with them."""
        known = await self.rooms(tournament, tournament.running)

        def end(tournament: Tournament, now: float) -> Tournament:
            if round_number is None:
                return rounds.finish(tournament, now, known)
            return rounds.end_round(tournament, now, round_number, known)

        return await self.change(tournament.id, end, known)

    async def delete(self, tournament_id: str) -> None:
        await self._rooms.store.write(changes.begin_deleting, tournament_id)
        log.info("tournament %s is being deleted", tournament_id)
        await self._delete_rooms(tournament_id)

    async def _delete_rooms(self, tournament_id: str) -> None:
        while True:
            async with self._turns.acquire():
                if not await self._rooms.store.write(changes.go_on_deleting, tournament_id):
                    return

    async def do_what_is_due(self) -> None:
        for tournament_id in await self._rooms.store.read(queries.due, self._rooms.now()):
            with suppress(NotFound):
                await self.pair(await self.get(tournament_id), rounds.run_due)

    async def resume_deleting(self) -> None:
        for tournament_id in await self._rooms.store.read(queries.half_deleted):
            await self._delete_rooms(tournament_id)

    async def sweep(self, unplayed_since: float, abandoned_since: float) -> None:
        """One that never began is deleted, and one that nobody came back to is finished."""
        read = self._rooms.store.read
        for tournament_id in await read(queries.idle, "waiting", unplayed_since):
            with suppress(NotFound):
                await self.delete(tournament_id)
        for tournament_id in await read(queries.idle, "playing", abandoned_since):
            with suppress(NotFound):
                tournament = await self.get(tournament_id)
                rooms = await self.rooms(tournament, tournament.running)
                if all(room.active_at < abandoned_since for room in rooms.values()):
                    await self.end_games(tournament)
