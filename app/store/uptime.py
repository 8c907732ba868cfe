"""The one row that says when a server was last alive, and for how long in all none was."""

from sqlalchemy import Connection, case, select, update

from app.store.schema import uptime


def pulse(connection: Connection, now: float, grace: float) -> float:
    """Notes that a server is alive, counts any gap longer than `grace` as downtime, and returns the total."""
    gap = now - uptime.c.alive_at
    missed = case((uptime.c.alive_at == 0, 0), (gap > grace, gap), else_=0)
    connection.execute(
        update(uptime).where(gap > 0).values(alive_at=now, downtime=uptime.c.downtime + missed)
    )
    downtime: float = connection.execute(select(uptime.c.downtime)).scalar_one()
    return downtime
