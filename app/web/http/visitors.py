"""Who is asking. There are no passwords: a browser has a secret in a cookie, a program a bearer token."""

import re
from dataclasses import replace
from typing import NamedTuple

from fastapi import Request, Response
from starlette.requests import HTTPConnection

from app import access
from app.access import Viewer
from app.live.devices import Owner
from app.people.devices import Device, label_of
from app.people.person import Blocks, Person
from app.refusals import Unavailable, Unidentified
from app.rooms.inbox import Inbox
from app.rooms.tokens import hash_secret, new_secret
from app.web.http.cookies import drop_notice, set_cookie
from app.web.http.guards import rates
from app.web.http.site import site_of
from pylos.text import Text
from pylos.typed import clean_name

_SECRET = "pylos_visitor"
_WELL_FORMED = re.compile("[A-Za-z0-9_-]{32}")


class Caller(NamedTuple):
    device: str | None = None
    """The hash of the cookie's secret on a page, or of the bearer token under /api/."""
    person: Person | None = None
    blocks: Blocks = Blocks()
    inbox: Inbox | None = None
    """It is read only for a whole page."""
    error: Unavailable | None = None
    """Why the lookup failed. A page that needs no person is served all the same."""


NOBODY = Caller()


def is_a_program(connection: HTTPConnection) -> bool:
    path: str = connection.scope["path"]
    return path.startswith("/api/")


def secret_of(connection: HTTPConnection) -> str | None:
    if is_a_program(connection):
        scheme, _, token = connection.headers.get("authorization", "").partition(" ")
        return token.strip() if scheme.lower() == "bearer" else None
    secret: str = connection.scope.get("new_secret") or connection.cookies.get(_SECRET, "")
    return secret if _WELL_FORMED.fullmatch(secret) else None


def caller_of(connection: HTTPConnection) -> Caller:
    caller: Caller = connection.scope.get("caller", NOBODY)
    return caller


def person_of(connection: HTTPConnection) -> Person | None:
    caller = caller_of(connection)
    if caller.error:
        raise caller.error
    return caller.person


def visitor_of(connection: HTTPConnection) -> str | None:
    """Return the holder that they act as: their person, or else the hash of a seat's token."""
    if person := person_of(connection):
        return person.id
    return caller_of(connection).device if is_a_program(connection) else None


def viewer_of(connection: HTTPConnection) -> Viewer:
    words, caller = site_of(connection).names.words, caller_of(connection)
    return Viewer(words, visitor_of(connection), caller.person, caller.blocks, is_a_program(connection))


def required_person(connection: HTTPConnection) -> Person:
    if person := person_of(connection):
        return person
    if is_a_program(connection):
        raise Unidentified("no_person", Text("This needs a person's token, from POST /api/people."))
    raise Unidentified("no_person", Text("This device is signed out, or has not played yet."))


def browser_of(request: Request) -> Device:
    """A browser without a secret is given one, which `set_cookies` must then send."""
    request.scope["new_secret"] = secret = secret_of(request) or new_secret()
    return Device(hash_secret(secret), label_of(request.headers.get("user-agent", "")))


async def start_afresh(request: Request) -> None:
    """Give the browser a new secret, by which a block or a ban still finds it."""
    request.scope["new_secret"] = secret = new_secret()
    if device := caller_of(request).device:
        await site_of(request).devices.carry_over(device, hash_secret(secret))


async def ensure_person(request: Request) -> Person:
    """Return the visitor's person, who is made now if need be. A name that they typed becomes theirs."""
    form = await request.form()
    # An untouched field may hold a name that has since been changed, reset or forgotten.
    typed = None if form.get("name") == form.get("name_shown") else form.get("name")
    return await person_named(request, clean_name(typed) if isinstance(typed, str) else name_of(request))


async def person_named(request: Request, name: str) -> Person:
    site, person, device = site_of(request), person_of(request), browser_of(request)
    access.check_name(viewer_of(request), name)
    if not person:
        person, blocks = await register(request, device, name)
        request.scope["caller"] = Caller(device.hash, person, blocks)
    elif name != person.name:
        await site.people.change(person.id, name=name)
        person = replace(person, name=name)
        request.scope["caller"] = caller_of(request)._replace(person=person)
    return person


async def register(request: Request, device: Device, name: str, bot: bool = False) -> Owner:
    rates.spend(request, rates.PEOPLE)
    return await site_of(request).devices.register(device, name, bot)


def set_cookies(request: Request, response: Response) -> None:
    """The secret is set before any button is pressed, so that both halves of a double click carry it."""
    # A cross-site request may have been stripped of the cookie, and a new one would unseat its owner.
    if request.method == "GET" or "new_secret" in request.scope:
        set_cookie(request, response, _SECRET, secret_of(request) or new_secret())
    drop_notice(request, response)


def name_of(request: Request) -> str:
    person = caller_of(request).person
    return person.name if person else ""
