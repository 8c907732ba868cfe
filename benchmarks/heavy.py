"""What one heavy address does to a bystander on another, within the default limits."""

import asyncio
import json
import time
from collections.abc import Awaitable, Callable
from contextlib import closing, suppress
from functools import partial
from itertools import count

from benchmarks import servers
from benchmarks.clients import Http, Refused, Socket
from benchmarks.games import Table, random_game
from benchmarks.long_games import long_game
from benchmarks.moves import timed
from benchmarks.report import Row

SECONDS = 5
Load = Callable[[Http], Awaitable[object]]


async def _slowest_move(port: int) -> float:
    """Of ten a second, for `SECONDS`."""
    times, until = [], time.monotonic() + SECONDS
    with closing(await Http.to(port)) as http:
        for seed in count():
            table = await Table.made(http)
            for ply, move in enumerate(random_game(seed).moves):
                times.append(await timed(table.send(http, move, ply)))
                await asyncio.sleep(0.1)
                if time.monotonic() > until:
                    return max(times)
    raise AssertionError


async def _beside(port: int, source: str, load: Load, connections: int) -> float:
    async def again_and_again() -> None:
        with closing(await Http.to(port, source)) as http:
            while True:
                try:
                    await load(http)
                except Refused as refused:
                    if refused.args[0] not in (422, 429):
                        raise

    loads = [asyncio.create_task(again_and_again()) for _ in range(connections)]
    slowest = await _slowest_move(port)
    for task in loads:
        task.cancel()
        with suppress(asyncio.CancelledError):
            await task
    return slowest


async def bystander() -> list[Row]:
    """Each load has a server of its own, so that none finds another's queue."""
    moves = long_game(1999, size=8).moves
    long_room = json.dumps({"size": 8, "seat": 0, "moves": moves})
    line = json.dumps({"text": "?" * 140})
    as_json, gzip = "Content-Type: application/json\r\n", "Accept-Encoding: gzip\r\n"
    loads: dict[str, tuple[int, Callable[[Table, Http], Awaitable[object]]]] = {
        "long rooms": (115, lambda _, http: http.request("POST /api/rooms", long_room, as_json)),
        "junk imports": (12, lambda _, http: http.request("POST /api/records", "a\n" * 131_000)),
        "long imports": (
            50,
            lambda _, http: http.request("POST /api/records", f"Size: 8\n{' '.join(moves)}"),
        ),
        "replay pages": (200, lambda table, http: http.request(f"GET /r/{table.id}?ply=1000", "", gzip)),
        "legal moves": (200, lambda table, http: http.request(f"GET /api/rooms/{table.id}/legal-moves")),
        "static files": (500, lambda _, http: http.request("GET /static/x/img/preview.jpg")),
        "chat": (20, lambda table, http: http.request(f"POST /api/rooms/{table.id}/chat", line, as_json)),
    }
    slowest, source = {}, "127.0.0.2"
    for name, (connections, load) in loads.items():
        with servers.pylos(rate_limits=True) as site:
            with closing(await Http.to(site.port, source)) as http:
                table = await Table.made(http, size=8, moves=moves)
            path, crowd = f"/r/{table.id}/live", 590 * (name == "chat")
            arriving = asyncio.gather(*(Socket.to(site.port, path, source=source) for _ in range(crowd)))
            slowest[name] = await _beside(site.port, source, partial(load, table), connections)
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


async def _slowest_reply(port: int) -> float:
    times = []
    with closing(await Http.to(port)) as http:
        for _ in range(5):
            started, room = time.perf_counter(), await http.json("/api/rooms", {"seat": 1, "computer": 2})
            while not json.loads(await http.request(f"GET /api/rooms/{room['id']}"))["ply"]:  # noqa: ASYNC110
                await asyncio.sleep(0.05)
            times.append(time.perf_counter() - started)
    return max(times)


async def shared_computer() -> list[Row]:
    """Level 2's reply, while another address has 100 games against level 5 and 16 reviews waiting."""
    with servers.pylos(rate_limits=True) as site, closing(await Http.to(site.port, "127.0.0.2")) as http:
        for _ in range(2):  # the first round starts the workers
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
