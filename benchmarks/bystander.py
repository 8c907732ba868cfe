"""A visitor who plays and reads while the server is busy with something else, and times each request."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Iterable
from contextlib import closing
from functools import partial
from itertools import repeat
from typing import Any

from benchmarks.clients import Http, Refused
from benchmarks.games import RoomClient, random_game

PAUSE = 0.02

Request = Callable[[], Awaitable[object]]


async def _slowest(requests: Iterable[Request], until: asyncio.Future[Any]) -> float:
    slowest = 0.0
    for request in requests:
        if until.done():
            return slowest
        started = time.perf_counter()
        await retrying(request)
        slowest = max(slowest, time.perf_counter() - started)
        await asyncio.sleep(PAUSE)
    raise TimeoutError("the bystander ran out of games")


async def retrying(request: Request) -> Any:
    """Sends a request again for as long as the server answers 503, as a page does."""
    while True:
        try:
            return await request()
        except Refused as refused:
            if refused.args[0] != 503:
                raise


async def slowest_move(port: int, rooms: list[RoomClient], until: asyncio.Future[Any]) -> float:
    """Plays in `rooms`, one after another, until `until` is done. Returns the time of the slowest move."""
    moves = random_game(0).moves
    with closing(await Http.connect(port)) as http:
        return await _slowest(
            (partial(room.post_move, http, move, ply) for room in rooms for ply, move in enumerate(moves)),
            until,
        )


async def slowest_read(port: int, path: str, until: asyncio.Future[Any]) -> float:
    """Requests `path` repeatedly until `until` is done. Returns the time of the slowest request."""
    with closing(await Http.connect(port)) as http:
        return await _slowest(repeat(partial(http.request, f"GET {path}")), until)
