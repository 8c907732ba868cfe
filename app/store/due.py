"""What is soon to happen by itself. One query finds it all, so that an idle server asks little."""

from typing import Literal

from sqlalchemy import ColumnElement, Connection, Select, bindparam, literal, select, union_all

from app.store.schema import COMPUTERS_TURN, outbox, rooms, tournaments

Kind = Literal["flag", "computer", "tournament", "notification"]
_LATEST = 50


def _times(kind: Kind, column: ColumnElement[float]) -> Select[str, float]:
    query = select(literal(kind).label("kind"), column.label("at")).where(column < bindparam("before"))
    return query.order_by(column.desc()).limit(_LATEST)


_QUERIES = (
    _times("flag", rooms.c.flag_at),
    _times("computer", rooms.c.active_at).where(COMPUTERS_TURN).limit(1),
    _times("tournament", tournaments.c.due_at),
    _times("notification", outbox.c.due_at),
)
_DUE = union_all(*(select(query.subquery()) for query in _QUERIES))


def before(connection: Connection, moment: float) -> list[tuple[Kind, float]]:
    return [(row.kind, row.at) for row in connection.execute(_DUE, {"before": moment})]
