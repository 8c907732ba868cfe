"""Measures how much open home pages add to the CPU time of a move."""

import asyncio
from contextlib import closing

from benchmarks import servers
from benchmarks.clients import Http, Socket
from benchmarks.games import RoomClient, as_taps, new_person, random_game
from benchmarks.report import Row

GAMES, PLIES, PACE = 10, 28, 1.0
SETTLES_IN = 12
"""By then every home page has heard that the games have begun."""


async def _cost_of_play(site: servers.Server, first_seed: int, pace: float = PACE) -> float:
    """Plays listed games on pages, each at a move a second, and returns the CPU seconds that they took."""

    async def play(number: int, room: RoomClient, turns: tuple[str, ...]) -> None:
        with closing(await Http.connect(site.port)) as http:
            await asyncio.sleep(pace * number / GAMES)
            await room.play_paced([http], turns[:PLIES], pace)

    with closing(await Http.connect(site.port)) as http:
        rooms = [await RoomClient.create_with_people(http) for _ in range(GAMES)]
    pages = [page for room in rooms for page in await room.open_sockets(site.port)]
    turns = [as_taps(random_game(first_seed + number)) for number in range(GAMES)]
    await asyncio.sleep(SETTLES_IN * pace)
    before = site.cpu_seconds()
    await asyncio.gather(*map(play, range(GAMES), rooms, turns))
    cost = site.cpu_seconds() - before
    for page in pages:
        page.close()
    return cost


async def home_pages() -> list[Row]:
    with servers.pylos() as site:
        await _cost_of_play(site, 0, pace=0)
        alone = await _cost_of_play(site, GAMES)
        with closing(await Http.connect(site.port)) as http:
            crowd = [
                await Socket.connect(site.port, "/live", (await new_person(http))[1]) for _ in range(1000)
            ]
        beside = await _cost_of_play(site, 2 * GAMES)
        for page in crowd:
            page.close()
    each = GAMES * PLIES
    return [
        Row.of_times(
            "CPU time for each move of ten games, with 1,000 home pages open against none",
            beside / each,
            alone / each,
            at_most=1.3,
        )
    ]
