"""Giving somebody their games back, after a new address or cleared cookies."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response
from sqlalchemy import Connection

from app import codes
from app.people.codes import as_issued, id_in
from app.refusals import NotFound
from app.store import devices, people, rivals
from app.web.admin.access import PATH, admin_page
from app.web.admin.moderating import back_to, when
from app.web.http.guards.access import Access
from app.web.http.site import site_of
from app.web.http.visitors import visitor_of
from app.web.room.views.invitation import invitation_to
from pylos.typed import one_line

router = APIRouter(prefix=PATH, include_in_schema=False)

PEOPLE_SHOWN, OPPONENTS_SHOWN = 30, 3


@router.get("/people")
@Access.HOST
async def list_people(request: Request, name: str = "") -> Response:
    """Names repeat, so each comes with what tells them apart."""
    site, typed = site_of(request), one_line(name)[:200]

    def read(connection: Connection) -> list[dict[str, object]]:
        return [
            {
                "person": person,
                "opponents": [each for each, _ in rivals.latest(connection, person.id, OPPONENTS_SHOWN)],
                "device": next(iter(devices.of(connection, person.id)), None),
            }
            for person in people.search(connection, typed, PEOPLE_SHOWN)
        ]

    found = await site.read(read)
    return admin_page(
        request,
        "admin/people.html",
        found=found,
        typed=typed,
        when=when,
        has_more=len(found) == PEOPLE_SHOWN,
        own=visitor_of(request),
    )


@router.post("/people")
@Access.HOST
async def make_a_link(request: Request, person: Annotated[str, Form()]) -> Response:
    try:
        code = await site_of(request).moderation.rescue(id_in(person))
    except NotFound:
        return back_to(request, "/people", "There is no such person.")
    return back_to(request, f"/people/link/{code}", "")


@router.get("/people/link/{code}")
@Access.HOST
async def show_the_link(request: Request, code: str) -> Response:
    try:
        link = await site_of(request).devices.find_code(code)
    except NotFound:
        return back_to(request, "/people", "That link has run out. Make a new one.")
    if link.used_by:
        return back_to(request, "/people", "That link has been used.")
    return admin_page(
        request,
        "admin/rescue.html",
        person=link.person,
        invitation=invitation_to(request, f"/link/{as_issued(code)}"),
        minutes=codes.LIFETIME // 60,
    )
