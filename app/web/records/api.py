"""Downloading a game's record, and importing one."""

from fastapi import APIRouter, Request
from fastapi.responses import PlainTextResponse
from typing_extensions import TypedDict

from app import access
from app.fairness import run_in_thread
from app.live.site import Site
from app.people.person import Person
from app.records import record_of, replay_room
from app.refusals import Forbidden, TooLarge
from app.rooms.room import Room
from app.rooms.tokens import new_room_id
from app.web.http.bodies import SEATED, problems
from app.web.http.guards import rates
from app.web.http.guards.access import Access
from app.web.http.guards.limits import Limits
from app.web.http.site import share_link, site_of
from app.web.http.time_zones import zone_of
from app.web.http.visitors import person_of, required_person
from app.web.room.sight import seen
from pylos.records.cleanup import decode
from pylos.records.read import read_record
from pylos.records.record import MAX_BYTES, Record
from pylos.records.write import write_record
from pylos.text import Text

router = APIRouter(prefix="/api")

_TEXT = {"requestBody": {"required": True, "content": {"text/plain": {"schema": {"type": "string"}}}}}


class Imported(TypedDict):
    id: str
    url: str


@router.get("/rooms/{id}/record", response_class=PlainTextResponse, responses=problems(404))
@Access.LINK
async def download_a_record(request: Request, id: str) -> PlainTextResponse:
    room = await seen(request, await site_of(request).rooms.get(id))
    headers = {
        "content-disposition": f'inline; filename="pylos-{room.id}.txt"',
        "x-content-type-options": "nosniff",
    }
    return PlainTextResponse(write_record(record_of(room, zone_of(request))), headers=headers)


@router.post("/records", status_code=201, responses=problems(403, 413, 429), openapi_extra=_TEXT)
@Access.ANYBODY
@Limits(rates.IMPORTS, upload=(MAX_BYTES, 0))
async def import_a_record(request: Request) -> Imported:
    """Makes a finished, unlisted room to replay. A bare list of moves is a default game.

    With a person's token it is theirs.
    """
    record = await read_import(site_of(request), await request.body())
    room = await add_import(site_of(request), record, person_of(request))
    return {"id": room.id, "url": share_link(request, room.id)}


@router.delete("/rooms/{id}", status_code=204, responses=problems(401, 403, 404), openapi_extra=SEATED)
@Access.PERSON
async def delete_an_import(request: Request, id: str) -> None:
    """Deletes a game that the person has imported, for good."""
    site = site_of(request)
    if not access.may_delete(required_person(request).id, await site.rooms.get(id)):
        raise Forbidden("not_yours", Text("Only whoever imported a game can delete it."))
    await site.rooms.delete(id)


async def read_import(site: Site, data: bytes) -> Record:
    check_imports_are_on(site)
    if len(data) > MAX_BYTES:
        raise TooLarge("too_large", Text("A record can have at most %(n)s KiB.", n=MAX_BYTES // 1024))
    return await run_in_thread(lambda: read_record(decode(data)))


async def add_import(site: Site, record: Record, owner: Person | None) -> Room:
    return await site.rooms.add(replay_room(new_room_id(), record, site.now(), owner.id if owner else None))


def check_imports_are_on(site: Site) -> None:
    if not site.settings.imports:
        raise Forbidden("turned_off", Text("Importing records is turned off on this server."))
