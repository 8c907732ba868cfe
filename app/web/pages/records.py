"""Pasting or uploading a record."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response, UploadFile

from app.records.record import MAX_BYTES
from app.records.spelling import decode
from app.refusals import Refusal
from app.text import Text
from app.web.commands import check_imports_are_on, import_record
from app.web.pages.answers import go_to
from app.web.problems import status_of
from app.web.rendering import page
from app.web.site import site_of

router = APIRouter(include_in_schema=False)


def _form(request: Request, text: str = "", fault: Text | None = None, status: int = 200) -> Response:
    return page(request, "import.html", status=status, text=text, fault=fault, limit=MAX_BYTES // 1024)


@router.get("/import")
async def import_page(request: Request) -> Response:
    check_imports_are_on(site_of(request))
    return _form(request)


@router.post("/import")
async def replay(
    request: Request, text: Annotated[str, Form()] = "", file: UploadFile | None = None
) -> Response:
    data = (await file.read() if file else b"") or text.encode(errors="replace")
    try:
        room = await import_record(site_of(request), data)
    except Refusal as refusal:
        return _form(request, decode(data), refusal.text, status_of(refusal))
    return go_to(request, f"/r/{room.id}?ply=0")
