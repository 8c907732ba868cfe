"""A tournament as rows, and back. A change to what is written here needs a migration."""

import secrets
import threading
import time
from dataclasses import replace
from itertools import zip_longest
from typing import Any, NotRequired

from cachetools import LRUCache
from pydantic import TypeAdapter
from sqlalchemy import Connection, Row, bindparam, delete, insert, select, update
from typing_extensions import TypedDict

from app.codes import OneTimeCode
from app.rooms.tokens import hash_secret
from app.store.events import PersonChanged, TournamentChanged, emit
from app.store.schema import entries, matches, tournament_codes, tournaments
from app.tournaments.standings import settled
from app.tournaments.tournament import Bye, Conditions, Entrant, Match, Pair, Settled, Tournament
from pylos.rules.game import Outcome, Reason

DELETED = "deleted"


class Details(TypedDict):
    """The fields that no query looks into, stored together as JSON."""

    host: str | None
    conditions: Conditions
    code: str | None
    entrants: tuple[Entrant, ...]
    byes: tuple[Bye, ...]
    round: int
    starters: tuple[int, ...]
    spare_rounds: tuple[tuple[Pair, ...], ...]
    between_rounds: float | None
    next_round_at: float | None
    ends_at: float | None
    paused_at: float | None
    is_over: bool
    place_codes: tuple[OneTimeCode[int], ...]
    void_byes: tuple[int, ...]
    ran_out_of_pairings: bool
    settled: Settled | None
    ended_by_leaver: NotRequired[int | None]
    reopened_in: NotRequired[int | None]
    previous_id: str | None
    next_id: str | None


_DETAILS = TypeAdapter(Details)
_OWN = tournaments.c.id == bindparam("own"), tournaments.c.status != DELETED
_ROW, _ETAG = select(tournaments).where(*_OWN), select(tournaments.c.etag).where(*_OWN)
_LOCKED_ETAG = _ETAG.with_for_update(key_share=True)
_UPDATE = update(tournaments).where(tournaments.c.id == bindparam("own"))
_MATCHES = select(matches).where(matches.c.tournament_id == bindparam("own")).order_by(matches.c.number)
_CHANGE_MATCH = update(matches).where(
    matches.c.tournament_id == bindparam("own"), matches.c.number == bindparam("at")
)

# The cache is keyed by etag, so that a game's end reads one row and not a thousand.
_cache: LRUCache[tuple[str, str], Tournament] = LRUCache(
    15_000, lambda known: 50 + len(known.entrants) + len(known.matches)
)
_cache_lock = threading.Lock()


def fetch(connection: Connection, tournament_id: str, lock: bool = False) -> Tournament | None:
    own = {"own": tournament_id}
    while etag := connection.scalar(_LOCKED_ETAG if lock else _ETAG, own):
        with _cache_lock:
            if known := _cache.get((tournament_id, etag)):
                return known
        rows, row = connection.execute(_MATCHES, own).all(), connection.execute(_ROW, own).first()
        if row and row.etag == etag:  # Otherwise it changed between the reads.
            details = _DETAILS.validate_json(row.details)
            found = Tournament(
                id=row.id,
                name=row.name,
                date=row.date,
                version=row.version,
                active_at=row.active_at,
                matches=tuple(map(_match_from, rows)),
                **details,
            )
            return _cached(found, etag)
    return None


def save(connection: Connection, before: Tournament | None, after: Tournament, now: float) -> Tournament:
    """`before` must have been fetched with its lock."""
    after = replace(
        after, version=before.version + 1 if before else 1, active_at=now, settled=settled(before, after)
    )
    etag, details = secrets.token_hex(8), _details_of(after)
    row = {"version": after.version, "etag": etag, "status": after.status, "active_at": now}
    row["due_at"] = after.due_at
    if not before or details != _details_of(before):
        row["details"] = _DETAILS.dump_json(details).decode()
    if before:
        connection.execute(_UPDATE, row | {"own": after.id})
    else:
        connection.execute(
            insert(tournaments), row | {"id": after.id, "name": after.name, "date": after.date}
        )
    _save_matches(connection, before.matches if before else (), after)
    if "details" in row:
        _save_entries(connection, before, after)
        _save_codes(connection, _codes_of(before), _codes_of(after), after.id)
    _save_wooden_matches(
        connection, _wooden_matches(before) if before else {}, _wooden_matches(after), after.id
    )
    emit(connection, [TournamentChanged(after.id, after.due_at)])
    return _cached(after, etag)


def _cached(tournament: Tournament, etag: str) -> Tournament:
    with _cache_lock:
        _cache[tournament.id, etag] = tournament
    return tournament


def _details_of(tournament: Tournament) -> Any:
    return {name: getattr(tournament, name) for name in Details.__annotations__}


def _match_from(row: Row[Any]) -> Match:
    result = Outcome(row.winner, Reason(row.reason)) if row.reason else None
    return Match(row.round, row.light, row.dark, row.room_id, result, row.ended_at)


def _save_matches(connection: Connection, were: tuple[Match, ...], after: Tournament) -> None:
    new, changed = [], []
    for number, (was, match) in enumerate(zip_longest(were, after.matches)):
        if was is match:
            continue
        winner, reason = (match.result.winner, str(match.result.reason)) if match.result else (None, None)
        row = {"room_id": match.room, "winner": winner, "reason": reason, "ended_at": match.ended_at}
        if was:
            changed.append(row | {"own": after.id, "at": number})
        else:
            pairing = {"round": match.round, "light": match.light, "dark": match.dark}
            new.append(row | pairing | {"tournament_id": after.id, "number": number})
    for statement, rows in ((insert(matches), new), (_CHANGE_MATCH, changed)):
        if rows:
            connection.execute(statement, rows)


def _people_of(tournament: Tournament | None) -> set[str]:
    people = (tournament.host, *(entrant.person for entrant in tournament.entrants)) if tournament else ()
    return {person for person in people if person}


def _save_entries(connection: Connection, before: Tournament | None, after: Tournament) -> None:
    were, are, own = _people_of(before), _people_of(after), entries.c.tournament_id == after.id
    row = {"tournament_id": after.id, "at": time.time(), "is_over": after.is_over}
    if are - were:
        connection.execute(insert(entries), [row | {"person": person} for person in are - were])
    if were - are:
        connection.execute(delete(entries).where(own, entries.c.person.in_(were - are)))
    if before and before.is_over != after.is_over:
        connection.execute(update(entries).where(own).values(is_over=after.is_over))
    if changed := _invited(before) ^ (invited := _invited(after)):
        marking = update(entries).where(own, entries.c.person.in_(changed))
        connection.execute(marking.values(is_invited=entries.c.person.in_(invited)))
        emit(connection, map(PersonChanged, changed))


def _invited(tournament: Tournament | None) -> set[str]:
    entrants = tournament.entrants if tournament and not tournament.is_over else ()
    return {each.person for each in entrants if each.person and each.state == "invited"}


def _wooden_matches(tournament: Tournament) -> dict[str, int]:
    wooden = ((one, at) for one, at in tournament.playing.items() if not tournament.matches[at].room)
    return {person: at for one, at in wooden if (person := tournament.entrants[one].person)}


def _save_wooden_matches(
    connection: Connection, were: dict[str, int], are: dict[str, int], tournament_id: str
) -> None:
    people = {person for person, _ in were.items() ^ are.items()}
    for person in people:
        own = entries.c.tournament_id == tournament_id, entries.c.person == person
        connection.execute(update(entries).where(*own).values(called_to=are.get(person)))
    emit(connection, map(PersonChanged, people))


def _codes_of(tournament: Tournament | None) -> set[str]:
    if not tournament:
        return set()
    places = {offered.hash for offered in tournament.place_codes}
    return places | {hash_secret(tournament.code)} if tournament.code else places


def _save_codes(connection: Connection, were: set[str], are: set[str], tournament_id: str) -> None:
    if were - are:
        connection.execute(delete(tournament_codes).where(tournament_codes.c.hash.in_(were - are)))
    for code in are - were:
        connection.execute(insert(tournament_codes), {"hash": code, "tournament_id": tournament_id})
