"""The links and sessions of the site's host, and the log of what they did, all by the wall clock."""

import time
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, delete, insert, select, update

from app import codes
from app.rooms.clock import DAY
from app.store.schema import admin_log, admin_secrets, devices, uptime
from app.store.site_time import GRACE, last_alive

SESSION_DAYS, LOG_DAYS = 7, 365


class Entry(NamedTuple):
    at: float
    action: str
    subject: str


class LastServer(NamedTuple):
    address: str | None
    shared_address: str | None
    is_running: bool


def _valid(secret_hash: str, is_a_link: bool) -> tuple[ColumnElement[bool], ...]:
    columns = admin_secrets.c
    return columns.hash == secret_hash, columns.is_a_link == is_a_link, columns.until > time.time()


def add_link(connection: Connection, link: str) -> None:
    row = {"hash": link, "is_a_link": True, "until": time.time() + codes.LIFETIME}
    connection.execute(insert(admin_secrets), row)


def is_valid(connection: Connection, secret_hash: str, is_a_link: bool = False) -> bool:
    query = select(admin_secrets).where(*_valid(secret_hash, is_a_link))
    return connection.execute(query).first() is not None


def use_link(connection: Connection, link: str, session: str, device: str) -> bool:
    """Return whether the link was still good, and so has started the session.

    The device hears of reports until it is signed out of the host's page, even once the session has run out.
    """
    if not connection.execute(delete(admin_secrets).where(*_valid(link, True))).rowcount:
        return False
    row = {"hash": session, "is_a_link": False, "until": time.time() + SESSION_DAYS * DAY}
    connection.execute(insert(admin_secrets), row)
    _set_host(connection, devices.c.hash == device, True)
    record(connection, "sign-in", "")
    return True


def _set_host(connection: Connection, which: ColumnElement[bool], is_host: bool) -> None:
    connection.execute(update(devices).where(which).values(is_host=is_host))


def end_session(connection: Connection, session: str, device: str) -> None:
    _set_host(connection, devices.c.hash == device, False)
    connection.execute(delete(admin_secrets).where(admin_secrets.c.hash == session))


def end_all(connection: Connection) -> None:
    connection.execute(delete(admin_secrets))
    _set_host(connection, devices.c.is_host, False)
    record(connection, "end-sessions", "")


def note_addresses(connection: Connection, own: str, shared: str | None) -> None:
    connection.execute(update(uptime).values(address=own, shared_address=shared))


def last_server(connection: Connection) -> LastServer:
    row = connection.execute(select(uptime)).one()
    return LastServer(
        row.address, row.shared_address, time.time() - last_alive(connection, row.alive_at) < 2 * GRACE
    )


def record(connection: Connection, action: str, subject: str) -> None:
    """The subject is made of ids, so that the log keeps nothing that a visitor wrote."""
    connection.execute(insert(admin_log), {"at": time.time(), "action": action, "subject": subject})


def latest(connection: Connection, limit: int) -> list[Entry]:
    query = select(admin_log.c.at, admin_log.c.action, admin_log.c.subject).order_by(admin_log.c.id.desc())
    return [Entry(*row) for row in connection.execute(query.limit(limit))]


def delete_expired(connection: Connection) -> None:
    connection.execute(delete(admin_secrets).where(admin_secrets.c.until < time.time()))
    connection.execute(delete(admin_log).where(admin_log.c.at < time.time() - LOG_DAYS * DAY))
