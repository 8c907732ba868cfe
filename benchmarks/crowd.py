"""What spectators cost."""

import asyncio
import time
from collections.abc import Awaitable
from statistics import median

from benchmarks import servers
from benchmarks.clients import Http, Socket
from benchmarks.games import Table, random_game
from benchmarks.report import Row

# A heartbeat deflates to less than this, and a move to more.
_HEARTBEAT = 30


async def gather(port: int, path: str, count: int) -> list[Socket]:
    crowd: list[Socket] = []
    while len(crowd) < count:
        crowd += await asyncio.gather(*(Socket.to(port, path) for _ in range(100)))
    return crowd


async def until_all_hear(crowd: list[Socket], request: Awaitable[object]) -> float:
    waiting, done = len(crowd), asyncio.Event()

    def hear(payload: bytes) -> None:
        nonlocal waiting
        waiting -= len(payload) > _HEARTBEAT
        if not waiting:
            done.set()

    for socket in crowd:
        socket.on_message = hear
    started = time.perf_counter()
    await asyncio.gather(request, done.wait())
    return time.perf_counter() - started


async def fan_out() -> list[Row]:
    """Each move's push is caught by one more spectator, and the baseline then broadcasts those very bytes."""
    with servers.bare() as baseline, servers.pylos() as site:
        http = await Http.to(site.port)
        table = await Table.made(http)
        http.close()
        crowd, bare_crowd = (
            await gather(site.port, f"/r/{table.id}/live", 1000),
            await gather(baseline.port, "/live", 1000),
        )
        witness = await Socket.to(site.port, f"/r/{table.id}/live", inflate=True)
        pushes: asyncio.Queue[bytes] = asyncio.Queue()
        counted = asyncio.Event()

        def witnessed(text: bytes) -> None:
            if b'id="position"' in text:
                pushes.put_nowait(text)
            elif text.startswith(b"{"):  # by the first heartbeat, no head count is under way
                counted.set()

        witness.on_message = witnessed
        await counted.wait()
        http, bare_http, ours, theirs = await Http.to(site.port), await Http.to(baseline.port), [], []
        for ply, move in enumerate(random_game(0).moves[:30]):
            ours.append(await until_all_hear(crowd, table.send(http, move, ply)))
            push = (await pushes.get()).decode()
            theirs.append(await until_all_hear(bare_crowd, bare_http.request("POST /broadcast", push)))
        for each in (*crowd, *bare_crowd, witness):
            each.close()
        http.close()
        bare_http.close()
    return [Row.of_times("a move to the last of 1,000 spectators", median(ours), median(theirs), at_most=1.5)]


async def _memory_each(server: servers.Server, path: str) -> float:
    warm = await gather(server.port, path, 100)
    before = server.memory()
    crowd = await gather(server.port, path, 5000)
    each = (server.memory() - before) / len(crowd) / 1000
    for socket in warm + crowd:
        socket.close()
    return each


async def idle_memory() -> list[Row]:
    with servers.bare() as baseline:
        bare = await _memory_each(baseline, "/live")
    with servers.pylos() as site:
        http = await Http.to(site.port)
        table = await Table.made(http, moves=random_game(0).moves[:24])
        http.close()
        ours = await _memory_each(site, f"/r/{table.id}/live")
    target = "at most 100 KB", ours <= 100
    return [
        Row(
            "memory for each idle spectator, at 5,000",
            f"{ours:.0f} KB",
            f"{bare:.0f} KB",
            ours / bare,
            target=target,
        )
    ]
