"""What a game's start and end do to its people. It is written with the room, and so exactly once."""

import time
from collections.abc import Sequence
from dataclasses import replace
from itertools import permutations

from sqlalchemy import Connection, bindparam, insert, update

from app.people.person import Person, Tally
from app.people.ratings import Rating, after_a_game
from app.rooms import computer
from app.rooms.changes import Change
from app.rooms.results import score_of, was_played
from app.rooms.room import Room
from app.rooms.seats import seat_rating
from app.store import rivals
from app.store.people import lock_people, person_from, rating_columns
from app.store.schema import people, ratings

_RATED = insert(ratings)
_UPDATE = update(people).where(people.c.id == bindparam("whose"))


def settle(connection: Connection, changes: Sequence[Change]) -> dict[str, Room]:
    """Return the rooms that gained new ratings or an all-time score."""
    ended = [each.after for each in changes if each.ends and each.after.people and was_played(each.after)]
    amended = {room.id: room for room in _record(connection, ended)} if ended else {}
    for change in changes:
        after = change.after
        are_rivals = after.game.duel and len(after.people) == 2 and after.terms.public_names
        if (change.begins or after.id in amended) and are_rivals:
            tally = rivals.tally_between(connection, *after.people)
            amended[after.id] = replace(amended.get(after.id, after), rivalry=tally and tally.points)
    return amended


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
            level = computer.level_beaten(room, seat) if computer.counts_for_the_ladder(room) else None
            known[person] = replace(
                known[person],
                tally=known[person].tally.plus(tallies[person]),
                ladder=known[person].ladder | (1 << level if level else 0),
            )
        for one, other in permutations(seats if room.terms.public_names else (), 2):
            rivals.add(connection, one, other, tallies[one], now)
        is_rated = room.terms.rated and len(seats) == 2 and score_of(room, 0) is not None
        recorded.append(_rated(connection, room, known, now) if is_rated else room)
    rows = [
        {"whose": person.id, "has_played": True, "ladder": person.ladder, **person.tally._asdict()}
        | rating_columns(person.rating)
        for person in known.values()
    ]
    if rows:
        connection.execute(_UPDATE, rows)
    return recorded


def _rated(connection: Connection, room: Room, known: dict[str, Person], now: float) -> Room:
    before, players = [known[person].rating or Rating() for person in room.people], []
    for seat, (person, player) in enumerate(zip(room.people, room.players, strict=True)):
        after = after_a_game(before[seat], before[1 - seat], score_of(room, seat) or 0, now)
        known[person] = replace(known[person], rating=after)
        connection.execute(_RATED, {"person": person, "game": after.games, "value": after.value})
        players.append(player and replace(player, rating=seat_rating(before[seat], after)))
    return replace(room, players=tuple(players))
