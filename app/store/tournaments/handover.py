"""A person's tournaments, when they are merged into another person or forgotten."""

from sqlalchemy import Connection, select

from app.store.schema import entries
from app.store.tournaments.changes import change
from app.tournaments import rounds
from app.tournaments.entries import transfer_person
from app.tournaments.tournament import Tournament


def hand_over_a_tournament(connection: Connection, person: str, target: str | None, now: float) -> bool:
    """Return whether there was one. Those that are on come first."""

    def handed_over(tournament: Tournament, now: float) -> Tournament:
        tournament = transfer_person(tournament, person, target)
        return tournament if tournament.host else rounds.finish(tournament, now, {})

    query = select(entries.c.tournament_id).where(entries.c.person == person).order_by(entries.c.is_over)
    if tournament_id := connection.scalar(query.limit(1)):
        change(connection, tournament_id, handed_over, now, {})
    return tournament_id is not None
