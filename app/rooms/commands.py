"""The commands that a button or a bare JSON request gives in a room. Both take them from this table."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple, get_args

from app.rooms import chat, endings, listing, offers, seats
from app.rooms.room import OfferKind, Room

Policy = Callable[[Room, float, str | None], Room]
"""It takes a room, the time and the holder who gives the command."""


class RoomCommand(NamedTuple):
    policy: Policy
    title: str = ""
    """With a title, the command gets the JSON route `/api/rooms/{id}/NAME`."""
    description: str = ""


COMMANDS = {
    "resign": RoomCommand(endings.resign, "resign"),
    **{f"resign-{seat}": RoomCommand(partial(endings.resign, seat=seat)) for seat in range(2)},
    "abort": RoomCommand(endings.abort, "abort", "Ends the game with no result, until everybody has moved."),
    "decline": RoomCommand(
        endings.decline,
        "decline_a_challenge",
        "Needs the token of the person who was challenged. Taking the seat accepts it.",
    ),
    "leave": RoomCommand(seats.leave, "leave_the_seat", "Frees the token's seats, before the game starts."),
    "unlist": RoomCommand(listing.unlist, "unlist", "Takes the game out of the lobby and off public pages."),
    "list": RoomCommand(listing.relist),
    "allow-chat": RoomCommand(chat.allow),
    "only-phrases": RoomCommand(partial(chat.allow, is_allowed=False)),
    "offer-handicap": RoomCommand(offers.make_with_a_handicap),
    **{
        f"{verb}-{kind}": RoomCommand(partial(policy, kind=kind))
        for verb, policy in (("offer", offers.make), ("accept", offers.accept), ("decline", offers.decline))
        for kind in get_args(OfferKind)
    },
}
