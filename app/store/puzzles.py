"""Each person's attempts at puzzles, and the days on which they solved the daily one."""

import time

from sqlalchemy import Connection, select, update

from app.store.database import upsert
from app.store.schema import attempts, dailies, people
from app.study.progress import Attempt, PuzzleProgress


def progress(connection: Connection, person: str) -> PuzzleProgress:
    own = select(attempts.c.puzzle, attempts.c.solved, attempts.c.unaided).where(attempts.c.person == person)
    return PuzzleProgress([Attempt(*row) for row in connection.execute(own.order_by(attempts.c.at))])


def days_solved(connection: Connection, person: str) -> set[str]:
    return set(connection.scalars(select(dailies.c.day).where(dailies.c.person == person)))


def record_attempt(
    connection: Connection, person: str, puzzle: str, solved: bool, daily_of: str | None = None
) -> None:
    """Record a solution, a wrong try or a hint. The first attempt decides whether it was unaided."""
    # Somebody with progress is not swept away as idle. This also locks out a merge, or finds it done.
    there = update(people).where(people.c.id == person, ~people.c.gone).values(has_played=True)
    if not connection.execute(there).rowcount:
        return
    row = {"person": person, "puzzle": puzzle, "solved": solved, "unaided": solved, "at": time.time()}
    connection.execute(upsert(connection, attempts).on_conflict_do_nothing(), row)
    if solved:
        own = attempts.c.person == person, attempts.c.puzzle == puzzle
        connection.execute(update(attempts).where(*own).values(solved=True))
    if solved and daily_of:
        connection.execute(
            upsert(connection, dailies).on_conflict_do_nothing(), {"person": person, "day": daily_of}
        )


def hand_over(connection: Connection, person: str, target: str) -> None:
    """A puzzle that either has solved is solved."""
    merged = attempts.alias()
    solved = select(merged.c.puzzle).where(merged.c.person == person, merged.c.solved)
    connection.execute(
        update(attempts).where(attempts.c.person == target, attempts.c.puzzle.in_(solved)).values(solved=True)
    )
    for table, key in ((attempts, "puzzle"), (dailies, "day")):
        targets = table.alias()
        held = select(targets.c[key]).where(targets.c.person == target)
        connection.execute(
            update(table).where(table.c.person == person, table.c[key].not_in(held)).values(person=target)
        )
