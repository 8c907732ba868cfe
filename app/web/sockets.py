"""Keeping one socket up to date, whatever it is sent."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from fastapi import WebSocket, WebSocketDisconnect

from app.live.channels import Channel, Watcher
from app.refusals import Refusal
from app.web.problems import status_of
from app.web.site import site_of

# A script can't see the protocol's own pings, so a page tells a dead socket by the lack of these.
HEARTBEAT_EVERY = 5
TRY_AGAIN_LATER = 1013


async def follow_room(
    socket: WebSocket, room_id: str, holder: str | None, news: Callable[[Channel], str], heartbeat: bool
) -> None:
    """Sends whatever `news` has to say whenever the room's channel changes."""
    site, watcher = site_of(socket), Watcher(holder)
    await socket.accept()
    try:
        room = await site.hall.room(room_id)
    except Refusal as refusal:
        await turn_away(socket, refusal)
        return
    with site.channels.watching(room, watcher) as channel:
        await serve(socket, watcher.woken, lambda: news(channel), heartbeat)


async def turn_away(socket: WebSocket, refusal: Refusal) -> None:
    status = status_of(refusal)
    with suppress(WebSocketDisconnect, RuntimeError):
        await socket.close(TRY_AGAIN_LATER if status in (429, 503) else 4000 + status, refusal.code)


async def serve(socket: WebSocket, woken: asyncio.Event, news: Callable[[], str], heartbeat: bool) -> None:
    loop, now = asyncio.get_running_loop(), site_of(socket).hall.now
    beat_due = False
    timer: asyncio.TimerHandle | None = None

    def beat() -> None:
        nonlocal beat_due, timer
        beat_due, timer = True, loop.call_later(HEARTBEAT_EVERY, beat)
        woken.set()

    async def listen() -> None:
        while (await socket.receive())["type"] != "websocket.disconnect":
            pass
        woken.set()

    if heartbeat:
        timer = loop.call_later(HEARTBEAT_EVERY, beat)
    listener = asyncio.create_task(listen())
    try:
        while await woken.wait() and not listener.done():
            woken.clear()
            message, beat_due = news() or (f'{{"now":{now():.3f}}}' if beat_due else ""), False
            if message:
                try:
                    await socket.send_text(message)
                except (WebSocketDisconnect, RuntimeError):  # uvicorn's word for a send after a close
                    return
    finally:
        listener.cancel()
        if timer:
            timer.cancel()
