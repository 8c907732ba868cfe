"""The reports to the site's host. A closed one stays until it expires, and counts for its sender's limit."""

import time
from typing import Any

from pydantic import TypeAdapter
from sqlalchemy import Connection, Row, delete, func, insert, literal, select, tuple_, update

from app.people.codes import new_person_id
from app.refusals import NotFound, TooOften
from app.rooms.clock import DAY
from app.rooms.reports import A_DAY, KEPT_FOR, Report, Reported, Subject
from app.store.people import lock_people
from app.store.schema import chat, devices, reported_devices, reports
from app.text import Text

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
    theirs = select(devices.c.hash, literal(report_id)).where(devices.c.person == subject.person)
    connection.execute(insert(reported_devices).from_select(["hash", "report"], theirs))
    return report_id


def fetch(connection: Connection, report_id: str) -> Report:
    if not (row := connection.execute(select(reports).where(reports.c.id == report_id)).first()):
        raise no_such_report()
    return report_from(row)


def no_such_report() -> NotFound:
    return NotFound("no_such_report", Text("That report has expired."))


def waiting(connection: Connection, limit: int) -> list[Report]:
    query = select(reports).where(reports.c.is_open).order_by(reports.c.at.desc()).limit(limit)
    return [report_from(row) for row in connection.execute(query)]


def count_waiting(connection: Connection) -> int:
    return connection.scalar(select(func.count()).where(reports.c.is_open)) or 0


def close(connection: Connection, report: Report) -> None:
    """Close other people's reports of the same thing too, since a whole class may have sent them."""
    others = connection.execute(select(reports).where(reports.c.is_open, reports.c.person == report.person))
    alike = [row.id for row in others if report_from(row).reported.is_the_same_as(report.reported)]
    connection.execute(update(reports).where(reports.c.id.in_(alike)).values(is_open=False))
    connection.execute(delete(reported_devices).where(reported_devices.c.report.in_(alike)))


def with_a_line_left(connection: Connection, found: list[Report]) -> set[str]:
    """Find the reports whose message is still in its room."""
    lines = {each.id: (each.reported.room, each.reported.line) for each in found if each.reported.message}
    where = tuple_(chat.c.room_id, chat.c.number)
    left = set(connection.execute(select(*where.clauses).where(where.in_(list(lines.values())))))
    return {report_id for report_id, line in lines.items() if line in left}


def hand_over(connection: Connection, person: str, target: str) -> None:
    for column in (reports.c.reporter, reports.c.person):
        connection.execute(update(reports).where(column == person).values({column: target}))


def delete_expired(connection: Connection) -> None:
    connection.execute(delete(reports).where(reports.c.at < time.time() - KEPT_FOR))
