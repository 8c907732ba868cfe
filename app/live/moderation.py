"""Reports, and what the site's host does about them. Every action can be repeated, and is logged."""

import logging
from contextlib import suppress
from functools import partial

from app.live.inboxes import Inboxes
from app.live.rooms import Rooms
from app.live.tournaments import Tournaments
from app.people.codes import is_person_id
from app.refusals import Damaged, Malformed, NotFound
from app.rooms import bans as policy
from app.rooms.reports import Report, Reported, Subject, clean_reason
from app.rooms.tokens import hash_secret, new_secret
from app.store import admin, bans, reports, takedowns
from app.store.removals import delete_room
from app.store.series import games_of
from app.store.store import Store
from app.text import Text
from app.tournaments.entries import update_entrant
from app.tournaments.tournament import Tournament

log = logging.getLogger("pylos.moderation")

ROOMS_AT_ONCE = 10


class Moderation:
    def __init__(self, store: Store, rooms: Rooms, inboxes: Inboxes, tournaments: Tournaments) -> None:
        self._store, self._rooms, self._inboxes, self._tournaments = store, rooms, inboxes, tournaments

    async def report(self, reporter: str, subject: Subject, reason: str) -> str:
        if subject.person == reporter:
            raise Malformed("bad_report", Text("You can't report yourself."))
        report_id = await self._store.write(reports.add, reporter, subject, clean_reason(reason))
        log.warning("report %s waits for the host: run `pylos admin`", report_id)
        return report_id

    async def make_link(self) -> str:
        secret = new_secret()
        await self._store.write(admin.add_link, hash_secret(secret))
        return secret

    async def start_session(self, link: str) -> str | None:
        """Return the session's secret, or `None` if the link is used or expired."""
        secret = new_secret()
        is_started = await self._store.write(admin.use_link, hash_secret(link), hash_secret(secret))
        return secret if is_started else None

    async def end_session(self, secret: str) -> None:
        await self._store.write(admin.end_session, hash_secret(secret))

    async def end_sessions(self) -> None:
        await self._store.write(admin.end_all)

    async def find(self, report_id: str) -> Report:
        if not is_person_id(report_id):
            raise reports.no_such_report()
        return await self._store.read(reports.fetch, report_id)

    async def dismiss(self, report: Report) -> None:
        await self._store.write(reports.close, report)
        await self.record("dismiss", f"report {report.id}")

    async def remove_line(self, reported: Reported) -> None:
        if reported.room and (line := reported.message):
            await self._store.write(takedowns.remove_line, reported.room, line, await self._now())
            await self.record("remove-line", f"line {line.number} of room {reported.room}")

    async def reset_name(self, person: str | None, reported: Reported) -> None:
        """Take the reported name off all that the person did, a few rooms at a time."""
        store, name = self._store, reported.name

        def unnamed(tournament: Tournament, now: float) -> Tournament:
            for number, entrant in enumerate(tournament.entrants):
                if (entrant.name, entrant.person) == (name, person):
                    tournament = update_entrant(tournament, number, name="")
            return tournament

        rooms = await store.read(games_of, reported.room) if reported.room else []
        tournaments = [reported.tournament] if reported.tournament else []
        if person:
            await store.write(takedowns.reset_own_name, person, name)
            rooms = list(dict.fromkeys(rooms + await store.read(takedowns.rooms_of, person)))
            tournaments = await store.read(takedowns.tournaments_of, person)
        for tournament_id in tournaments:
            with suppress(NotFound):
                await self._tournaments.change(tournament_id, unnamed)
        for start in range(0, len(rooms), ROOMS_AT_ONCE):
            some = rooms[start : start + ROOMS_AT_ONCE]
            await store.write(takedowns.reset_name, some, name, person, await self._now())
        where = f"room {reported.room}" if reported.room else f"tournament {reported.tournament}"
        await self.record("reset-name", f"person {person}" if person else where)

    async def delete_series(self, room_id: str) -> None:
        """Its rematches go too, since they have the same names and chat."""
        for game in await self._store.read(games_of, room_id):
            await self._store.write(delete_room, game, await self._now())
            await self.record("delete-room", f"room {game}")

    async def ban(self, person_id: str) -> None:
        person = await self._store.write(bans.ban, person_id)
        for room_id in (await self._inboxes.read(person.id)).rooms:
            with suppress(NotFound, Damaged):
                await self._rooms.change(room_id, partial(policy.withdrawn, person=person.id))
        await self.record("ban", f"person {person.id}")

    async def ban_reported(self, report: Report) -> None:
        with suppress(NotFound):
            await self.ban(report.person or "")
        await self._store.write(bans.ban_devices, report)
        await self.record("ban", f"the devices of report {report.id}")

    async def unban(self, person_id: str) -> None:
        await self._store.write(bans.lift, person_id)
        await self.record("unban", f"person {person_id}")

    async def record(self, action: str, subject: str) -> None:
        await self._store.write(admin.record, action, subject)
        log.info("the host: %s, %s", action, subject)

    async def _now(self) -> float:
        return await self._store.time.checked_now()
