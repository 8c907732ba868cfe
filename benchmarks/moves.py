"""What a move costs."""

import asyncio
import json
import time
from collections.abc import Awaitable, Callable
from functools import partial
from statistics import median, quantiles

from benchmarks import servers
from benchmarks.clients import Http
from benchmarks.games import VETERAN, Table, as_taps, cookie_of, fill, random_game
from benchmarks.long_games import long_game
from benchmarks.postgres import Postgres
from benchmarks.report import Row

AT_ONCE = 32
ROUNDS = 12

Play = Callable[[Http, str, int], Awaitable[object]]


class Tally:
    def __init__(self, server: servers.Server, *helpers: servers.Server | Postgres) -> None:
        """The CPU time of the `helpers` counts too."""
        self.server, self._working = server, (server, *helpers)
        self.cpu = 0.0
        self.latencies: list[float] = []

    async def play(self, plays: list[Play], games: list[tuple[str, ...]]) -> None:
        async def one_game(play: Play, moves: tuple[str, ...], http: Http) -> None:
            for ply, move in enumerate(moves):
                self.latencies.append(await timed(play(http, move, ply)))
            http.close()

        connections = [await Http.to(self.server.port) for _ in plays]
        before = sum(each.cpu_seconds() for each in self._working)
        await asyncio.gather(*map(one_game, plays, games, connections))
        self.cpu += sum(each.cpu_seconds() for each in self._working) - before

    @property
    def rate(self) -> float:
        return len(self.latencies) / self.cpu

    def __str__(self) -> str:
        return f"{self.rate:,.0f}/s, p99 {quantiles(self.latencies, n=100)[98] * 1000:.0f} ms"


async def timed(request: Awaitable[object]) -> float:
    started = time.perf_counter()
    await request
    return time.perf_counter() - started


async def throughput() -> list[Row]:
    """Whole random 4×4 games. The four kinds take turns, so that each sees the same noise."""
    with servers.bare() as baseline, servers.pylos() as site:
        for turn in range(ROUNDS + 1):
            if turn <= 1:  # the first round only warms up
                bare, through_json, as_people, through_page = (
                    Tally(baseline),
                    Tally(site),
                    Tally(site),
                    Tally(site),
                )
            histories = [random_game(turn * AT_ONCE + number) for number in range(AT_ONCE)]
            games = [history.moves for history in histories]
            await bare.play(
                [lambda http, move, ply: http.post("/move", {"move": move, "ply": ply})] * AT_ONCE, games
            )
            http = await Http.to(site.port)
            tables = [await Table.made(http) for _ in range(AT_ONCE)]
            rated = [await Table.of_people(http, rated=True) for _ in range(AT_ONCE)]
            pages = [await Table.of_people(http) for _ in range(AT_ONCE)]
            http.close()
            await through_json.play([table.send for table in tables], games)
            await as_people.play([table.send for table in rated], games)
            sockets = [socket for table in pages for socket in await table.pages(site.port)]
            await through_page.play([table.tap for table in pages], [as_taps(each) for each in histories])
            for socket in sockets:
                socket.close()
    return [
        Row(
            "moves per CPU second, JSON",
            str(through_json),
            str(bare),
            through_json.rate / bare.rate,
            at_least=0.4,
        ),
        Row("the same, rated, with people's tokens", str(as_people), str(bare), as_people.rate / bare.rate),
        Row(
            "the same, page route with two sockets",
            str(through_page),
            str(bare),
            through_page.rate / bare.rate,
            at_least=0.15,
        ),
    ]


async def late_plies() -> list[Row]:
    """Plies 1 to 20 against 491 to 510 of one 7×7 game, since 4×4 games are never that long."""
    moves, early, late = long_game(510).moves, [], []
    with servers.pylos() as site:
        http = await Http.to(site.port)
        for _ in range(30):
            young, old = await Table.made(http, size=7), await Table.made(http, size=7, moves=moves[:490])
            for ply in range(20):
                early.append(await timed(young.send(http, moves[ply], ply)))
                late.append(await timed(old.send(http, moves[490 + ply], 490 + ply)))
        http.close()
    return [Row.of_times("a move at ply 500, against ply 10", median(late), median(early), at_most=1.5)]


async def many_games() -> list[Row]:
    filled = partial(fill, now=time.time())
    with (
        servers.pylos(partial(filled, count=100_000)) as large,
        servers.pylos(partial(filled, count=100)) as small,
    ):
        both = [await Http.to(server.port) for server in (large, small)]
        move_times: tuple[list[float], ...] = [], []
        lobby_times: tuple[list[float], ...] = [], []
        for seed in range(12):
            tables = [await Table.made(http) for http in both]
            for ply, move in enumerate(random_game(seed).moves):
                for side in (0, 1) if ply % 2 else (1, 0):  # whichever goes first finds the disk idle
                    move_times[side].append(await timed(tables[side].send(both[side], move, ply)))
                    lobby = both[side].request("GET /", "", cookie_of(VETERAN))
                    lobby_times[side].append(await timed(lobby))
        for http in both:
            http.close()
    return [
        Row.of_times(
            f"{what} with 100,000 games, against 100", median(times[0]), median(times[1]), at_most=1.2
        )
        for what, times in (("a move", move_times), ("the lobby", lobby_times))
    ]


async def long_series() -> list[Row]:
    """The first game's link, which leads to the latest."""
    with servers.pylos() as site:
        http, times = await Http.to(site.port), []
        for rematches in (300, 3):
            table = await Table.made(http)
            room_id = table.id
            for _ in range(rematches):
                for command, seat in (("resign", 0), ("offers/rematch", 0), ("offers/rematch", 1)):
                    state = await http.post(f"/api/rooms/{room_id}/{command}", {}, table.tokens[seat])
                room_id = json.loads(state)["rematch"]
            times.append(median([await timed(http.request(f"GET /r/{table.id}")) for _ in range(200)]))
        http.close()
    return [Row.of_times("the first link of 300 rematches, against 3", times[0], times[1], at_most=1.5)]
