"""Measures what a small machine feels most: the first move after an installation, and memory."""

import asyncio
import os
import random
import tempfile
import time
from collections.abc import AsyncIterator, Awaitable
from contextlib import asynccontextmanager
from functools import partial
from unittest.mock import patch

import httpx
import psutil

from benchmarks import servers
from benchmarks.classroom import HTMX, PUPILS, hint_for, review_for
from benchmarks.clients import HOST
from benchmarks.games import VETERAN, fill_history
from benchmarks.long_games import long_game
from benchmarks.report import Row
from pylos.rules.family import game_of
from pylos.rules.history import History

ARRIVES_AFTER = 30


@asynccontextmanager
async def _visitor(site: servers.Server) -> AsyncIterator[httpx.AsyncClient]:
    async with httpx.AsyncClient(base_url=f"http://{HOST}:{site.port}", timeout=120) as client:
        yield client


async def _first_reply(site: servers.Server, game: str) -> float:
    async with _visitor(site) as client:
        began = time.monotonic()
        room = (await client.post("/api/rooms", json={"game": game, "seat": 1, "computer": 2})).json()
        while not (await client.get(f"/api/rooms/{room['id']}")).json()["ply"]:  # noqa: ASYNC110
            await asyncio.sleep(0.02)
        return time.monotonic() - began


async def first_move() -> list[Row]:
    """The baseline is the first move of a later start, which finds the compiled code."""
    times = []
    with tempfile.TemporaryDirectory() as cache, patch.dict(os.environ, NUMBA_CACHE_DIR=cache):
        for wait in (ARRIVES_AFTER, 1):
            with servers.pylos() as site:
                await asyncio.sleep(wait)
                times.append(await _first_reply(site, "pylos") + await _first_reply(site, "stratosphere"))
    measure = (
        f"the first replies in both games, {ARRIVES_AFTER} s after an installation, against a later start"
    )
    return [Row.of_times(measure, times[0], times[1], at_most=2)]


def _megabytes(site: servers.Server) -> float:
    total = 0
    for process in (site.process, *site.process.children(recursive=True)):
        try:
            total += process.memory_info().rss
        except psutil.NoSuchProcess:
            continue
    return total / 1e6


async def _peak_during(site: servers.Server, work: Awaitable[object]) -> float:
    task, peak = asyncio.ensure_future(work), _megabytes(site)
    while not (await asyncio.wait([task], timeout=0.05))[0]:
        peak = max(peak, _megabytes(site))
    await task
    return peak


async def _gif_of(client: httpx.AsyncClient, moves: tuple[str, ...], size: int) -> None:
    room = (await client.post("/api/rooms", json={"size": size, "moves": moves, "seat": 0})).json()
    await client.post(f"/api/rooms/{room['id']}/seats")
    await client.post(f"/api/rooms/{room['id']}/resign", headers={"authorization": f"Bearer {room['token']}"})
    (await client.get(f"/r/{room['id']}/game.gif")).raise_for_status()


def _random_line(start: History, plies: int, rng: random.Random) -> History:
    while plies and not start.outcome:
        start, plies = start.play(rng.choice(start.game.legal_moves(start.position))), plies - 1
    return start


async def long_gifs() -> list[Row]:
    games = [_random_line(History.of(game_of(size=8)), 300, random.Random(seed)).moves for seed in (1, 2)]
    with servers.pylos() as site:
        async with _visitor(site) as client:
            await client.get("/")
            before = _megabytes(site)
            peak = await _peak_during(site, asyncio.gather(*(_gif_of(client, each, 8) for each in games)))
            after = _megabytes(site)
    return [
        Row(
            f"memory for two GIFs of {min(map(len, games))} plies or more on 8×8, against before",
            f"{peak:.0f} MB at the peak, then {after:.0f}",
            f"{before:.0f} MB",
            peak / before,
            target=("at most 60 MB more", peak - before <= 60),
        )
    ]


async def whole_site() -> list[Row]:
    async def lesson(site: servers.Server, number: int) -> None:
        async with _visitor(site) as pupil:
            for prepare in (hint_for, review_for):
                await (await prepare(pupil, number))()
            await _gif_of(pupil, _random_line(History.of(game_of()), 28, random.Random(number)).moves, 4)

    with servers.pylos(computer_workers=1) as site:
        await asyncio.sleep(1)
        before = _megabytes(site)
        peak = await _peak_during(site, asyncio.gather(*map(partial(lesson, site), range(PUPILS))))
    measure = "all processes with one worker, through a class's games, reviews and GIFs, against at the start"
    target = "at most 350 MB", peak <= 350
    return [Row(measure, f"{peak:.0f} MB", f"{before:.0f} MB", peak / before, target=target)]


async def analysis_board() -> list[Row]:
    main, sizes = long_game(100), []
    with servers.pylos() as site:
        async with _visitor(site) as client:
            for plies in (100, 25):
                lines = (_random_line(main.until(fork), plies, random.Random(fork)) for fork in range(8))
                branches = " ".join(
                    f"{fork} {' '.join(line.moves[fork:])}" for fork, line in enumerate(lines)
                )
                query = {"size": "7", "moves": " ".join(main.moves[:plies]), "branches": branches}
                page = (await client.get("/analysis", params=query)).raise_for_status().text
                key = page.partition('id="lines-of-play"')[2].partition('data-key="')[2].partition('"')[0]
                step = await client.get(
                    "/analysis", params=query | {"ply": "9"}, headers=HTMX | {"pylos-list": key}
                )
                sizes.append((len(page) / 1000, len(step.raise_for_status().text) / 1000))
    return [
        Row(
            f"{what} with eight branches of 100 plies, against 25",
            f"{large:.0f} KB",
            f"{small:.0f} KB",
            large / small,
            at_most=4,
        )
        for what, large, small in zip(("the analysis board", "a step on it"), *sizes, strict=True)
    ]


async def classmate() -> list[Row]:
    with servers.pylos(
        partial(servers.call, fill_history, count=5000, now=time.time()), rate_limits=True
    ) as site:
        async with _visitor(site) as veteran, _visitor(site) as other:

            async def page() -> float:
                await asyncio.sleep(0.2)
                return (await other.get("/")).raise_for_status().elapsed.total_seconds()

            calm, busy = [await page() for _ in range(11)][1:], []
            veteran.cookies["pylos_visitor"] = VETERAN
            forgetting = asyncio.ensure_future(veteran.post("/me/forget"))
            while not forgetting.done():
                busy.append(await page())
            assert (await forgetting).status_code < 400
            busy.append(await page())
    measure = "a classmate's slowest page while somebody with 5,000 games is forgotten"
    return [Row.of_times(measure, max(busy), max(calm))._replace(target=("at most 500 ms", max(busy) <= 0.5))]
