"""How much the site is used, by day in UTC."""

import time
from typing import Any

from sqlalchemy import ColumnElement, Connection, Select, distinct, func, select

from app.rooms.clock import DAY
from app.store import site_time
from app.store.schema import attempts, people, rooms, seats


def is_empty(connection: Connection) -> bool:
    return not any(connection.execute(select(table.c.id).limit(1)).first() for table in (rooms, people))


def count_games(connection: Connection) -> int:
    return connection.scalar(select(func.count()).where(rooms.c.status.in_(("playing", "finished")))) or 0


def counts(connection: Connection, periods: int, days: int = 1) -> dict[str, list[int]]:
    """Count games, the people who played them, and puzzles, in periods of `days`. The last ends with today.

    A game counts on the day of its last move. Its time is the site's, so an outage since then moves it later.
    """
    start = (time.time() // DAY - periods * days + 1) * DAY
    site_start = start - (time.time() - site_time.now(connection))
    played = (
        rooms.c.status.in_(("playing", "finished")),
        rooms.c.visibility.in_(("open", "listed", "unlisted")),  # This lets the index be used.
        rooms.c.active_at >= site_start,
        rooms.c.turns > 0,
    )

    def counted(since_start: ColumnElement[Any], query: Select[int]) -> list[int]:
        day = func.floor(since_start / (days * DAY)).label("day")
        found = {int(at): count for count, at in connection.execute(query.add_columns(day).group_by("day"))}
        return [found.get(at, 0) for at in range(periods)]

    players = select(func.count(distinct(seats.c.person))).select_from(rooms.join(seats))
    return {
        "games": counted(rooms.c.active_at - site_start, select(func.count()).where(*played)),
        "people": counted(rooms.c.active_at - site_start, players.where(*played)),
        "puzzles": counted(attempts.c.at - start, select(func.count()).where(attempts.c.at >= start)),
    }
