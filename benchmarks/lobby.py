"""What open home pages add to the cost of play."""

import asyncio
from contextlib import closing

from benchmarks import servers
from benchmarks.clients import Http, Socket
from benchmarks.games import Table, as_taps, random_game, someone
from benchmarks.report import Row

GAMES, PLIES, PACE = 100, 12, 1.0


async def _cost_of_play(site: servers.Server, first_seed: int) -> float:
    """CPU seconds for listed games between pages, each with a move a second."""

    async def play(number: int, table: Table, turns: tuple[str, ...]) -> None:
        with closing(await Http.to(site.port)) as http:
            await asyncio.sleep(PACE * number / GAMES)
            for ply, taps in enumerate(turns[:PLIES]):
                await asyncio.gather(table.tap(http, taps, ply), asyncio.sleep(PACE))

    with closing(await Http.to(site.port)) as http:
        tables = [await Table.of_people(http) for _ in range(GAMES)]
    pages = [page for table in tables for page in await table.pages(site.port)]
    turns = [as_taps(random_game(first_seed + number)) for number in range(GAMES)]
    before = site.cpu_seconds()
    await asyncio.gather(*map(play, range(GAMES), tables, turns))
    cost = site.cpu_seconds() - before
    for page in pages:
        page.close()
    return cost


async def home_pages() -> list[Row]:
    with servers.pylos() as site:
        await _cost_of_play(site, 0)
        alone = await _cost_of_play(site, GAMES)
        with closing(await Http.to(site.port)) as http:
            crowd = [await Socket.to(site.port, "/live", (await someone(http))[1]) for _ in range(1000)]
        beside = await _cost_of_play(site, 2 * GAMES)
        for page in crowd:
            page.close()
    each = GAMES * PLIES
    return [
        Row.of_times("a move's CPU time with 1,000 home pages open", beside / each, alone / each, at_most=2)
    ]
