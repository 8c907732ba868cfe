"""Finds out who is asking before any route runs, so that none has to wait for it."""

from fastapi import WebSocket
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Receive, Scope, Send

from app.fairness import FairSemaphore
from app.people.codes import is_persons_token
from app.people.devices import PROGRAM, Device, label_of
from app.refusals import Unavailable
from app.rooms.tokens import hash_secret
from app.store.store import InTime
from app.web.http.site import site_of
from app.web.http.sockets import turn_away, within_budget
from app.web.http.visitors import Caller, secret_of

# When a crowd loads pages together, they are let in a few at a time, and moves pass between them.
# Their sockets come last, since a page shows its board without.
PAGES_AT_ONCE = 2
_THE_SAME_FOR_ALL = "/static/", "/healthz", "/service-worker.js", "/manifest.webmanifest"


class Identify:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._pages = FairSemaphore(PAGES_AT_ONCE)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "lifespan" and not scope["path"].startswith(_THE_SAME_FOR_ALL):
            connection = HTTPConnection(scope)
            secret = secret_of(connection)
            if secret is not None and (caller := _at_once(scope, secret)):
                scope["caller"] = caller
            elif secret is not None:
                look_up = _looked_up if scope.get("method", "GET") != "GET" else self._looked_up_in_turn
                finding = look_up(connection, hash_secret(secret))
                try:
                    scope["caller"] = await (
                        finding if scope["type"] == "http" else within_budget(finding)
                    )
                except Unavailable as trouble:
                    scope["caller"] = Caller(trouble=trouble)
                    if scope["type"] == "websocket":
                        socket = WebSocket(scope, receive, send)
                        await socket.accept()
                        await turn_away(socket, trouble)
                        return
        await self._app(scope, receive, send)

    async def _looked_up_in_turn(self, connection: HTTPConnection, device: str) -> Caller:
        async with InTime(), self._pages.acquire(if_idle=connection.scope["type"] == "websocket"):
            return await _looked_up(connection, device)


def _at_once(scope: Scope, secret: str) -> Caller | None:
    """A seat's token is nobody's, and a move trusts what is remembered of its device."""
    path, device = scope["path"], hash_secret(secret)
    if path.startswith("/api/") and not is_persons_token(secret):
        return Caller(device)
    person = path.endswith(("/move", "/moves")) and scope["state"]["site"].people.recent.get(device)
    return Caller(device, person) if person else None


async def _looked_up(connection: HTTPConnection, device: str) -> Caller:
    site, is_a_program = site_of(connection), connection.scope["path"].startswith("/api/")
    label = PROGRAM if is_a_program else label_of(connection.headers.get("user-agent", ""))
    is_a_page = (
        connection.scope.get("method") == "GET"
        and not is_a_program
        and "hx-request" not in connection.headers
    )
    person, rows = await site.people.owner(Device(device, label), with_desk=is_a_page)
    return Caller(device, person, await site.inboxes.of_rows(person.id, rows) if person and is_a_page else None)
