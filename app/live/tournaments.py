"""Reading and changing tournaments. Each change is one transaction that holds the tournament's lock."""

import logging
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from app import access
from app.fairness import FairSemaphore, run_in_thread
from app.live.followups import Followups
from app.live.games import unknown_command
from app.live.rooms import Rooms
from app.people.codes import letters_of, new_short_code
from app.people.person import Person
from app.refusals import NotFound
from app.rooms.room import Room
from app.rooms.tokens import hash_secret, is_room_id, new_room_id
from app.store.followups import Kind
from app.store.queries import versions
from app.store.store import Store
from app.store.tournaments import changes, queries, rows
from app.tournaments import entries, rounds
from app.tournaments.commands import Policy, command_for
from app.tournaments.conditions import validated
from app.tournaments.tournament import Conditions, Tournament, check_host, no_such_tournament
from pylos.refusals import Refusal
from pylos.typed import clean_name

log = logging.getLogger("pylos.tournaments")


class Tournaments:
    def __init__(
        self, store: Store, rooms: Rooms, followups: Followups, with_arrival: Callable[[Room], Room]
    ) -> None:
        self._store, self._rooms, self._with_arrival = store, rooms, with_arrival
        self._followups = followups
        # Changes run one at a time, so that a move shares its commit with at most one.
        self._changing = FairSemaphore(1)

    async def get(self, tournament_id: str) -> Tournament:
        found = await self._store.read(rows.fetch, tournament_id) if is_room_id(tournament_id) else None
        if not found:
            raise no_such_tournament()
        return found

    async def hosted_by(self, tournament_id: str, person: Person) -> Tournament:
        check_host(tournament := await self.get(tournament_id), person.id)
        return tournament

    async def rooms(self, tournament: Tournament, matches: list[int]) -> dict[str, Room]:
        ids = [room for number in matches if (room := tournament.matches[number].room)]
        stored = await self._store.read(versions, ids) if ids else {}
        return {room.id: room for room in await self._rooms.get_many(stored)}

    async def open(
        self,
        host: Person,
        name: str,
        conditions: Conditions,
        between_rounds: float | None,
        date: str,
        again: Tournament | None = None,
        reuse: bool = False,
    ) -> Tournament:
        """`again` gives its players. With `reuse`, a second tap leads to the tournament of the first."""
        tournament = Tournament(
            new_room_id(),
            clean_name(name),
            host.id,
            validated(conditions),
            self._store.now(),
            date=date,
            code=new_short_code(),
        )
        tournament = rounds.set_auto_start(tournament, between_rounds)
        if again:
            made = await self._store.write(changes.make_again, tournament, again.id, reuse)
        else:
            made = await self._store.write(changes.make, tournament)
        log.info("tournament %s made: %s", made.id, made.conditions.format)
        return made

    async def run(self, tournament_id: str, viewer: access.Viewer, *words: object) -> Tournament:
        """Carry out a command from the table in `app/tournaments/commands.py`."""
        person = viewer.person
        assert person
        match words:
            case ["join" | "join-as", str(name)]:
                access.check_name(viewer, name)
        known: dict[str, Room] = {}
        with_arrivals: dict[str, Room] = {}
        if not (command := command_for(words, person, with_arrivals, partial(access.is_suspect, viewer))):
            raise unknown_command(" ".join(map(str, words)))
        if command.by_host:
            tournament = await self.hosted_by(tournament_id, person)
            if command.pairs:
                return await self._pair(tournament, command.policy)
            if command.changes_every_room:
                known.update(await self.rooms(tournament, tournament.running))
                with_arrivals.update({room.id: self._with_arrival(room) for room in known.values()})
        return await self.change(tournament_id, command.policy, known)

    async def offer_place(self, tournament_id: str, host: Person, number: int) -> str:
        """Return the code by which another device takes over that entrant's place."""
        tournament, code = await self.hosted_by(tournament_id, host), new_short_code()
        await self.change(tournament.id, partial(entries.offer_place, number=number, code=hash_secret(code)))
        return code

    async def take_place(self, tournament_id: str, person: Person, code: str) -> Tournament:
        take = partial(entries.take_place, person=person, code=hash_secret(letters_of(code)))
        return await self.change(tournament_id, take)

    async def change(
        self, tournament_id: str, policy: Policy, known: dict[str, Room] | None = None
    ) -> Tournament:
        """`known` has the rooms that the policy may change, so that the transaction need not replay them."""
        refusals: list[Refusal] = []

        def tried(tournament: Tournament, now: float) -> Tournament:
            # Raised inside the transaction, a refusal would make every write that shares it start again.
            refusals.clear()
            try:
                return policy(tournament, now)
            except Refusal as refusal:
                refusals.append(refusal)
                return tournament

        if not is_room_id(tournament_id):
            raise no_such_tournament()
        async with self._changing.acquire():
            now = await self._store.time.checked_now()
            changed = await self._store.write(changes.change, tournament_id, tried, now, known or {})
        if refusals:
            raise refusals[0]
        return changed

    async def delete(self, tournament_id: str) -> None:
        await self._store.write(changes.begin_deleting, tournament_id if is_room_id(tournament_id) else "")
        log.info("tournament %s is being deleted", tournament_id)
        await self._followups.finish(Kind.DELETE_TOURNAMENT, tournament_id)

    async def run_due(self) -> None:
        for tournament_id in await self._store.read(queries.due, self._store.now()):
            with suppress(NotFound):
                await self._pair(await self.get(tournament_id), rounds.run_due)

    async def sweep(self, unplayed_since: float, abandoned_since: float) -> None:
        """Delete the tournaments that never began, and finish those that nobody came back to."""
        for tournament_id in await self._store.read(queries.idle, "waiting", unplayed_since):
            with suppress(NotFound):
                await self.delete(tournament_id)
        for tournament_id in await self._store.read(queries.idle, "playing", abandoned_since):
            with suppress(NotFound):
                tournament = await self.get(tournament_id)
                rooms = await self.rooms(tournament, tournament.running)
                if all(room.active_at < abandoned_since for room in rooms.values()):
                    await self.change(tournament_id, partial(rounds.finish, rooms=rooms), rooms)

    async def _pair(self, tournament: Tournament, policy: Policy) -> Tournament:
        """Pair before the transaction, and inside it only if the tournament has changed in the meantime."""
        paired = await run_in_thread(partial(policy, tournament, self._store.now()))
        return await self.change(
            tournament.id, lambda found, now: paired if found is tournament else policy(found, now)
        )
