"""Measures what happens when the clocks of thousands of games run out at the same moment."""

import asyncio
import json
import time
from contextlib import ExitStack, closing
from typing import Any

from benchmarks import bystander, servers
from benchmarks.clients import Http, in_parallel
from benchmarks.games import RoomClient, random_game
from benchmarks.report import Row

GAMES = 5000
# Clocks are started this many seconds apart, which is slow enough for the server to keep up.
START_EVERY = 0.004
# The last clock to be started has this many seconds on it.
SHORTEST_CLOCK = 10
# The bystander starts this many seconds early, because preparing for a deadline may delay requests too.
LEAD = 3
POLL_EVERY = 0.25


async def _games_that_end_together(port: int) -> tuple[list[RoomClient], float]:
    """Returns the games, and the seconds between the first of their deadlines and the last.

    A clock starts with Dark's first move. Those moves are sent on a schedule, and each game's clock is as
    much shorter as it starts later.
    """
    first_move, second_move = random_game(0).moves[:2]
    longest = SHORTEST_CLOCK + GAMES * START_EVERY

    async def create(http: Http, number: int) -> RoomClient:
        room = await RoomClient.create(http, clock={"initial": longest - number * START_EVERY})
        await room.post_move(http, first_move, 0)
        return room

    async def start_clock(http: Http, number: int) -> float:
        due = started + number * START_EVERY
        await asyncio.sleep(due - time.monotonic())
        await rooms[number].post_move(http, second_move, 1)
        return time.monotonic() - due

    rooms = await in_parallel(port, create, GAMES)
    started = time.monotonic()
    delays = await in_parallel(port, start_clock, GAMES)
    return rooms, max(delays)


async def _state(port: int, room: RoomClient) -> Any:
    with closing(await Http.connect(port)) as http:
        return json.loads(await http.request(f"GET /api/rooms/{room.id}"))


async def _time_when_all_have_ended(port: int) -> float:
    with closing(await Http.connect(port)) as http:
        while True:
            lobby = await bystander.retrying(lambda: http.request("GET /api/rooms?status=playing&limit=1"))
            if not json.loads(lobby)["games"]:
                return time.monotonic()
            await asyncio.sleep(POLL_EVERY)


async def _slowest_request(port: int, rooms: list[RoomClient], until: asyncio.Future[float]) -> float:
    return max(
        await asyncio.gather(
            bystander.slowest_move(port, rooms, until),
            bystander.slowest_read(port, f"/api/rooms/{rooms[0].id}", until),
        )
    )


async def _as_clocks_run_out(restart: bool) -> Row:
    with servers.sqlite_database() as url, ExitStack() as running:
        site = running.enter_context(servers.pylos_on(url))
        with closing(await Http.connect(site.port)) as http:
            # These are unlisted, so that the lobby is empty once the timed games have ended.
            own = [await RoomClient.create(http, visibility="unlisted") for _ in range(100)]
        quiet = await _slowest_request(site.port, own[:10], asyncio.create_task(asyncio.sleep(3, 0.0)))
        rooms, spread = await _games_that_end_together(site.port)
        if restart:
            running.close()
            site = running.enter_context(servers.pylos_on(url))
        # A restart gives its time back to the clocks, so only the server knows when they will run out.
        seconds_left = (await _state(site.port, rooms[0]))["clock"]["left"][0]
        deadline = time.monotonic() + seconds_left
        assert seconds_left > LEAD, "the machine is too busy to start the clocks in time"
        await asyncio.sleep(seconds_left - LEAD)
        ended = asyncio.create_task(_time_when_all_have_ended(site.port))
        slowest = await _slowest_request(site.port, own[10:], ended)
        for room in rooms[::50]:
            state = await _state(site.port, room)
            assert state["result"]["reason"] == "time", state
    return Row(
        f"a bystander's slowest request as {GAMES:,} clocks run out within {spread * 1000:,.0f} ms"
        + (", after a restart" if restart else ""),
        f"{slowest * 1000:,.0f} ms; all have ended in {ended.result() - deadline:.1f} s",
        f"{quiet * 1000:.0f} ms",
        slowest / quiet,
        target=("at most 500 ms", slowest <= 0.5),
    )


async def deadlines() -> list[Row]:
    """Times a bystander's moves and reads, against the same requests before any clock has been started.

    After a restart the server has none of the games in memory, so it must also load each one to end it.
    """
    return [await _as_clocks_run_out(restart) for restart in (False, True)]
