"""Refuses whoever lacks the access that a route declares, before the route is reached."""

from fastapi import WebSocket, WebSocketException
from starlette.requests import HTTPConnection

from app import access
from app.refusals import Forbidden
from app.rooms.tokens import hash_secret
from app.store import admin
from app.web.http.guards.access import Access, declared
from app.web.http.problems import no_such_page
from app.web.http.site import site_of
from app.web.http.sockets import close_code
from app.web.http.visitors import required_person, viewer_of
from pylos.refusals import Refusal
from pylos.text import Text

HOST_COOKIE = "pylos_admin"


async def check_access(connection: HTTPConnection) -> None:
    """A socket is opened before it is refused, so that it can close with the reason."""
    try:
        await _check(connection, declared[connection.scope["endpoint"]])
    except Refusal as refusal:
        if not isinstance(connection, WebSocket):
            raise
        await connection.accept()
        raise WebSocketException(close_code(refusal), refusal.code) from None


async def _check(connection: HTTPConnection, needed: Access) -> None:
    settings = site_of(connection).settings
    match needed:
        case Access.PERSON:
            required_person(connection)
        case Access.TV if not settings.lobby:
            raise no_such_page()
        case Access.TV:
            access.check_not_banned(viewer_of(connection))
        case Access.TOURNAMENT if not settings.tournaments:
            raise Forbidden("turned_off", Text("Tournaments are turned off on this server."))
        case Access.HOST:
            await check_is_the_host(connection)


async def check_is_the_host(connection: HTTPConnection) -> None:
    session = hash_secret(connection.cookies.get(HOST_COOKIE, ""))
    if not await site_of(connection).read(admin.is_valid, session):
        raise no_such_page()
