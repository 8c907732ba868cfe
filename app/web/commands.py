"""What pages and JSON routes do alike, beyond applying one policy to one room."""

from starlette.requests import HTTPConnection

from app.live.hall import Command
from app.records.read import read_record
from app.records.record import MAX_BYTES, replay_room
from app.records.spelling import decode
from app.refusals import TooLarge
from app.rooms import endings, passes
from app.rooms.room import Room
from app.rooms.tokens import holder_of, new_room_id, new_secret
from app.text import Text
from app.web.site import Site, public_origin, site_of


def may_claim(site: Site, room: Room, seats: tuple[int, ...]) -> bool:
    last_seen = site.channels.last_seen(room.id, room.turn)
    return endings.may_claim(room, site.hall.now(), seats, last_seen, site.settings.claim_after_seconds)


def claim(site: Site, holder: str | None, draw: bool) -> Command:
    def command(room: Room, now: float) -> Room:
        last_seen = site.channels.last_seen(room.id, room.turn)
        return endings.claim(room, now, holder, draw, last_seen, site.settings.claim_after_seconds)

    return command


async def issue_pass(connection: HTTPConnection, room_id: str, holder: str | None) -> tuple[str, str]:
    """The code of a new pass, and the link that carries it."""
    code = new_secret()
    await site_of(connection).hall.change(
        room_id, lambda room, now: passes.issue(room, now, holder, holder_of(code))
    )
    return code, f"{public_origin(connection)}/private-seat/{room_id}/{code}"


async def import_record(site: Site, data: bytes) -> Room:
    if len(data) > MAX_BYTES:
        raise TooLarge("too_large", Text("A record can have at most %(n)s KiB.", n=MAX_BYTES // 1024))
    return await site.hall.open(replay_room(new_room_id(), read_record(decode(data)), site.hall.now()))
