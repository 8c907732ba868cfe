"""Measures how far one busy IP address can slow down other visitors, with the default rate limits on."""

import asyncio
import json
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, closing, suppress
from functools import partial
from itertools import count

from benchmarks import servers
from benchmarks.clients import Http, Refused, Socket
from benchmarks.games import VETERAN, VETERAN_ID, RoomClient, cookie_header, fill_history, random_game
from benchmarks.long_games import long_game
from benchmarks.moves import timed
from benchmarks.report import Row

SECONDS = 5
HEAVY_ADDRESS = "127.0.0.2"
PROMISED_CORES = 1 / 3
Load = Callable[[Http], Awaitable[object]]


async def _slowest_move(port: int) -> float:
    """Plays ten moves a second for `SECONDS`, and returns the time that the slowest took."""
    times, until = [], time.monotonic() + SECONDS
    with closing(await Http.connect(port)) as http:
        for seed in count():
            room = await RoomClient.create(http)
            for ply, move in enumerate(random_game(seed).moves):
                times.append(await timed(room.post_move(http, move, ply)))
                await asyncio.sleep(0.1)
                if time.monotonic() > until:
                    return max(times)
    raise AssertionError


@asynccontextmanager
async def _under_load(port: int, load: Load, connections: int, pause: float = 0) -> AsyncIterator[None]:
    """Repeats `load` from the heavy address during the block. A refused client waits `pause` seconds."""

    async def repeat() -> None:
        with closing(await Http.connect(port, HEAVY_ADDRESS)) as http:
            while True:
                try:
                    await load(http)
                except Refused as refused:
                    if refused.args[0] not in (422, 429):
                        raise
                    await asyncio.sleep(pause)

    loads = [asyncio.create_task(repeat()) for _ in range(connections)]
    yield
    for task in loads:
        task.cancel()
        with suppress(asyncio.CancelledError):
            await task


async def bystander() -> list[Row]:
    """Reports the worst of several loads. Each gets a new server, so that no backlog carries over."""
    moves = long_game(1999, size=8).moves
    long_room = json.dumps({"size": 8, "seat": 0, "moves": moves})
    line = json.dumps({"text": "?" * 140})
    as_json, gzip = "Content-Type: application/json\r\n", "Accept-Encoding: gzip\r\n"
    loads: dict[str, tuple[int, Callable[[RoomClient, Http], Awaitable[object]]]] = {
        "long rooms": (115, lambda _, http: http.request("POST /api/rooms", long_room, as_json)),
        "junk imports": (12, lambda _, http: http.request("POST /api/records", "a\n" * 131_000)),
        "long imports": (
            50,
            lambda _, http: http.request("POST /api/records", f"Size: 8\n{' '.join(moves)}"),
        ),
        "replay pages": (200, lambda room, http: http.request(f"GET /r/{room.id}?ply=1000", "", gzip)),
        "legal moves": (200, lambda room, http: http.request(f"GET /api/rooms/{room.id}/legal-moves")),
        "static files": (500, lambda _, http: http.request("GET /static/x/img/preview.jpg")),
        "chat": (
            20,
            lambda room, http: http.request(
                f"POST /api/rooms/{room.id}/chat",
                line,
                f"{as_json}Authorization: Bearer {room.tokens[0]}\r\n",
            ),
        ),
    }
    slowest, source = {}, HEAVY_ADDRESS
    for name, (connections, load) in loads.items():
        with servers.pylos(rate_limits=True) as site:
            with closing(await Http.connect(site.port, source)) as http:
                room = await RoomClient.create(http, size=8, moves=moves)
            path, crowd = f"/r/{room.id}/live", 590 * (name == "chat")
            arriving = asyncio.gather(*(Socket.connect(site.port, path, source=source) for _ in range(crowd)))
            async with _under_load(site.port, partial(load, room), connections):
                slowest[name] = await _slowest_move(site.port)
            for socket in await arriving:
                socket.close()
    with servers.pylos(rate_limits=True) as site:
        alone = await _slowest_move(site.port)
    name = max(slowest, key=slowest.__getitem__)
    return [
        Row(
            "the slowest move beside one heavy address",
            f"{slowest[name] * 1000:.0f} ms, with {name}",
            f"{alone * 1000:.0f} ms",
            slowest[name] / alone,
            target=("at most 500 ms more", slowest[name] - alone <= 0.5),
        )
    ]


async def history_reader() -> list[Row]:
    """Measures the cores that one address takes by reading a history of 5,000 games again and again.

    It reports the worst of several requests. A filter that matches no game makes the database scan them all.
    """
    cookie, cores = cookie_header(VETERAN), {}
    with servers.pylos(
        partial(servers.call, fill_history, count=5000, now=time.time()), rate_limits=True
    ) as site:
        with closing(await Http.connect(site.port)) as http:
            stranger = (await http.json("/api/people", {}))["id"]
        paths = {
            "the page": "/me",
            "the page, by opponent": f"/me?opponent={stranger}",
            "JSON": f"/api/people/{VETERAN_ID}/games?limit=100",
            "JSON, by opponent": f"/api/people/{VETERAN_ID}/games?opponent={stranger}",
        }
        for name, path in paths.items():
            read = partial(Http.request, line=f"GET {path}", headers=cookie)
            async with _under_load(site.port, read, connections=16, pause=0.1):
                await asyncio.sleep(1)  # An address may exceed its share in a short first burst.
                started, before = time.monotonic(), site.cpu_seconds()
                await asyncio.sleep(SECONDS)
                cores[name] = (site.cpu_seconds() - before) / (time.monotonic() - started)
    name = max(cores, key=cores.__getitem__)
    return [
        Row(
            "cores taken by one address that keeps reading a long history, against its share",
            f"{cores[name]:.2f}, with {name}",
            f"{PROMISED_CORES:.2f}",
            cores[name] / PROMISED_CORES,
            # The margin is for background work and for parsing requests, which no address is charged for.
            at_most=1.2,
        )
    ]


async def _slowest_reply(port: int) -> float:
    times = []
    with closing(await Http.connect(port)) as http:
        for _ in range(5):
            started, room = time.perf_counter(), await http.json("/api/rooms", {"seat": 1, "computer": 2})
            while not json.loads(await http.request(f"GET /api/rooms/{room['id']}"))["ply"]:  # noqa: ASYNC110
                await asyncio.sleep(0.05)
            times.append(time.perf_counter() - started)
    return max(times)


async def shared_computer() -> list[Row]:
    """Times level 2's reply while another address has 100 games against level 5 and 16 reviews queued."""
    with (
        servers.pylos(rate_limits=True) as site,
        closing(await Http.connect(site.port, HEAVY_ADDRESS)) as http,
    ):
        for _ in range(2):  # The first round only starts the worker processes.
            alone = max(await asyncio.gather(_slowest_reply(site.port), _slowest_reply(site.port)))
        for seed in range(16):
            record = await http.request("POST /api/records", " ".join(random_game(seed).moves))
            await http.request(f"GET /r/{json.loads(record)['id']}/review")
        for _ in range(100):
            await http.post("/api/rooms", {"seat": 1, "computer": 5})
        beside = await _slowest_reply(site.port)
    return [
        Row(
            "the computer's slowest reply beside one heavy address",
            f"{beside:.1f} s",
            f"{alone:.1f} s",
            beside / alone,
            target=("at most 4 s", beside <= 4),
        )
    ]
