"""Measures a class behind one address that asks for reviews or hints all at once.

The rows with a table are left out unless `pylos solve` has made one.
"""

import asyncio
import re
import time
from collections.abc import Awaitable, Callable
from functools import cache
from typing import Any

import httpx

from app.settings import Settings
from benchmarks import servers
from benchmarks.clients import HOST
from benchmarks.report import Row
from benchmarks.reviews import FIRST_SEED, lost_by_level_1
from benchmarks.strength import GAME
from pylos.computer.tables import SolvedTables

PUPILS = 30
HTMX = {"hx-request": "true"}
Ask = Callable[[], Awaitable[None]]


@cache
def _games() -> list[tuple[str, ...]]:
    return lost_by_level_1(2 * PUPILS, FIRST_SEED)


async def review_for(pupil: httpx.AsyncClient, number: int) -> Ask:
    record = " ".join(_games()[number])
    path = f"/r/{(await pupil.post('/api/records', content=record)).json()['id']}/review"

    async def ask() -> None:
        """Sends what the page and its script send."""
        stage = re.findall(r'data-stage="(\w+)"', (await pupil.get(path)).raise_for_status().text)[0]
        while stage != "complete":
            polled = (await pupil.get(f"{path}?part=review", headers=HTMX)).raise_for_status()
            if stage != (stage := polled.headers["pylos-stage"]):
                (await pupil.get(path, headers=HTMX)).raise_for_status()

    return ask


async def hint_for(pupil: httpx.AsyncClient, number: int) -> Ask:
    form = {"moves": " ".join(_games()[number][:14]), "computer": "on"}
    path = (await pupil.post("/analysis/branch", data=form)).headers["location"]

    async def ask() -> None:
        (await pupil.post(f"{path}/hint", headers=HTMX)).raise_for_status()

    return ask


async def _seconds(asks: list[Ask]) -> float:
    began = time.monotonic()
    await asyncio.gather(*(ask() for ask in asks))
    return time.monotonic() - began


async def _row(
    measure: str, prepare: Callable[[httpx.AsyncClient, int], Awaitable[Ask]], limit: int, **settings: Any
) -> Row:
    """Any refusal fails the run. Two pupils go first to start the workers, and then one alone."""
    with servers.pylos(rate_limits=True, **settings) as site:
        pupils = [
            httpx.AsyncClient(base_url=f"http://{HOST}:{site.port}", timeout=120) for _ in range(PUPILS + 3)
        ]
        asks = [await prepare(pupil, number) for number, pupil in enumerate(pupils)]
        _, alone, together = [await _seconds(each) for each in (asks[:2], asks[2:3], asks[3:])]
        await asyncio.gather(*(pupil.aclose() for pupil in pupils))
    target = f"at most {limit} s", together <= limit
    return Row(
        f"the last of {PUPILS} {measure}, against one alone",
        f"{together:.1f} s",
        f"{alone:.1f} s",
        together / alone,
        target=target,
    )


async def classroom() -> list[Row]:
    rows = [await _row("reviews at once", review_for, 25), await _row("hints at once", hint_for, 10)]
    tables = Settings().tables_dir.absolute()
    if SolvedTables(tables).table(GAME.setup):
        rows.append(await _row("reviews at once with a table", review_for, 10, tables_dir=tables))
    return rows
