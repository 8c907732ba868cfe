from app.fairness import run_in_thread
from app.live.site import Site
from app.records.cleanup import decode
from app.records.read import read_record
from app.records.record import MAX_BYTES, replay_room
from app.refusals import Forbidden, TooLarge
from app.rooms.room import Room
from app.rooms.tokens import new_room_id
from app.text import Text


async def import_record(site: Site, data: bytes) -> Room:
    check_imports_are_on(site)
    if len(data) > MAX_BYTES:
        raise TooLarge("too_large", Text("A record can have at most %(n)s KiB.", n=MAX_BYTES // 1024))
    record = await run_in_thread(lambda: read_record(decode(data)))
    return await site.rooms.add(replay_room(new_room_id(), record, site.now()))


def check_imports_are_on(site: Site) -> None:
    if not site.settings.imports:
        raise Forbidden("turned_off", Text("Importing records is turned off on this server."))
