"""The link that brings a person back. Its secret is in the fragment, which no proxy sees or logs."""

import re
from typing import Annotated

from fastapi import APIRouter, Form, Request, Response

from app.rooms.tokens import hash_secret
from app.store import devices
from app.web.http import visitors
from app.web.http.cookies import set_cookie
from app.web.http.guards.access import Access
from app.web.http.rendering import page, redirect_to
from app.web.http.site import site_of
from app.web.people.links import Bring, ask_first, to_merge
from app.web.room.views.invitation import invitation_to

router = APIRouter(include_in_schema=False)

PATH, _JUST_MADE = "/recover", "pylos_recovery"
Typed = Annotated[str, Form()]


@router.post("/me/recovery")
@Access.PERSON
async def make_a_link(request: Request) -> Response:
    """A cookie takes the secret to the next page, which so needs no script to show it."""
    secret = await site_of(request).people.make_recovery_link(visitors.required_person(request).id)
    response = redirect_to(request, f"{PATH}#{secret}")
    set_cookie(request, response, _JUST_MADE, secret, seconds=30, path=PATH)
    return response


@router.get(PATH)
@Access.CODE
async def ask_for_the_secret(request: Request) -> Response:
    """The page's script posts the fragment."""
    if not (secret := request.cookies.get(_JUST_MADE)):
        return page(request, "people/recover.html")
    response = await _open(request, secret)
    response.delete_cookie(_JUST_MADE, PATH)
    return response


@router.post(PATH)
@Access.CODE
async def open_a_link(request: Request, link: Typed = "") -> Response:
    return await _open(request, re.split("[/#]", link.strip())[-1])


@router.get(PATH + "/{secret}")
@Access.CODE
async def open_a_link_with_a_path(request: Request, secret: str) -> Response:
    """People have saved links of this form, and they last until they are replaced."""
    return await _open(request, secret, is_in_the_path=True)


async def _open(request: Request, secret: str, is_in_the_path: bool = False) -> Response:
    link = await site_of(request).read(devices.find_recovery, hash_secret(secret))
    if visitors.visitor_of(request) != link.person.id:
        return await ask_first(request, link, "" if is_in_the_path else secret)
    invitation = invitation_to(request, f"{PATH}#{secret}")
    return page(request, "people/recovery.html", invitation=invitation, secret=secret)


@router.post("/me/recover")
@Access.CODE
async def recover(request: Request, secret: Typed = "", bring: Bring = "") -> Response:
    device, merged = visitors.browser_of(request), to_merge(request, bring)
    await site_of(request).devices.join(secret, device, merged, is_recovery=True)
    return redirect_to(request, "/me")


@router.post(PATH + "/{secret}")
@Access.CODE
async def recover_by_a_path(request: Request, secret: str, bring: Bring = "") -> Response:
    return await recover(request, secret, bring)
