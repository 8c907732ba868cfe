"""What the asker of a request is to a room."""

from contextlib import suppress

from starlette.requests import HTTPConnection

from app import access
from app.access import Shown, Sight, Viewer
from app.refusals import NotFound
from app.rooms.room import Room
from app.web.http.site import site_of
from app.web.http.visitors import person_of, viewer_of


async def supervises(connection: HTTPConnection, room: Room) -> bool:
    """Whether they are the host of its tournament."""
    with suppress(NotFound):
        if room.terms.tournament and (person := person_of(connection)):
            return (await site_of(connection).tournaments.get(room.terms.tournament.id)).is_hosted_by(
                person.id
            )
    return False


async def sight_in(connection: HTTPConnection, room: Room, viewer: Viewer | None = None) -> Sight:
    return access.sight_of(viewer or viewer_of(connection), room, await supervises(connection, room))


async def seen(connection: HTTPConnection, room: Room) -> Shown:
    return access.shown(room, await sight_in(connection, room))


def in_public(connection: HTTPConnection, room: Room) -> Shown:
    return access.in_public(site_of(connection).names.words, room)


async def followed(connection: HTTPConnection, room: Room) -> Room:
    """Return the latest game of the room's series, or the room itself if they may not follow it there."""
    latest = await site_of(connection).rooms.latest(room)
    is_open = latest is room or access.may_follow(access.sight_of(viewer_of(connection), room), latest)
    return latest if is_open else room
