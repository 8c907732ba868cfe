"""Keeping one socket up to date, whatever it is sent."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import asynccontextmanager, suppress
from typing import Any, TypeVar

from fastapi import WebSocket, WebSocketDisconnect

from app.live.channels import Channel
from app.live.inboxes import Inbox
from app.fairness import current_client
from app.live.rooms import no_such_room
from app.live.topics import Topic, Watcher
from app.refusals import Refusal
from app.web.http.assets import RELEASE
from app.web.http.problems import http_status
from app.web.http.site import site_of
from app.web.http.visitors import caller_of, person_of, visitor_of

log = logging.getLogger("pylos.sockets")
T = TypeVar("T")

# A script can't see the protocol's own pings, so a page tells a dead socket by the lack of these.
HEARTBEAT_EVERY = 5
MAX_MESSAGE = 1024
# A page says these of itself. Nothing else is read, but some libraries keep a socket alive by sending.
HIDDEN, SHOWN = "hidden", "shown"
MESSAGES_A_MINUTE = 60
TOO_MANY_MESSAGES, SERVER_ERROR, CONNECT_AGAIN, TRY_AGAIN_LATER = 1008, 1011, 1012, 1013
_NO_DESK = Inbox("")


@asynccontextmanager
async def accepted(socket: WebSocket) -> AsyncIterator[Watcher]:
    """A refusal inside closes the socket with its reason."""
    watcher, device = Watcher(visitor_of(socket)), caller_of(socket).device
    watcher.is_hidden = HIDDEN in socket.query_params
    with site_of(socket).topics.watching(watcher, *([Topic("device", device)] if device else [])):
        await socket.accept()
        try:
            yield watcher
        except Refusal as refusal:
            await turn_away(socket, refusal)


@asynccontextmanager
async def own_inbox(socket: WebSocket, watcher: Watcher) -> AsyncIterator[Inbox]:
    """It is empty for somebody who is no person."""
    if person := person_of(socket):
        with site_of(socket).inboxes.watching(watcher, person.id) as inbox:
            await within_budget(site_of(socket).inboxes.fill(inbox))
            yield inbox
    else:
        yield _NO_DESK


async def follow_room(
    socket: WebSocket, watcher: Watcher, room_id: str, update: Callable[[Channel], str], heartbeat: bool
) -> None:
    """Sends whatever `update` gives whenever the room's channel changes."""
    site = site_of(socket)
    room = await within_budget(site.rooms.get(room_id))

    def update_while_there() -> str:
        if channel.closed:
            raise no_such_room()
        return update(channel)

    site.roll_call.note(room, watcher.holder)
    with site.channels.watching(room, watcher) as channel:
        await serve(socket, watcher, update_while_there, heartbeat)


def is_from_another_release(socket: WebSocket) -> bool:
    """Only a browser sends an origin, and only its page can be reloaded."""
    return "origin" in socket.headers and socket.query_params.get("release") != RELEASE


async def within_budget(work: Coroutine[Any, Any, T]) -> T:
    budget = current_client.get().budget
    return await (budget.run(work, patient=True) if budget else work)


async def turn_away(socket: WebSocket, refusal: Refusal) -> None:
    status = http_status(refusal)
    await _close(socket, TRY_AGAIN_LATER if status == 503 else 4000 + status, refusal.code)


async def serve(socket: WebSocket, watcher: Watcher, update: Callable[[], str], heartbeat: bool) -> None:
    # A task of its own, so that a send stuck on a client who never reads ends when the socket does.
    sender = asyncio.create_task(_send(socket, watcher, update, heartbeat))
    clock = asyncio.get_running_loop().time
    minute, messages = 0.0, 0
    try:
        while (message := await socket.receive())["type"] != "websocket.disconnect":
            if message.get("text") in (HIDDEN, SHOWN):
                watcher.is_hidden = message["text"] == HIDDEN
                watcher.woken.set()
                if watcher.on_turning:
                    watcher.on_turning()
            if clock() - minute > 60:
                minute, messages = clock(), 0
            messages += 1
            if messages > MESSAGES_A_MINUTE:
                await _close(socket, TOO_MANY_MESSAGES, "too_many_messages")
                return
    finally:
        sender.cancel()


async def _send(socket: WebSocket, watcher: Watcher, update: Callable[[], str], heartbeat: bool) -> None:
    loop, now, woken = asyncio.get_running_loop(), site_of(socket).now, watcher.woken
    budget, beat_due = current_client.get().budget, False
    timer: asyncio.TimerHandle | None = None

    def beat() -> None:
        nonlocal beat_due, timer
        beat_due, timer = True, loop.call_later(HEARTBEAT_EVERY, beat)
        woken.set()

    async def push() -> bool:
        nonlocal beat_due
        woken.clear()
        message, beat_due = update() or (f'{{"now":{now():.3f}}}' if beat_due else ""), False
        try:
            if message:
                await socket.send_text(message)
        except (WebSocketDisconnect, RuntimeError):  # the latter is a send after a close
            return False
        return True

    if heartbeat:
        timer = loop.call_later(HEARTBEAT_EVERY, beat)
    try:
        while await woken.wait():
            if watcher.is_dismissed:
                await _close(socket, CONNECT_AGAIN, "device_changed")
                return
            # A socket that has to wait for its address's share skips to the newest, like any slow one.
            if not await (budget.run(push(), patient=True) if budget else push()):
                return
    except Refusal as refusal:
        await turn_away(socket, refusal)
    except Exception:
        log.exception("a push failed")
        await _close(socket, SERVER_ERROR, "server_error")
    finally:
        if timer:
            timer.cancel()


async def _close(socket: WebSocket, code: int, reason: str) -> None:
    with suppress(WebSocketDisconnect, RuntimeError):
        await socket.close(code, reason)
