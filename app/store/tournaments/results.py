"""A game's result goes to its tournament in the game's last transaction, and so exactly once."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from sqlalchemy import Connection, select

from app.rules.game import Outcome
from app.store import uptime
from app.store.rows import Write
from app.store.schema import matches
from app.store.tournaments import rows
from app.tournaments import rounds


def note_ends(connection: Connection, writes: Sequence[Write]) -> None:
    ended = defaultdict[str, dict[str | None, Outcome]](dict)
    for write in writes:
        if (occasion := write.after.terms.tournament) and write.ends and write.after.result:
            ended[occasion.id][write.after.id] = write.after.result
    for tournament_id, results in sorted(ended.items()):
        if before := rows.fetch(connection, tournament_id, lock=True):
            rooms = {number: before.matches[number].room for number in before.running}
            # The host's own decisions are there already.
            if news := {number: results[room] for number, room in rooms.items() if room in results}:
                now = uptime.now(connection)
                rows.save(
                    connection, before, rounds.rescheduled(rounds.with_results(before, now, news), now), now
                )


def note_deleted(connection: Connection, room_ids: Iterable[str]) -> None:
    """A result stays. A game that was on gives no points."""
    query = select(matches.c.tournament_id, matches.c.number).where(matches.c.room_id.in_(room_ids))
    for tournament_id, number in connection.execute(query).all():
        if before := rows.fetch(connection, tournament_id, lock=True):
            now, kept = uptime.now(connection), list(before.matches)
            kept[number] = kept[number]._replace(room=None)
            after = replace(before, matches=tuple(kept))
            after = rounds.with_results(after, now, {} if kept[number].result else {number: rounds.VOID})
            rows.save(connection, before, rounds.rescheduled(after, now), now)
