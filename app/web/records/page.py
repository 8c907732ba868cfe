"""The page for pasting or uploading a record."""

from contextlib import suppress
from typing import Annotated

from fastapi import APIRouter, Form, Request, Response, UploadFile

from app.refusals import NotFound
from app.web.http import visitors
from app.web.http.guards import rates
from app.web.http.guards.access import Access
from app.web.http.guards.limits import Limits
from app.web.http.problems import http_status
from app.web.http.rendering import page, redirect_to
from app.web.http.site import site_of
from app.web.records.api import add_import, check_imports_are_on, delete_an_import, read_import
from pylos.records.cleanup import decode
from pylos.records.read import is_text
from pylos.records.record import MAX_BYTES
from pylos.refusals import Refusal
from pylos.text import Text

router = APIRouter(include_in_schema=False)


def _form(request: Request, text: str = "", fault: Text | None = None, status: int = 200) -> Response:
    return page(
        request, "records/import.html", status=status, text=text, fault=fault, limit=MAX_BYTES // 1024
    )


@router.get("/import")
@Access.ANYBODY
async def import_page(request: Request) -> Response:
    check_imports_are_on(site_of(request))
    return _form(request)


@router.post("/import")
@Access.ANYBODY
@Limits(rates.IMPORTS, upload=(MAX_BYTES, 4096))
async def replay(
    request: Request, text: Annotated[str, Form()] = "", file: UploadFile | None = None
) -> Response:
    chosen = await file.read() if file else b""
    if chosen and text.strip():
        return _form(
            request, text, Text("There is text in the box, and a file too. Give only one of them."), 422
        )
    try:
        record = await read_import(site_of(request), chosen or text.encode(errors="replace"))
        room = await add_import(site_of(request), record, await visitors.ensure_person(request))
    except Refusal as refusal:
        # An uploaded file is shown in the text box, so that it can be corrected there.
        shown = decode(chosen) if chosen else text
        return _form(request, shown if is_text(shown) else "", refusal.text, http_status(refusal))
    return redirect_to(request, f"/r/{room.id}?ply=0")


@router.post("/r/{room_id}/delete")
@Access.PERSON
async def delete(request: Request, room_id: str) -> Response:
    with suppress(NotFound):  # The first half of a double tap has deleted it.
        await delete_an_import(request, room_id)
    return redirect_to(request, "/me", Text("The imported game is deleted."))
