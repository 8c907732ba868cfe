"""Measures the pages of a person with many games, and the migration of a large old database."""

import time
from functools import partial
from hashlib import sha256
from statistics import median

from benchmarks import servers
from benchmarks.clients import Http
from benchmarks.games import VETERAN, cookie_header, fill_history, random_game
from benchmarks.moves import timed
from benchmarks.old_games import as_released, old_database
from benchmarks.report import Row

PAGES = {"/": "my home page", "/me": "my page and history"}


async def long_history() -> list[Row]:
    filled, rows = partial(servers.call, fill_history, now=time.time()), []
    with (
        servers.pylos(partial(filled, count=5000)) as long,
        servers.pylos(partial(filled, count=20)) as short,
    ):
        both = [await Http.connect(server.port) for server in (long, short)]
        for path, name in PAGES.items():
            times: tuple[list[float], ...] = [], []
            for turn in range(400):
                for side in (0, 1) if turn % 2 else (1, 0):
                    times[side].append(
                        await timed(both[side].request(f"GET {path}", "", cookie_header(VETERAN)))
                    )
            rows.append(
                Row.of_times(f"{name} with 5,000 games, against 20", median(times[0]), median(times[1]), 1.2)
            )
        for http in both:
            http.close()
    return rows


async def upgrade() -> list[Row]:
    """Times the first start on a database of schema 0001, against inserting its games. No player has two."""
    games, times = [" ".join(random_game(seed).moves) for seed in range(20)], []

    def prepare(url: str) -> None:
        rooms = [
            as_released(
                f"{number * 7919 % 10**8:08}",
                number,
                games[number % 20],
                [
                    {"name": "Ada", "holders": [sha256(b"%d %d" % (number, seat)).hexdigest()]}
                    for seat in (0, 1)
                ],
                "finished",
            )
            for number in range(100_000)
        ]
        times.append(time.perf_counter())
        old_database(url, rooms)
        times.append(time.perf_counter())

    # The server migrates the database before it prints its address.
    with servers.pylos(prepare):
        inserting, upgrading = times[1] - times[0], time.perf_counter() - times[1]
    return [Row("upgrading 100,000 games", f"{upgrading:.0f} s", f"{inserting:.1f} s", upgrading / inserting)]
