"""Refuses cross-site requests, and applies the rate limits and CPU budget of each address."""

import logging
import re
import time
from collections import Counter

from cachetools import LRUCache
from fastapi import Request, WebSocket
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Receive, Scope, Send

from app.fairness import Client, CpuBudget, current_client
from app.logs import warn_now_and_then
from app.refusals import Forbidden, TooOften, Unavailable
from app.settings import Settings
from app.web.http.guards import rates
from app.web.http.guards.limits import limits_of
from app.web.http.problems import problem_document, refuse, refuse_briefly
from app.web.http.visitors import secret_of
from pylos.refusals import Malformed, Refusal
from pylos.text import Text

log = logging.getLogger("pylos.admission")

SOCKETS_PER_ADDRESS = 600
_HOST = re.compile(rb"(?:[\w.-]{1,253}|\[[0-9a-fA-F:.]{2,45}\])(?::[0-9]{1,5})?")


class Admission:
    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self._app, self._settings = app, settings
        self._rates = rates.Rates()
        self._sockets: Counter[str] = Counter()
        self._all_sockets = 0
        self._budgets: LRUCache[tuple[str, bool], CpuBudget] = LRUCache(20_000)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
            return
        address = rates.network_of(scope["client"][0][:64]) if scope.get("client") else ""
        budget = self._budget(scope, address) if self._settings.rate_limits else None
        current_client.set(Client(address, budget))
        if not budget or scope["type"] != "http":
            await self._serve(scope, receive, send, address)
            return
        try:
            await budget.run(self._serve(scope, receive, send, address))
        except TooOften as refusal:
            warn_now_and_then(log, f"requests are being turned away: {refusal.code}")
            await refuse_briefly(Request(scope), refusal)(scope, receive, send)

    def _budget(self, scope: Scope, address: str) -> CpuBudget:
        """Moves and sockets have a separate budget, so that a heavy page holds up no classmate's game."""
        key = address, scope["type"] == "websocket" or limits_of(scope).is_a_move
        if key not in self._budgets:
            self._budgets[key] = CpuBudget()
        return self._budgets[key]

    async def _serve(self, scope: Scope, receive: Receive, send: Send, address: str) -> None:
        try:
            self._admit(scope, address)
        except Refusal as refusal:
            warn_now_and_then(log, f"requests are being turned away: {refusal.code}")
            if scope["type"] == "websocket":
                await WebSocket(scope, receive, send).send_denial_response(problem_document(refusal))
            elif refusal.code == "bad_host":  # A page would need the host for its links.
                await problem_document(refusal)(scope, receive, send)
            else:
                await refuse(Request(scope), refusal)(scope, receive, send)
            return
        if scope["type"] == "http":
            await self._app(scope, receive, send)
            return
        self._sockets[address] += 1
        self._all_sockets += 1
        try:
            await self._app(scope, receive, send)
        finally:
            self._all_sockets -= 1
            self._sockets[address] -= 1
            if not self._sockets[address]:
                del self._sockets[address]

    def _admit(self, scope: Scope, address: str) -> None:
        headers: dict[bytes, bytes] = dict(reversed(scope["headers"]))
        is_socket = scope["type"] == "websocket"
        if "has_an_untrusted_proxy" in scope:
            warn_now_and_then(
                log, "X-Forwarded-* headers are ignored: name your proxy in PYLOS_TRUSTED_PROXIES"
            )
        if not _HOST.fullmatch(headers.get(b"host", b"localhost")):
            raise Malformed("bad_host", Text("The Host header is not a host name."))
        if (is_socket or scope["method"] != "GET") and self._is_cross_site(headers):
            raise Forbidden("cross_site", Text("Requests from other sites are refused."))
        if is_socket and self._all_sockets >= self._settings.max_sockets:
            raise Unavailable("too_many_sockets", Text("The server is full. Try again in a moment."))
        if not self._settings.rate_limits or scope["path"].startswith("/static/"):
            return
        if is_socket and self._sockets[address] >= SOCKETS_PER_ADDRESS:
            raise TooOften("too_many_sockets", Text("Too many pages are open from your address."))
        scope["rates"] = self._rates
        limits, now = limits_of(scope), time.monotonic()
        # The sender's own rate comes first, so that one pupil can't use up the whole class's.
        if limits.rate_per_sender:
            sender = (secret_of(HTTPConnection(scope)) or "")[:64] or (address, scope["path"][:40])
            self._rates.spend(limits.rate_per_sender, sender, now)
        self._rates.spend(limits.rate, address, now)

    def _is_cross_site(self, headers: dict[bytes, bytes]) -> bool:
        """Browsers send one of these two headers. Programs send neither, and have no cookie to abuse."""
        if site := headers.get(b"sec-fetch-site"):
            return site not in (b"same-origin", b"none")
        origin = headers.get(b"origin", b"").lower()
        scheme, _, host = origin.partition(b"://")
        with_its_port = host + (b":443" if scheme == b"https" else b":80")
        is_ours = headers.get(b"host", b"?").lower() in (host, with_its_port)
        return bool(origin) and not is_ours and origin.decode("latin-1") != self._settings.public_url
