"""What a game's start and end do to its people. It is written with the room, and so exactly once."""

import time
from collections.abc import Sequence
from dataclasses import replace
from itertools import permutations

from sqlalchemy import Connection, bindparam, insert, update

from app.people.person import Person, Tally
from app.people.progress import LadderGame, star_for
from app.people.ratings import Rating, after_a_game
from app.rooms import computer
from app.rooms.changes import Change
from app.rooms.results import score_of, was_played
from app.rooms.room import Room, SeatRating
from app.rooms.seats import seat_rating
from app.store import rivals
from app.store.people import change, fetch_many, lock_people, person_from, progress_column, rating_columns
from app.store.schema import people, ratings
from app.study import course

_RATED = insert(ratings)
_UPDATE = update(people).where(people.c.id == bindparam("whose"))


def settle(connection: Connection, changes: Sequence[Change]) -> dict[str, Room]:
    """Return the rooms whose ratings have changed."""
    ended = [each.after for each in changes if each.ends and each.after.people and was_played(each.after)]
    begun = [each.after for each in changes if each.begins and each.after.terms.rated]
    recorded = _record(connection, ended) if ended else []
    return {room.id: room for room in recorded + _with_latest_ratings(connection, begun)}


def _with_latest_ratings(connection: Connection, begun: list[Room]) -> list[Room]:
    """A player may have finished other games since they sat down, or since the game before a rematch."""
    found = fetch_many(connection, {person for room in begun for person in room.people}).values()
    latest: dict[str | None, SeatRating] = {each.id: seat_rating(each.rating or Rating()) for each in found}
    return [
        replace(
            room,
            players=tuple(each and replace(each, rating=latest.get(each.person)) for each in room.players),
        )
        for room in begun
    ]


def _record(connection: Connection, ended: list[Room]) -> list[Room]:
    ids, now = {person for room in ended for person in room.people}, time.time()
    known = {row.id: person_from(row) for row in lock_people(connection, ids)}
    recorded = []
    for room in ended:
        seats = {
            player.person: seat
            for seat, player in enumerate(room.players)
            if player and player.person and player.person in known
        }
        tallies = {person: Tally.of(score_of(room, seat)) for person, seat in seats.items()}
        for person, seat in seats.items():
            player = replace(known[person], tally=known[person].tally.plus(tallies[person]))
            known[person] = (
                _climbed(player, game, now) if (game := computer.ladder_game(room, seat)) else player
            )
        for one, other in permutations(seats if room.terms.public_names else (), 2):
            rivals.add(connection, one, other, tallies[one], now)
        is_rated = room.terms.rated and len(seats) == 2 and score_of(room, 0) is not None
        recorded.append(_rated(connection, room, known, now) if is_rated else room)
    rows = [
        {"whose": person.id, "has_played": True, "ladder": person.ladder, **person.tally._asdict()}
        | {"progress": progress_column(person.progress)}
        | rating_columns(person.rating)
        for person in known.values()
    ]
    if rows:
        connection.execute(_UPDATE, rows)
    return recorded


def _climbed(person: Person, game: LadderGame, now: float) -> Person:
    star = star_for(game.opponent) if game.score == 1 and not game.had_help else 0
    progress = course.after_a_game(person.progress.after(game, now), game)
    return replace(person, ladder=person.ladder | star, progress=progress)


def add_to_totals(connection: Connection, room: Room, times: int) -> None:
    """Count a finished game again, or with -1 take it out."""
    for row in lock_people(connection, room.people):
        tally = person_from(row).tally.plus(Tally.of(score_of(room, room.seats_of(row.id)[0])), times)
        change(connection, row.id, **{name: max(0, n) for name, n in tally._asdict().items()})


def _rated(connection: Connection, room: Room, known: dict[str, Person], now: float) -> Room:
    before, players = [known[person].rating or Rating() for person in room.people], []
    for seat, (person, player) in enumerate(zip(room.people, room.players, strict=True)):
        after = after_a_game(before[seat], before[1 - seat], score_of(room, seat) or 0, now)
        known[person] = replace(known[person], rating=after)
        connection.execute(_RATED, {"person": person, "game": after.games, "value": after.value})
        players.append(player and replace(player, rating=seat_rating(before[seat], after)))
    return replace(room, players=tuple(players))
