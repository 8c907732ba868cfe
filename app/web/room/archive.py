"""Many games as one download: a ZIP file of records, each of which can be imported."""

import io
import re
import zipfile
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from datetime import tzinfo
from functools import partial
from typing import Any

from fastapi import Request
from fastapi.responses import StreamingResponse

from app import access
from app.access import Shown
from app.fairness import run_in_thread, within_budget
from app.records import record_of
from app.refusals import Damaged
from app.rooms.room import Room
from app.store import queries
from app.store.rows import StoredRoom
from app.web.http.rendering import NO_STORE
from app.web.http.site import site_of
from app.web.http.time_zones import zone_of
from app.web.http.visitors import viewer_of
from pylos.records.write import write_record

AT_ONCE = 20


class _Pipe(io.RawIOBase):
    """A file that can't seek, which makes `zipfile` write a stream."""

    def __init__(self) -> None:
        self._written = bytearray()

    def write(self, data: Any) -> int:
        self._written += data
        return len(data)

    def drain(self) -> bytes:
        written, self._written = bytes(self._written), bytearray()
        return written


def archive(
    request: Request, name: str, batches: AsyncIterator[list[str]], supervises: bool = False
) -> StreamingResponse:
    """The rooms bypass the room cache, which they would flood."""

    show = partial(access.seen_by, viewer_of(request), supervises=supervises)

    async def chunks() -> AsyncIterator[bytes]:
        pipe = _Pipe()
        with zipfile.ZipFile(pipe, "w", zipfile.ZIP_DEFLATED) as file:
            async for room_ids in batches:
                stored = await site_of(request).read(queries.fetch_without_chat, room_ids)
                # Only replaying is left to the thread, which a cancelled download doesn't wait for.
                records = await within_budget(
                    run_in_thread(partial(_records, stored, show, zone_of(request)))
                )
                for file_name, record in records.items():
                    file.writestr(file_name, record)
                yield pipe.drain()
        yield pipe.drain()

    headers = NO_STORE | {"content-disposition": f'attachment; filename="{name}"'}
    return StreamingResponse(chunks(), headers=headers, media_type="application/zip")


def _file_name(room: Shown, zone: tzinfo) -> str:
    if not (tournament := room.terms.tournament):
        return f"pylos-{re.sub('[^0-9-]', '', room.date_in(zone)).strip('-') or 'undated'}-{room.id}.txt"
    names = (re.sub(r"\W+", "_", player.name if player else "")[:20] for player in room.players)
    return (
        "-".join((f"round-{tournament.round:02}" if tournament.round else "arena", *names, room.id)) + ".txt"
    )


def _records(rooms: list[StoredRoom], show: Callable[[Room], Shown], zone: tzinfo) -> dict[str, str]:
    records = {}
    for stored in rooms:
        with suppress(Damaged):
            room = show(stored.room())
            records[_file_name(room, zone)] = write_record(record_of(room, zone))
    return records
