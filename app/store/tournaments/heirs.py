"""A person's tournaments, when they join another person or are forgotten."""

from sqlalchemy import Connection, select

from app.store import uptime
from app.store.schema import entries
from app.store.tournaments.changes import change
from app.tournaments import rounds
from app.tournaments.entries import transfer_person
from app.tournaments.tournament import Tournament


def hand_one_over(connection: Connection, person: str, heir: str | None) -> bool:
    """Whether there was one. Those that are on come first."""

    def handed_over(tournament: Tournament, now: float) -> Tournament:
        tournament = transfer_person(tournament, person, heir)
        return tournament if tournament.host else rounds.finish(tournament, now, {})

    query = select(entries.c.tournament_id).where(entries.c.person == person).order_by(entries.c.is_over)
    if tournament_id := connection.scalar(query.limit(1)):
        change(connection, tournament_id, handed_over, uptime.now(connection), {})
    return tournament_id is not None
