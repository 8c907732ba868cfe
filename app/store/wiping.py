"""Getting what was erased out of a SQLite file and its WAL."""

import logging

from sqlalchemy import Connection
from sqlalchemy.exc import OperationalError

from app.logs import warn_now_and_then
from app.store.database import WAIT_FOR_LOCK, file_of, is_shared

log = logging.getLogger("pylos.store")

QUICK_BYTES = 64_000_000
"""Rewriting a file of this size holds up moves for about half a second."""


def wipe(connection: Connection, may_take_long: bool) -> bool:
    """Return whether it is done. It must run outside a transaction.

    `secure_delete` zeroes what is deleted, but not the copy that SQLite may leave when it moves a row to
    another page. Only rewriting the file removes those.
    """
    if is_shared(connection.engine):
        return True
    may_rewrite = may_take_long or file_of(connection.engine).stat().st_size <= QUICK_BYTES
    is_rewritten = may_rewrite and _rewrite(connection)
    return _empty_the_wal(connection) and is_rewritten


def _rewrite(connection: Connection) -> bool:
    try:
        connection.exec_driver_sql("VACUUM")
    except OperationalError as error:
        warn_now_and_then(
            log, f"the database's file can't be rewritten without what was erased: {error.orig}"
        )
        return False
    return True


def _empty_the_wal(connection: Connection) -> bool:
    """A long read, such as a backup, is not waited for, since moves would wait too."""
    connection.exec_driver_sql("PRAGMA busy_timeout=200")
    try:
        return not connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").scalar()
    finally:
        connection.exec_driver_sql(f"PRAGMA busy_timeout={WAIT_FOR_LOCK * 1000}")
