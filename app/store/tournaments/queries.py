"""Finding tournaments."""

from typing import NamedTuple

from sqlalchemy import Connection, bindparam, select

from app.store.schema import entries, matches, tournament_codes, tournaments
from pylos.rules.game import Outcome, Reason

_DUE = select(tournaments.c.id).where(tournaments.c.due_at <= bindparam("now")).order_by(tournaments.c.due_at)
_OWN = (
    select(
        tournaments.c.id, tournaments.c.name, tournaments.c.date, tournaments.c.status, entries.c.is_invited
    )
    .join(entries)
    .where(entries.c.person == bindparam("person"), entries.c.is_over == bindparam("is_over"))
    .order_by(entries.c.at.desc())
    .limit(bindparam("limit"))
)


class Entered(NamedTuple):
    id: str
    name: str
    date: str
    status: str
    is_invited: bool


def of(connection: Connection, person: str, is_over: bool, limit: int) -> list[Entered]:
    """List those that the person hosts or has joined, the latest first."""
    values = {"person": person, "is_over": is_over, "limit": limit}
    return [Entered(*row) for row in connection.execute(_OWN, values)]


def with_code(connection: Connection, code_hash: str) -> str | None:
    query = select(tournament_codes.c.tournament_id).where(tournament_codes.c.hash == code_hash)
    found: str | None = connection.scalar(query)
    return found


def counted_results(connection: Connection, room_ids: list[str]) -> dict[str, Outcome]:
    """Find the results that the standings count for these rooms. A host may have corrected them."""
    query = select(matches.c.room_id, matches.c.winner, matches.c.reason).where(
        matches.c.room_id.in_(room_ids)
    )
    return {
        room: Outcome(winner, Reason(reason)) for room, winner, reason in connection.execute(query) if reason
    }


def due(connection: Connection, now: float) -> list[str]:
    return list(connection.scalars(_DUE, {"now": now}))


def idle(connection: Connection, status: str, since: float) -> list[str]:
    query = select(tournaments.c.id).where(tournaments.c.status == status, tournaments.c.active_at < since)
    return list(connection.scalars(query))
