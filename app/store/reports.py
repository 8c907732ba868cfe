"""The reports to the site's host. A closed one stays for a day, empty, and counts for its sender's limit."""

import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from pydantic import TypeAdapter
from sqlalchemy import Connection, Row, delete, func, insert, literal, select, update

from app.people.codes import new_person_id
from app.refusals import TooOften
from app.rooms.clock import DAY
from app.rooms.handover import line_handed_over
from app.rooms.notifications import Kind, Notification
from app.rooms.reports import A_DAY, Report, Reported, Subject
from app.rooms.room import LineEdit
from app.store import followups, former_devices, outbox
from app.store.people import lock_people
from app.store.schema import devices, reported_devices, reports
from pylos.text import Text

_REPORTED = TypeAdapter(Reported)


def report_from(row: Row[Any]) -> Report:
    return Report(row.id, row.at, row.reporter, row.person, row.reason, _REPORTED.validate_json(row.details))


def add(connection: Connection, reporter: str, subject: Subject, reason: str) -> str:
    """Return the report's id. Sending an open report again adds none."""
    present = {row.id for row in lock_people(connection, filter(None, (reporter, subject.person)))}
    now = time.time()
    own = connection.execute(select(reports).where(reports.c.reporter == reporter)).all()
    for report in (report_from(row) for row in own if row.is_open):
        if report.person == subject.person and report.reported.is_the_same_as(subject.reported):
            return report.id
    if sum(row.at > now - DAY for row in own) >= A_DAY:
        raise TooOften("too_many_reports", Text("You have sent many reports today. The host will read them."))
    report_id, details = new_person_id(), _REPORTED.dump_json(subject.reported).decode()
    people = {"reporter": reporter, "person": subject.person}
    row = {"id": report_id, "at": now, "is_open": True, "reason": reason, "details": details}
    connection.execute(insert(reports), row | {key: one for key, one in people.items() if one in present})
    theirs = select(*former_devices.and_present(subject.person).subquery().c, literal(report_id))
    connection.execute(insert(reported_devices).from_select(["hash", "report"], theirs))
    hosts = connection.scalars(select(devices.c.person).where(devices.c.is_host).distinct())
    outbox.add(connection, [Notification(host, "", Kind.REPORT) for host in hosts])
    return report_id


def fetch(connection: Connection, report_id: str) -> Report | None:
    row = connection.execute(select(reports).where(reports.c.id == report_id, reports.c.is_open)).first()
    return report_from(row) if row else None


def waiting(connection: Connection, limit: int) -> list[Report]:
    query = select(reports).where(reports.c.is_open).order_by(reports.c.at.desc()).limit(limit)
    return [report_from(row) for row in connection.execute(query)]


def count_waiting(connection: Connection) -> int:
    return connection.scalar(select(func.count()).where(reports.c.is_open)) or 0


def close(connection: Connection, report: Report) -> None:
    """Close other people's reports of the same thing too, since a whole class may have sent them."""
    others = connection.execute(select(reports).where(reports.c.is_open, reports.c.person == report.person))
    alike = [row.id for row in others if report_from(row).reported.is_the_same_as(report.reported)]
    emptied = {"is_open": False, "person": None, "reason": "", "details": ""}
    connection.execute(update(reports).where(reports.c.id.in_(alike)).values(emptied))
    followups.ask_for_a_wipe(connection)
    connection.execute(delete(reported_devices).where(reported_devices.c.report.in_(alike)))


def edit_lines(
    connection: Connection, edit_line: LineEdit, among: Callable[[Report], bool] = lambda _: True
) -> None:
    """Edit the copies of chat that open reports have."""
    for report in filter(
        among, map(report_from, connection.execute(select(reports).where(reports.c.is_open)).all())
    ):
        reported = report.reported
        if (lines := tuple(filter(None, map(edit_line, reported.lines)))) != reported.lines:
            details = _REPORTED.dump_json(replace(reported, lines=lines)).decode()
            connection.execute(update(reports).where(reports.c.id == report.id).values(details=details))


def hand_over(connection: Connection, person: str, target: str) -> None:
    for column in (reports.c.reporter, reports.c.person):
        connection.execute(update(reports).where(column == person).values({column: target}))
    edit_lines(connection, partial(line_handed_over, person, target))


def forget(connection: Connection, person: str) -> None:
    """Only a report about them keeps what they wrote, or being forgotten would be a way to escape it."""
    edit_lines(connection, partial(line_handed_over, person, None), lambda report: report.person != person)


def delete_expired(connection: Connection) -> None:
    connection.execute(delete(reports).where(~reports.c.is_open, reports.c.at < time.time() - DAY))
