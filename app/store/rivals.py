"""How two people stand to each other: their score, and whether one has blocked the other."""

from sqlalchemy import Connection, bindparam, select, text

from app.people.person import Person, Relation, Tally
from app.store.blocks import has_blocked
from app.store.people import person_from
from app.store.schema import blocks, people, rivals

_TALLY = rivals.c.wins, rivals.c.draws, rivals.c.losses
_BETWEEN = select(*_TALLY).where(rivals.c.person == bindparam("one"), rivals.c.rival == bindparam("other"))
# It is text, because this one spelling works on both databases.
_ADD = text(
    "INSERT INTO rivals (person, rival, wins, draws, losses, met_at) "
    "VALUES (:person, :rival, :wins, :draws, :losses, :met_at) ON CONFLICT (person, rival) DO UPDATE SET "
    "wins = rivals.wins + excluded.wins, draws = rivals.draws + excluded.draws, "
    "losses = rivals.losses + excluded.losses, "
    "met_at = CASE WHEN rivals.met_at > excluded.met_at THEN rivals.met_at ELSE excluded.met_at END"
)


def add(connection: Connection, person: str, rival: str, tally: Tally, met_at: float) -> None:
    connection.execute(_ADD, {"person": person, "rival": rival, "met_at": met_at, **tally._asdict()})


def tally_between(connection: Connection, person: str, rival: str) -> Tally | None:
    row = connection.execute(_BETWEEN, {"one": person, "other": rival}).first()
    return Tally(*row) if row else None


def relation(connection: Connection, person: str, other: str) -> Relation:
    both = person, other
    blockers = set(
        connection.scalars(
            select(blocks.c.person).where(blocks.c.person.in_(both), blocks.c.blocked.in_(both))
        )
    )
    return Relation(tally_between(connection, person, other), person in blockers, other in blockers)


def latest(connection: Connection, person: str, limit: int) -> list[tuple[Person, Tally]]:
    query = (
        select(people, *(column.label(f"own_{column.name}") for column in _TALLY))
        .join(rivals, rivals.c.rival == people.c.id)
        .where(rivals.c.person == person, ~people.c.gone, ~has_blocked(person, people.c.id))
    )
    rows = connection.execute(query.order_by(rivals.c.met_at.desc()).limit(limit))
    return [(person_from(row), Tally(*row[-3:])) for row in rows]
