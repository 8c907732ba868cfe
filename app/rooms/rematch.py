"""The next game of a series."""

from dataclasses import replace

from app.rooms.handicaps import losses_in_a_row, opening_of_rematch
from app.rooms.room import Room
from app.rooms.terms import Terms
from pylos.rules.game import is_a_draw


def scores(room: Room) -> list[float]:
    """Each seat's points in the series, this game included."""
    result = room.result
    half = 0.5 if is_a_draw(result) else 0
    return [
        (player.score if player else 0) + (1 if result and result.winner == seat else half)
        for seat, player in enumerate(room.players)
    ]


def rematch_of(room: Room, now: float) -> Room:
    """Make the next game. Everybody moves up one seat, with their score, odds and chat messages."""
    assert room.rematch_id
    players = [
        player
        and replace(
            player,
            score=score,
            rating=None,
            losses=losses_in_a_row(room, seat) if room.favoured is None else 0,
        )
        for seat, (player, score) in enumerate(zip(room.players, scores(room), strict=True))
    ]
    is_rated = room.terms.rated and len(room.people) == 2
    terms = Terms(is_rated, room.terms.first_move, strangers=room.terms.strangers)
    if room.terms.one_device:
        terms = replace(room.terms, near_seat=(room.terms.near_seat - 1) % len(players))
    clock = room.clock and room.clock.afresh(swapped=True)
    return Room(
        room.rematch_id,
        opening_of_rematch(room),
        (*players[1:], players[0]),
        room.visibility,
        now,
        host=room.host,
        host_person=room.host_person,
        terms=terms,
        origin=room.origin,
        start_ply=room.start_ply,
        clock=clock,
        passes=room.passes,
        chat_count=room.chat_count,
        chat=tuple(
            line if line.seat is None else replace(line, seat=(line.seat - 1) % len(players))
            for line in room.chat
        ),
        previous_id=room.id,
    )


def relinked(
    room: Room, now: float, deleted: str, previous_id: str | None, rematch_id: str | None, is_listed: bool
) -> Room:
    """Close the gap that a deleted game leaves in its series. The other values are that game's links."""
    if room.previous_id == deleted:
        return replace(room, previous_id=previous_id)
    if room.rematch_id != deleted:
        return room
    if rematch_id:
        return replace(room, rematch_id=rematch_id, rematch_is_listed=is_listed)
    return replace(room, rematch_id=None, offer=None, asked=())  # It may now have another rematch.


def noting_its_listing(room: Room, now: float, rematch: Room) -> Room:
    """A game keeps track of whether its rematch is listed, since that decides who may follow it there."""
    return replace(room, rematch_is_listed=rematch.is_listed) if room.rematch_id == rematch.id else room
