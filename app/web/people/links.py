"""Joining another device to a person: by a code that works once."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response

from app import codes
from app.people.codes import as_issued, new_token
from app.people.devices import PROGRAM, Device
from app.refusals import NotFound
from app.rooms.tokens import hash_secret
from app.store import devices
from app.store.devices import Link
from app.web.http import visitors
from app.web.http.bodies import SEATED, problems
from app.web.http.guards.access import Access
from app.web.http.guards.rates import guessing
from app.web.http.problems import from_htmx
from app.web.http.rendering import page, redirect_to
from app.web.http.site import public_origin, site_of
from app.web.people.api import PersonsToken
from app.web.room.replies import NewPass
from app.web.room.requests import PassCode
from app.web.room.views.invitation import invitation_to
from app.web.room.views.players import person_name

router = APIRouter()
pages = APIRouter(include_in_schema=False)

Bring = Annotated[str, Form()]
"""The id of the person whom the page offered to merge. If the device has changed hands, nobody is merged."""


async def _issue(request: Request) -> str:
    me, device = visitors.required_person(request), visitors.caller_of(request).device or ""
    return await site_of(request).devices.issue_code(me.id, device)


async def _find(request: Request, code: str) -> Link:
    """A used code can still be looked up, but only by the person whose code it is."""
    with guessing(request):
        link = await site_of(request).devices.find_code(code)
        if link.used_by and visitors.visitor_of(request) != link.person.id:
            raise devices.no_such_code()
    return link


async def _redeem(request: Request, code: str, device: Device, merged: str | None) -> str:
    with guessing(request):
        return (await site_of(request).devices.join(code, device, merged)).id


def to_merge(request: Request, bring: str) -> str | None:
    return bring if (me := visitors.person_of(request)) and me.id == bring else None


async def ask_first(request: Request, link: Link, secret: str = "") -> Response:
    """A recovery link's `secret` goes back in the form."""
    site, me = site_of(request), visitors.person_of(request)
    return page(
        request,
        "people/join.html",
        person=link.person,
        secret=secret,
        is_from_the_host=link.made_by == devices.THE_HOST,
        person_name=person_name,
        other_devices=len(await site.read(devices.of, me.id)) - 1 if me else 0,
    )


@router.post("/api/me/links", status_code=201, responses=problems(401), openapi_extra=SEATED)
@Access.PERSON
async def make_a_link(request: Request) -> NewPass:
    """A private code and link by which one other device joins this person for good."""
    code = await _issue(request)
    return {"code": code, "url": f"{public_origin(request)}/link/{code}", "expires_in": codes.LIFETIME}


@router.post("/api/links/redeem", status_code=201, responses=problems(404, 409, 429))
@Access.CODE
async def redeem_a_link(request: Request, body: PassCode) -> PersonsToken:
    """With a person's token, that person is merged in, with their games and devices."""
    token, me = new_token(), visitors.person_of(request)
    person = await _redeem(request, body.code, Device(hash_secret(token), PROGRAM), me.id if me else None)
    return {"id": person, "token": token}


@pages.post("/me/link")
@Access.PERSON
async def add_a_device(request: Request) -> Response:
    return redirect_to(request, f"/link/{await _issue(request)}")


def code_page(request: Request, code: str = "", fault: NotFound | None = None) -> Response:
    return page(
        request,
        "people/type_code.html",
        status=404 if fault else 200,
        code=code[:40],
        fault=fault and fault.text,
    )


async def path_for(request: Request, code: str) -> str:
    await _find(request, code)
    return f"/link/{as_issued(code)}"


@pages.get("/link/{code}")
@Access.CODE
async def open_a_link(request: Request, code: str) -> Response:
    """The device that made the code shows it and polls for its use. Any other is asked to join."""
    reload = Response(headers={"hx-refresh": "true"})
    try:
        link = await _find(request, code)
    except NotFound as refusal:
        if from_htmx(request):
            return reload
        return code_page(request, fault=refusal)
    if from_htmx(request):
        return reload if link.used_by else Response(status_code=204)
    if visitors.visitor_of(request) != link.person.id:
        return await ask_first(request, link)
    if link.used_by or link.made_by != visitors.caller_of(request).device:
        return redirect_to(
            request, "/me/devices" if link.made_by == visitors.caller_of(request).device else "/me"
        )
    invitation = invitation_to(request, f"/link/{as_issued(code)}")
    return page(
        request, "people/link.html", invitation=invitation, code=as_issued(code), minutes=codes.LIFETIME // 60
    )


@pages.post("/link/{code}")
@Access.CODE
async def join_by_a_code(request: Request, code: str, bring: Bring = "") -> Response:
    try:
        await _redeem(request, code, visitors.browser_of(request), to_merge(request, bring))
    except NotFound:
        # That page tells a double tap, whose first half used the code, from an expired code.
        return redirect_to(request, f"/link/{as_issued(code)}")
    return redirect_to(request, "/me")


router.include_router(pages)
