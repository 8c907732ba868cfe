"""My devices and my privacy: signing out, starting afresh and being forgotten."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response
from typing_extensions import TypedDict

from app.dates import day_of
from app.people.codes import is_person_id
from app.refusals import NotFound
from app.store import blocks, devices
from app.web.http import visitors
from app.web.http.bodies import SEATED, problems
from app.web.http.guards.access import Access
from app.web.http.languages import date_in, language_of
from app.web.http.rendering import page, redirect_to
from app.web.http.site import site_of
from app.web.http.time_zones import zone_of
from app.web.room.views.players import person_name
from pylos.text import Text

router = APIRouter()


class DeviceState(TypedDict):
    id: str
    label: str
    current: bool


@router.get("/me/devices", include_in_schema=False)
@Access.ANYBODY
async def devices_page(request: Request) -> Response:
    site, me = site_of(request), visitors.person_of(request)
    if not me:
        return redirect_to(request, "/me")
    return page(
        request,
        "people/devices.html",
        devices=await site.read(devices.of, me.id),
        this_device=visitors.caller_of(request).device,
        day=lambda at: date_in(language_of(request), day_of(at, zone_of(request))),
        blocked=[
            (block.handle, person_name(site.names.words.shown(block.name)))
            for block in await site.read(blocks.made_by, me.id)
        ],
    )


@router.post("/me/challenges", include_in_schema=False)
@Access.PERSON
async def choose_who_may_challenge(
    request: Request, open_to_all: Annotated[bool, Form()] = False
) -> Response:
    me = visitors.required_person(request)
    await site_of(request).people.change(me.id, open_to_all=open_to_all)
    return redirect_to(request, "/me/devices#challenges")


@router.post("/me/blocks/{handle}/lift", include_in_schema=False)
@Access.PERSON
async def lift_a_block(request: Request, handle: str) -> Response:
    if is_person_id(handle):
        await site_of(request).people.lift_a_block(visitors.required_person(request).id, handle)
    return redirect_to(request, "/me/devices#challenges")


@router.post("/me/devices/{device_id}/sign-out", include_in_schema=False)
@Access.PERSON
async def sign_out_from_the_page(request: Request, device_id: str) -> Response:
    await _sign_out(request, device_id)
    return redirect_to(request, "/me/devices")


async def _sign_out(request: Request, device_id: str) -> bool:
    return await site_of(request).devices.sign_out(visitors.required_person(request).id, device_id)


@router.get("/me/not-you", include_in_schema=False)
@Access.ANYBODY
async def ask_before_starting_afresh(request: Request) -> Response:
    if not (me := visitors.person_of(request)):
        return redirect_to(request, "/")
    has_a_way_back = me.can_recover or len(await site_of(request).read(devices.of, me.id)) > 1
    return page(request, "people/not_you.html", name=person_name(me.name), has_a_way_back=has_a_way_back)


@router.post("/me/not-you", include_in_schema=False)
@Access.ANYBODY
async def start_afresh(request: Request) -> Response:
    if visitors.person_of(request):
        await _sign_out(request, visitors.caller_of(request).device or "")
    await visitors.start_afresh(request)
    return redirect_to(request, "/")


@router.get("/me/forget", include_in_schema=False)
@Access.ANYBODY
async def ask_before_forgetting(request: Request) -> Response:
    me = visitors.person_of(request)
    return (
        page(request, "people/forget.html", name=person_name(me.name)) if me else redirect_to(request, "/me")
    )


@router.post("/me/forget", include_in_schema=False)
@Access.ANYBODY
async def forget(request: Request) -> Response:
    if me := visitors.person_of(request):
        await site_of(request).people.forget(me.id)
    await visitors.start_afresh(request)
    return redirect_to(request, "/me/forgotten")


@router.get("/me/forgotten", include_in_schema=False)
@Access.ANYBODY
async def forgotten(request: Request) -> Response:
    return (
        redirect_to(request, "/me") if visitors.person_of(request) else page(request, "people/forgotten.html")
    )


@router.get("/api/me/devices", responses=problems(401), openapi_extra=SEATED)
@Access.PERSON
async def list_my_devices(request: Request) -> list[DeviceState]:
    """Every token and browser that acts for this person."""
    own = await site_of(request).read(devices.of, visitors.required_person(request).id)
    current = visitors.caller_of(request).device
    return [{"id": device.id, "label": device.label, "current": device.hash == current} for device in own]


@router.delete("/api/me/devices/{id}", status_code=204, responses=problems(401, 404), openapi_extra=SEATED)
@Access.PERSON
async def sign_a_device_out(request: Request, id: str) -> None:
    if not await _sign_out(request, id):
        raise NotFound("no_such_device", Text("You have no such device."))
