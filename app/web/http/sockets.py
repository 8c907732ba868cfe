"""A WebSocket that watches feeds, and sends an update whenever one of them wakes it."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from typing import Any, Self, TypeVar

from fastapi import WebSocket, WebSocketDisconnect

from app.access import Viewer
from app.fairness import within_budget
from app.live.feeds import Feed, Feeds, Watcher
from app.live.tasks import aligned
from app.rooms.inbox import Inbox
from app.web.http.problems import http_status
from app.web.http.site import site_of
from app.web.http.visitors import caller_of, person_of, viewer_of, visitor_of
from pylos.refusals import Refusal

log = logging.getLogger("pylos.sockets")
T = TypeVar("T")

# A script can't see the protocol's own pings, so a page tells a dead socket by the lack of these.
HEARTBEAT_EVERY, SLOW_HEARTBEAT_EVERY = 5, 55
MAX_MESSAGE = 1024
# A page sends these two words. Nothing else is read, but some libraries keep a socket alive by sending.
HIDDEN, SHOWN = "hidden", "shown"
MESSAGES_A_MINUTE = 60
TOO_MANY_MESSAGES, SERVER_ERROR, CONNECT_AGAIN, TRY_AGAIN_LATER = 1008, 1011, 1012, 1013
_NO_INBOX = Inbox()


class LiveSocket(Watcher):
    def __init__(self, socket: WebSocket) -> None:
        super().__init__(visitor_of(socket), HIDDEN in socket.query_params, caller_of(socket).device)
        self.socket, self.site = socket, site_of(socket)
        self._feeds: list[Feed[Any]] = []
        self._inbox: Feed[Inbox] | None = None
        self._on_exit = AsyncExitStack()
        self._heartbeat: asyncio.TimerHandle | None = None
        self._heartbeat_every: float | None = None
        self._is_heartbeat_due = False

    @classmethod
    @asynccontextmanager
    async def accepted(cls, socket: WebSocket) -> AsyncIterator[Self]:
        """A refusal that is raised inside closes the socket with its code."""
        self = cls(socket)
        async with self._on_exit:
            if device := caller_of(socket).device:
                self._on_exit.enter_context(self.site.devices.connected(device, self))
            await socket.accept()
            try:
                yield self
            except Refusal as refusal:
                await close_with(socket, refusal)

    async def watch(self, feeds: Feeds[T], key: str) -> Feed[T]:
        feed = await self._on_exit.enter_async_context(feeds.watching(key, self))
        self._feeds.append(feed)
        return feed

    def watch_soon(self, feeds: Feeds[T], key: str) -> None:
        """Begin to watch from inside an update. The socket is woken when the feed has its value."""

        async def watch() -> None:
            async with feeds.watching(key, self):
                self.woken.set()
                await asyncio.Future()

        self._on_exit.callback(self.site.tasks.start(watch()).cancel)

    async def watch_inbox(self) -> None:
        if person := person_of(self.socket):
            self._inbox = await self.watch(self.site.inboxes, person.id)

    @property
    def inbox(self) -> Inbox:
        return self._inbox.value if self._inbox else _NO_INBOX

    @property
    def viewer(self) -> Viewer:
        viewer = viewer_of(self.socket)
        return viewer._replace(blocks=self.inbox.blocks) if self._inbox else viewer

    async def serve_json(self, version: Callable[[], object], text: Callable[[], str]) -> None:
        """Send the text on connecting, and again whenever the version changes."""
        sent: list[object] = []

        def update() -> str:
            before, sent[:] = sent[:], [version()]
            return "" if sent == before else text()

        await self.run(update)

    async def run(self, update: Callable[[], str], heartbeat: float | None = None) -> None:
        """Send what `update` returns after each waking, and something at least every `heartbeat` seconds."""
        loop, minute, messages = asyncio.get_running_loop(), 0.0, 0
        # Sending has its own task, so that a send stuck on a client who never reads ends with the socket.
        sender = asyncio.create_task(self._keep_sending(update))
        self._heartbeat_every = heartbeat
        self._wait_for_a_beat()
        try:
            while (message := await self.socket.receive())["type"] != "websocket.disconnect":
                if message.get("text") in (HIDDEN, SHOWN):
                    self.is_hidden = message["text"] == HIDDEN
                    self.woken.set()
                    for feed in self._feeds:
                        feed.kind.on_watchers(feed.key)
                if loop.time() - minute > 60:
                    minute, messages = loop.time(), 0
                if (messages := messages + 1) > MESSAGES_A_MINUTE:
                    await _close(self.socket, TOO_MANY_MESSAGES, "too_many_messages")
                    return
        finally:
            sender.cancel()
            if self._heartbeat:
                self._heartbeat.cancel()

    def _wait_for_a_beat(self) -> None:
        if self._heartbeat:
            self._heartbeat.cancel()
        if self._heartbeat_every:
            self._heartbeat = asyncio.get_running_loop().call_later(
                aligned(self._heartbeat_every), self._beat
            )

    def _beat(self) -> None:
        self._is_heartbeat_due = True
        self.woken.set()

    async def _keep_sending(self, update: Callable[[], str]) -> None:
        try:
            while await self.woken.wait() and not self.is_signed_out:
                # A socket that must wait for its address's budget skips to the newest, like any slow one.
                if not await within_budget(self._send(update)):
                    return
            await _close(self.socket, CONNECT_AGAIN, "device_changed")
        except Refusal as refusal:
            await close_with(self.socket, refusal)
        except Exception:
            log.exception("a push failed")
            await _close(self.socket, SERVER_ERROR, "server_error")

    async def _send(self, update: Callable[[], str]) -> bool:
        """Return whether the socket is still open."""
        self.woken.clear()
        message = update() or (f'{{"now":{self.site.now():.3f}}}' if self._is_heartbeat_due else "")
        self._is_heartbeat_due = False
        try:
            if message:
                self._wait_for_a_beat()
                await self.socket.send_text(message)
        except (WebSocketDisconnect, RuntimeError):  # The second is a send after a close.
            return False
        return True


def close_code(refusal: Refusal) -> int:
    status = http_status(refusal)
    return TRY_AGAIN_LATER if status == 503 else 4000 + status


async def close_with(socket: WebSocket, refusal: Refusal) -> None:
    await _close(socket, close_code(refusal), refusal.code)


async def _close(socket: WebSocket, code: int, reason: str) -> None:
    with suppress(WebSocketDisconnect, RuntimeError):
        await socket.close(code, reason)
