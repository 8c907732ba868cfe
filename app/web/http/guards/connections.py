"""Limits in the HTTP protocol: the size of headers, the time to arrive, and open connections."""

import asyncio
from collections import Counter
from collections.abc import Container
from typing import Any

from app.web.http.guards.rates import network_of
from app.web.http.problems import HeadTooLarge, TooSlow, problem_document
from app.web.http.upgrades import PlainHttpProtocol
from pylos.refusals import Refusal
from pylos.text import Text

MAX_HEAD = 32 * 1024
HEAD_SECONDS, REQUEST_SECONDS = 10, 30
CONNECTIONS_PER_ADDRESS = 1000
# This must exceed Caddy's two minutes, or it may send a request down a connection that is closing.
KEEP_ALIVE = 130


class LimitedProtocol(PlainHttpProtocol):
    """Adds size and time limits to uvicorn's protocol, which has none for headers."""

    _deadline: asyncio.TimerHandle | None = None
    _began_at: float | None = None
    _has_head = False
    _overhead = 0
    """The bytes of the incoming request that are not its body."""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._expect(self.loop.time() + REQUEST_SECONDS)

    def connection_lost(self, exc: Exception | None) -> None:
        self._release()
        super().connection_lost(exc)

    def handle_websocket_upgrade(self) -> None:
        self._release()
        super().handle_websocket_upgrade()

    def data_received(self, data: bytes) -> None:
        self._began_at = self._began_at or self.loop.time()
        self._overhead += len(data)
        super().data_received(data)
        if self._began_at is None or self.transport.get_protocol() is not self:
            self._expect(None)
        elif self._overhead > MAX_HEAD:
            self._refuse(_too_large())
        else:
            self._expect(self._began_at + (REQUEST_SECONDS if self._has_head else HEAD_SECONDS))

    def on_message_begin(self) -> None:
        self._began_at = self._began_at or self.loop.time()
        super().on_message_begin()

    def on_headers_complete(self) -> None:
        self._has_head = True
        if self._overhead > MAX_HEAD and self._head_size() > MAX_HEAD:
            self._refuse(_too_large())
            raise _too_large()  # This stops the parser.
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._overhead -= len(body)
        super().on_body(body)

    def on_message_complete(self) -> None:
        self._has_head = False
        if not self.plain_head:
            self._began_at, self._overhead = None, 0
        super().on_message_complete()

    def send_400_response(self, msg: str) -> None:
        if not self.transport.is_closing():
            super().send_400_response(msg)

    def _head_size(self) -> int:
        return len(self.url) + sum(len(name) + len(value) + 4 for name, value in self.headers)

    def _expect(self, deadline: float | None) -> None:
        if self._deadline:
            self._deadline.cancel()
        self._deadline = None if deadline is None else self.loop.call_at(deadline, self._give_up)

    def _give_up(self) -> None:
        if self._began_at is None:
            self.transport.close()
        else:
            self._refuse(TooSlow("too_slow", Text("The request took too long to arrive.")))

    def _refuse(self, refusal: Refusal) -> None:
        if not self.transport.is_closing() and not (
            self._has_head and self.cycle and self.cycle.response_started
        ):
            reply = problem_document(refusal)
            head = [b"HTTP/1.1 %d " % reply.status_code, *(b"%b: %b" % each for each in reply.raw_headers)]
            self.transport.write(b"\r\n".join([*head, b"connection: close", b"", bytes(reply.body)]))
        self.transport.close()

    def _release(self) -> None:
        self._expect(None)


class CountingProtocol(LimitedProtocol):
    """Also limits the connections of each address, without its sockets. A proxy's are not counted."""

    proxies: Container[str] = ()
    _open: Counter[str] = Counter()  # noqa: RUF012 (shared on purpose)
    _address: str | None = None

    def connection_made(self, transport: Any) -> None:
        super().connection_made(transport)
        peer = self.client[0].removeprefix("::ffff:") if self.client else ""
        if peer in self.proxies:
            return
        self._address = network_of(peer)
        self._open[self._address] += 1
        if self._open[self._address] > CONNECTIONS_PER_ADDRESS:
            transport.abort()

    def _release(self) -> None:
        super()._release()
        if self._address is not None:
            self._open[self._address] -= 1
            if not self._open[self._address]:
                del self._open[self._address]
            self._address = None


def _too_large() -> HeadTooLarge:
    why = Text("A request's address and headers can have at most %(n)s KiB.", n=MAX_HEAD // 1024)
    return HeadTooLarge("headers_too_large", why)
