"""Work that is decided in one transaction and done in many, so that no move waits for thousands of rooms.

Its row stays until the last step, which lets it resume after a crash.
"""

from collections.abc import Callable, Iterable
from enum import StrEnum, auto
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, delete, select, update

from app.people.codes import new_person_id
from app.store.database import upsert
from app.store.schema import followups

AT_ONCE = 25
"""One step takes at most this many rooms."""


class Kind(StrEnum):
    """The values are stored."""

    HANDOVER = auto()
    BAN = auto()
    RESET_NAME = auto()
    DELETE_SERIES = auto()
    DELETE_TOURNAMENT = auto()
    WIPE = auto()


class Followup(NamedTuple):
    kind: str
    subject: str
    target: str | None = None
    """A person. It follows them through a merge."""
    details: str = ""
    done_to: str = ""


Step = Callable[[Connection, Followup, float], bool]
"""It does a little of the work, and returns whether more is left."""


def _is(kind: str, subject: str) -> ColumnElement[bool]:
    return (followups.c.kind == kind) & (followups.c.subject == subject)


def begin(connection: Connection, followup: Followup) -> None:
    """One that is under way starts again."""
    adding = upsert(connection, followups).values(followup._asdict())
    connection.execute(adding.on_conflict_do_update(index_elements=["kind", "subject"], set_={"done_to": ""}))


def ask_for_a_wipe(connection: Connection) -> None:
    """Have what this transaction erases wiped from the database's file."""
    begin(connection, Followup(Kind.WIPE, new_person_id()))


def pending(connection: Connection) -> list[Followup]:
    return [Followup(*row) for row in connection.execute(select(followups))]


def advance(connection: Connection, followup: Followup, step: Step, now: float) -> bool:
    """Take one step, and return whether more is left."""
    own = _is(followup.kind, followup.subject)
    connection.execute(update(followups).where(own).values(kind=followup.kind))  # This takes the row's lock.
    if not (row := connection.execute(select(followups).where(own)).first()):
        return False
    if step(connection, Followup(*row), now):
        return True
    end(connection, [followup])
    return False


def end(connection: Connection, ended: Iterable[Followup]) -> None:
    for followup in ended:
        connection.execute(delete(followups).where(_is(followup.kind, followup.subject)))


def next_of(connection: Connection, followup: Followup, keys: Iterable[str]) -> list[str]:
    """Return the next few keys in their order, which count as done once the step commits."""
    if coming := sorted({key for key in keys if key > followup.done_to})[:AT_ONCE]:
        own = _is(followup.kind, followup.subject)
        connection.execute(update(followups).where(own).values(done_to=coming[-1]))
    return coming


def hand_over(connection: Connection, person: str, target: str | None) -> None:
    connection.execute(update(followups).where(followups.c.target == person).values(target=target))
