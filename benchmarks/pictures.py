"""Measures a picture and a GIF that the server has not drawn before, against a room's page."""

import time
from contextlib import closing
from itertools import count
from statistics import median

from benchmarks import servers
from benchmarks.clients import Http
from benchmarks.games import RoomClient, random_game
from benchmarks.report import Row

PLIES = 50


async def pictures() -> list[Row]:
    game = next(each for each in map(random_game, count()) if each.ply == PLIES)
    with servers.pylos() as site, closing(await Http.connect(site.port)) as http:
        room = await RoomClient.create(http)
        for ply, move in enumerate(game.moves):
            await room.post_move(http, move, ply)

        async def fetch(path: str) -> tuple[float, float, int]:
            cpu, began = site.cpu_seconds(), time.perf_counter()
            body = await http.request(f"GET /r/{room.id}{path}")
            return site.cpu_seconds() - cpu, time.perf_counter() - began, len(body)

        page = median([(await fetch(f"?ply={ply}"))[0] for ply in range(PLIES)])
        stills = [await fetch(f"/picture.png?ply={ply}") for ply in range(PLIES + 1)]
        gif_cpu, gif_time, gif_size = await fetch("/game.gif")
    times, largest = [cpu for cpu, _, _ in stills], max(size for _, _, size in stills)
    return [
        Row(
            "a 4×4 picture's CPU time and largest size, against a room's page",
            f"{median(times):.3f} s, at worst {max(times):.3f}; {largest / 1000:.0f} KB",
            f"{page:.4f} s",
            median(times) / page,
            target=("at most 0.15 s and 300 KB", max(times) <= 0.15 and largest <= 300_000),
        ),
        Row(
            f"a GIF of {PLIES} plies, against its pictures",
            f"{gif_time:.2f} s; {gif_size / 1e6:.2f} MB",
            f"{sum(times):.2f} s",
            gif_cpu / sum(times),
            target=("at most 3 s and 3 MB", gif_time <= 3 and gif_size <= 3e6),
        ),
    ]
