"""A game's result goes to its tournament in the game's last transaction, and so exactly once."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from sqlalchemy import Connection, select

from app.rooms.changes import Change
from app.store import site_time
from app.store.schema import matches
from app.store.tournaments import rows
from app.tournaments import rounds
from pylos.rules.game import Outcome


def record_results(connection: Connection, changes: Sequence[Change]) -> None:
    ended = defaultdict[str, dict[str | None, Outcome]](dict)
    for change in changes:
        if (tournament := change.after.terms.tournament) and change.ends and change.after.result:
            ended[tournament.id][change.after.id] = change.after.result
    for tournament_id, results in sorted(ended.items()):
        if before := rows.fetch(connection, tournament_id, lock=True):
            rooms = {number: before.matches[number].room for number in before.running}
            # The host's own decisions are there already.
            if new := {number: results[room] for number, room in rooms.items() if room in results}:
                now = site_time.now(connection)
                rows.save(
                    connection, before, rounds.rescheduled(rounds.with_results(before, now, new), now), now
                )


def record_deletion(connection: Connection, room_id: str, now: float) -> None:
    """A deleted room's result stays in its tournament. A game that was still on gives no points."""
    query = select(matches.c.tournament_id, matches.c.number).where(matches.c.room_id == room_id)
    for tournament_id, number in connection.execute(query).all():
        if before := rows.fetch(connection, tournament_id, lock=True):
            kept = list(before.matches)
            kept[number] = kept[number]._replace(room=None)
            after = replace(before, matches=tuple(kept))
            after = rounds.with_results(after, now, {} if kept[number].result else {number: rounds.VOID})
            rows.save(connection, before, rounds.rescheduled(after, now), now)
