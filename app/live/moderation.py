"""Reports, and what the site's host does about them. Every action can be repeated, and is logged."""

import logging
from collections.abc import Callable
from typing import Concatenate, ParamSpec, TypeVar

from sqlalchemy import Connection

from app.live.followups import Followups
from app.people.codes import is_person_id, new_code
from app.rooms.reports import Report, Subject, clean_reason
from app.rooms.room import ChatMessage
from app.rooms.tokens import hash_secret, new_secret
from app.store import admin, bans, devices, people, removals, reports, takedowns, words
from app.store.followups import Kind
from app.store.store import Store
from pylos.refusals import Malformed
from pylos.text import Text

log = logging.getLogger("pylos.moderation")

P = ParamSpec("P")
T = TypeVar("T")


class Moderation:
    def __init__(self, store: Store, followups: Followups) -> None:
        self._store, self._followups = store, followups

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

    async def start_session(self, link: str, device: str) -> str | None:
        """Return the session's secret, or `None` if the link is used or expired."""
        secret = new_secret()
        is_started = await self._store.write(admin.use_link, hash_secret(link), hash_secret(secret), device)
        return secret if is_started else None

    async def end_session(self, secret: str, device: str) -> None:
        await self._store.write(admin.end_session, hash_secret(secret), device)

    async def end_sessions(self) -> None:
        await self._store.write(admin.end_all)

    async def find(self, report_id: str) -> Report | None:
        """Find it, if it is open."""
        return await self._store.read(reports.fetch, report_id) if is_person_id(report_id) else None

    async def dismiss(self, report: Report) -> None:
        await self._do("dismiss", f"report {report.id}", reports.close, report)

    async def remove_line(self, room_id: str, line: ChatMessage) -> None:
        subject, now = f"line {line.number} of room {room_id}", await self._store.time.checked_now()
        await self._do("remove-line", subject, takedowns.remove_line, room_id, line, now)

    async def reset_name(self, report: Report) -> None:
        reported = report.reported
        where = f"room {reported.room}" if reported.room else f"tournament {reported.tournament}"
        await self._do(
            "reset-name", f"person {report.person}" if report.person else where, takedowns.reset_name, report
        )
        await self._followups.finish(Kind.RESET_NAME, report.id)

    async def allow(self, typed: str) -> None:
        await self._do("allow-word", "", words.allow, typed)

    async def disallow(self, word: str) -> None:
        await self._do("disallow-word", "", words.disallow, word)

    async def delete_series(self, room_id: str) -> None:
        """Its rematches go too, since they have the same names and chat."""
        series = await self._do("delete-room", f"room {room_id}", removals.begin_deleting_a_series, room_id)
        await self._followups.finish(Kind.DELETE_SERIES, series)

    async def ban(self, person_id: str) -> None:
        person = await self._store.read(people.fetch_merged_too, person_id)
        await self._do("ban", f"person {person.id}", bans.ban, person.id)
        await self._followups.finish(Kind.BAN)

    async def ban_reported(self, report: Report) -> None:
        subject = f"person {report.person}" if report.person else f"the devices of report {report.id}"
        await self._do("ban", subject, bans.ban_reported, report)
        await self._followups.finish(Kind.BAN)

    async def unban(self, person_id: str) -> None:
        await self._do("unban", f"person {person_id}", bans.lift, person_id)

    async def rescue(self, person_id: str) -> str:
        """Make a code by which somebody who has lost their cookie becomes this person again."""
        person, code = await self._store.read(people.fetch_merged_too, person_id), new_code()
        stored = person.id, devices.THE_HOST, hash_secret(code), self._store.now()
        await self._do("rescue-link", f"person {person.id}", devices.add_code, *stored)
        return code

    async def record(self, action: str, subject: str) -> None:
        await self._do(action, subject, lambda _: None)

    async def _do(
        self,
        action: str,
        subject: str,
        work: Callable[Concatenate[Connection, P], T],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> T:
        """An action and its line in the log are one transaction."""

        def logged(connection: Connection) -> T:
            admin.record(connection, action, subject)
            return work(connection, *args, **kwargs)

        result = await self._store.write(logged)
        log.info("the host: %s, %s", action, subject)
        return result
