"""Finds out who is asking, before any route runs."""

from fastapi import WebSocket
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Receive, Scope, Send

from app.fairness import FairSemaphore, within_budget
from app.people.codes import is_persons_token
from app.people.devices import PROGRAM, Device, label_of
from app.refusals import Unavailable
from app.rooms.tokens import hash_secret
from app.store.store import db_timeout
from app.web.http.guards.limits import limits_of
from app.web.http.site import site_of
from app.web.http.sockets import close_with
from app.web.http.visitors import Caller, secret_of

# When a crowd loads pages together, they are let in a few at a time, and moves pass between them.
# Their sockets come last, since a page shows its board without one.
PAGES_AT_ONCE = 2
_THE_SAME_FOR_ALL = "/static/", "/healthz", "/service-worker.js", "/manifest.webmanifest"


class Identify:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._pages = FairSemaphore(PAGES_AT_ONCE)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        is_personal = scope["type"] != "lifespan" and not scope["path"].startswith(_THE_SAME_FOR_ALL)
        if (
            is_personal
            and not limits_of(scope).is_framed
            and (secret := secret_of(connection := HTTPConnection(scope))) is not None
        ):
            try:
                finding = self._caller(connection, secret)
                scope["caller"] = await (finding if scope["type"] == "http" else within_budget(finding))
            except Unavailable as error:
                scope["caller"] = Caller(error=error)
                if scope["type"] == "websocket":
                    socket = WebSocket(scope, receive, send)
                    await socket.accept()
                    await close_with(socket, error)
                    return
        await self._app(scope, receive, send)

    async def _caller(self, connection: HTTPConnection, secret: str) -> Caller:
        scope, device = connection.scope, hash_secret(secret)
        # Skip the lookup for seat tokens, and for moves from cached devices.
        if scope["path"].startswith("/api/") and not is_persons_token(secret):
            return Caller(device)
        if limits_of(scope).is_a_move and (owner := site_of(connection).devices.cached.get(device)):
            return Caller(device, *owner)
        if scope.get("method", "GET") != "GET":
            return await _look_up(connection, device)
        async with db_timeout(), self._pages.acquire(if_idle=scope["type"] == "websocket"):
            return await _look_up(connection, device)


async def _look_up(connection: HTTPConnection, device: str) -> Caller:
    site, is_a_program = site_of(connection), connection.scope["path"].startswith("/api/")
    label = PROGRAM if is_a_program else label_of(connection.headers.get("user-agent", ""))
    is_a_page = connection.scope.get("method") == "GET" and not (
        is_a_program or "hx-request" in connection.headers
    )
    owner, rows = await site.devices.owner(Device(device, label), with_inbox=is_a_page)
    if not owner:
        return Caller(device)
    return Caller(device, *owner, await site.inboxes.from_rows(owner.person.id, rows) if rows else None)
