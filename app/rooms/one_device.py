"""A game that several people play on one device."""

from collections.abc import Sequence
from dataclasses import replace

from app.rooms.listing import unlisted
from app.rooms.room import Room
from app.rooms.terms import ON_ONE_DEVICE
from pylos.typed import clean_name


def share(room: Room, names: Sequence[str]) -> Room:
    """Give each seat of a room that one holder has filled its own name."""
    players = tuple(
        player and replace(player, name=clean_name(name))
        for player, name in zip(room.players, names, strict=True)
    )
    return replace(unlisted(room), players=players, terms=ON_ONE_DEVICE)


def share_if_filled(before: Room, after: Room, holder: str) -> Room:
    """Taking the last seat of a waiting room too turns it into such a game. The first seat keeps its name."""
    if after is before or len(after.seats_of(holder)) < after.game.seats:
        return after
    own = before.seats_of(holder)[0]
    shared = share(
        after, [each.name if each and seat == own else "" for seat, each in enumerate(after.players)]
    )
    return replace(shared, terms=replace(shared.terms, near_seat=own))
