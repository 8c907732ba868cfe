"""Measures the time and memory that spectators cost."""

import asyncio
import time
from collections.abc import Awaitable
from statistics import median

from benchmarks import servers
from benchmarks.clients import Http, Socket
from benchmarks.games import RoomClient, random_game
from benchmarks.report import Row

# A compressed heartbeat has fewer bytes than this, and a compressed move has more.
_MAX_HEARTBEAT_BYTES = 30


async def open_spectators(port: int, path: str, count: int) -> list[Socket]:
    crowd: list[Socket] = []
    while len(crowd) < count:
        crowd += await asyncio.gather(*(Socket.connect(port, path) for _ in range(100)))
    return crowd


async def time_until_all_receive(crowd: list[Socket], request: Awaitable[object]) -> float:
    waiting, done = len(crowd), asyncio.Event()

    def receive(payload: bytes) -> None:
        nonlocal waiting
        waiting -= len(payload) > _MAX_HEARTBEAT_BYTES
        if not waiting:
            done.set()

    for socket in crowd:
        socket.on_message = receive
    started = time.perf_counter()
    await asyncio.gather(request, done.wait())
    return time.perf_counter() - started


async def fan_out() -> list[Row]:
    """Times a move to 1,000 spectators. The baseline broadcasts the same bytes to as many sockets."""
    with servers.bare() as baseline, servers.pylos() as site:
        http = await Http.connect(site.port)
        room = await RoomClient.create(http)
        http.close()
        crowd, bare_crowd = (
            await open_spectators(site.port, f"/r/{room.id}/live", 1000),
            await open_spectators(baseline.port, "/live", 1000),
        )
        recorder = await Socket.connect(site.port, f"/r/{room.id}/live", inflate=True)
        pushes: asyncio.Queue[bytes] = asyncio.Queue()
        settled = asyncio.Event()

        def record(text: bytes) -> None:
            if b'id="position"' in text:
                pushes.put_nowait(text)
            elif text.startswith(b"{"):  # Spectator counts have all been sent by the first heartbeat.
                settled.set()

        recorder.on_message = record
        await settled.wait()
        http, bare_http, ours, theirs = (
            await Http.connect(site.port),
            await Http.connect(baseline.port),
            [],
            [],
        )
        for ply, move in enumerate(random_game(0).moves[:30]):
            ours.append(await time_until_all_receive(crowd, room.post_move(http, move, ply)))
            push = (await pushes.get()).decode()
            theirs.append(
                await time_until_all_receive(bare_crowd, bare_http.request("POST /broadcast", push))
            )
        for each in (*crowd, *bare_crowd, recorder):
            each.close()
        http.close()
        bare_http.close()
    return [Row.of_times("a move to the last of 1,000 spectators", median(ours), median(theirs), at_most=1.5)]


async def _kilobytes_per_socket(server: servers.Server, path: str) -> float:
    warm = await open_spectators(server.port, path, 100)
    before = server.memory()
    crowd = await open_spectators(server.port, path, 5000)
    each = (server.memory() - before) / len(crowd) / 1000
    for socket in warm + crowd:
        socket.close()
    return each


async def idle_memory() -> list[Row]:
    with servers.bare() as baseline:
        bare = await _kilobytes_per_socket(baseline, "/live")
    with servers.pylos() as site:
        http = await Http.connect(site.port)
        room = await RoomClient.create(http, moves=random_game(0).moves[:24])
        http.close()
        ours = await _kilobytes_per_socket(site, f"/r/{room.id}/live")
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
