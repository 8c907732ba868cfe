"""Measures the throughput and latency of moves."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from functools import partial
from statistics import median, quantiles

from benchmarks import servers
from benchmarks.clients import Http, Socket
from benchmarks.games import VETERAN, RoomClient, as_taps, cookie_header, fill, random_game
from benchmarks.postgres import Postgres
from benchmarks.report import Row

AT_ONCE = 32
ROUNDS = 12

Play = Callable[[Http, str, int], Awaitable[object]]


class MoveMeter:
    """Plays games at full speed, and adds up the latencies and the CPU time of all the given processes."""

    def __init__(self, server: servers.Server, *others: servers.Server | Postgres) -> None:
        self.server, self._processes = server, (server, *others)
        self.cpu = 0.0
        self.latencies: list[float] = []

    async def play(self, plays: list[Play], games: list[tuple[str, ...]]) -> None:
        async def one_game(play: Play, moves: tuple[str, ...], http: Http) -> None:
            for ply, move in enumerate(moves):
                self.latencies.append(await timed(play(http, move, ply)))
            http.close()

        connections = [await Http.connect(self.server.port) for _ in plays]
        before = sum(each.cpu_seconds() for each in self._processes)
        await asyncio.gather(*map(one_game, plays, games, connections))
        self.cpu += sum(each.cpu_seconds() for each in self._processes) - before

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
    """Plays whole random 4×4 games. The four kinds of request alternate, so that noise affects all alike."""
    with servers.bare() as baseline, servers.pylos() as site:
        for turn in range(ROUNDS + 1):
            if turn <= 1:  # The first round is a warm-up, and its figures are dropped.
                bare, through_json, as_people, through_page = (
                    MoveMeter(baseline),
                    MoveMeter(site),
                    MoveMeter(site),
                    MoveMeter(site),
                )
            histories = [random_game(turn * AT_ONCE + number) for number in range(AT_ONCE)]
            games = [history.moves for history in histories]
            await bare.play(
                [lambda http, move, ply: http.post("/move", {"move": move, "ply": ply})] * AT_ONCE, games
            )
            http = await Http.connect(site.port)
            rooms = [await RoomClient.create(http) for _ in range(AT_ONCE)]
            rated = [await RoomClient.create_with_people(http, rated=True) for _ in range(AT_ONCE)]
            pages = [await RoomClient.create_with_people(http) for _ in range(AT_ONCE)]
            http.close()
            await through_json.play([room.post_move for room in rooms], games)
            await as_people.play([room.post_move for room in rated], games)
            sockets = [socket for room in pages for socket in await room.open_sockets(site.port)]
            await through_page.play([room.post_taps for room in pages], [as_taps(each) for each in histories])
            for socket in sockets:
                socket.close()
    return [
        Row(
            "moves per CPU second, JSON",
            str(through_json),
            str(bare),
            through_json.rate / bare.rate,
            at_least=0.3,
        ),
        Row("the same, rated, with people's tokens", str(as_people), str(bare), as_people.rate / bare.rate),
        Row(
            "the same, page route with two sockets",
            str(through_page),
            str(bare),
            through_page.rate / bare.rate,
        ),
    ]


async def paced_move() -> list[Row]:
    """Plays a timed game on pages at a move a second. All that a server does between the moves counts too."""
    turns, costs = as_taps(random_game(1)), []
    with servers.bare() as bare, servers.pylos(rate_limits=True) as site:
        http, bare_http = await Http.connect(site.port), await Http.connect(bare.port)
        sockets, pushed = [await Socket.connect(bare.port, "/live") for _ in (0, 1)], [b""]
        for pace in (0, 1):  # The first game is a warm-up.
            room = await RoomClient.create_with_people(http, clock={"initial": 600, "increment": 5})
            sockets += await room.open_sockets(site.port, inflate=True)
            sockets[-1].on_message = pushed.append
            before = site.cpu_seconds(), bare.cpu_seconds()
            for ply, taps in enumerate(turns):
                await room.play_paced([http], [taps], pace / 2, ply)
                await bare_http.request("POST /broadcast", pushed[-1].decode())
                await asyncio.sleep(pace / 2)
            costs = [
                (each.cpu_seconds() - at) / len(turns) for each, at in zip((site, bare), before, strict=True)
            ]
        for close in (http.close, bare_http.close, *(each.close for each in sockets)):
            close()
    return [Row.of_times("CPU time for a page's move, at one a second", costs[0], costs[1])]


async def many_games() -> list[Row]:
    filled = partial(servers.call, fill, now=time.time())
    with (
        servers.pylos(partial(filled, count=100_000)) as large,
        servers.pylos(partial(filled, count=100)) as small,
    ):
        both = [await Http.connect(server.port) for server in (large, small)]
        move_times: tuple[list[float], ...] = [], []
        lobby_times: tuple[list[float], ...] = [], []
        for seed in range(12):
            rooms = [await RoomClient.create(http) for http in both]
            for ply, move in enumerate(random_game(seed).moves):
                # The order alternates, because the server that goes first finds the disk idle.
                for side in (0, 1) if ply % 2 else (1, 0):
                    move_times[side].append(await timed(rooms[side].post_move(both[side], move, ply)))
                    lobby = both[side].request("GET /", "", cookie_header(VETERAN))
                    lobby_times[side].append(await timed(lobby))
        for http in both:
            http.close()
    return [
        Row.of_times(
            f"{what} with 100,000 games, against 100", median(times[0]), median(times[1]), at_most=1.2
        )
        for what, times in (("a move", move_times), ("the lobby", lobby_times))
    ]
