"""Measures moves on PostgreSQL, with the two players of each game on different server processes."""

import asyncio
from collections.abc import Sequence
from contextlib import closing

from benchmarks import servers
from benchmarks.clients import Http, Socket, in_parallel
from benchmarks.games import RoomClient, as_taps, random_game
from benchmarks.moves import AT_ONCE, MoveMeter, Play
from benchmarks.postgres import Postgres
from benchmarks.report import Row

ROUNDS = 6
PACED_GAMES, SECONDS_PER_MOVE, PACED_MOVES = 300, 10, 3


def _alternating(room: RoomClient, other: Http) -> Play:
    return lambda http, move, ply: room.post_move(other if ply % 2 else http, move, ply)


async def two_processes() -> list[Row]:
    """Plays JSON moves at full speed. The CPU time of both processes and of PostgreSQL counts."""
    with Postgres() as postgres, servers.pylos() as alone:
        url = postgres.new_database()
        with servers.pylos_on(url) as one, servers.pylos_on(url) as two:
            for turn in range(ROUNDS + 1):
                if turn <= 1:  # The first round is a warm-up, and its figures are dropped.
                    single, shared = MoveMeter(alone), MoveMeter(one, two, postgres)
                games = [random_game(turn * AT_ONCE + number).moves for number in range(AT_ONCE)]
                with closing(await Http.connect(alone.port)) as http:
                    await single.play([(await RoomClient.create(http)).post_move for _ in games], games)
                others = [await Http.connect(two.port) for _ in games]
                await shared.play(
                    [_alternating(await RoomClient.create(other), other) for other in others], games
                )
                for other in others:
                    other.close()
    measure = "moves per CPU second, JSON, on two processes and PostgreSQL, against one on SQLite"
    return [Row(measure, str(shared), str(single), shared.rate / single.rate, at_least=0.3)]


class _PacedGames:
    """Timed games with both players' pages open. Light uses the first server, and Dark the last.

    Each game starts at a different ply, so that a few moves of each are a fair sample of whole games.
    """

    def __init__(self, *sites: servers.Server) -> None:
        self._ports = sites[0].port, sites[-1].port
        self._games: list[tuple[RoomClient, Sequence[Http], Sequence[str], int]] = []
        self._connections: list[Http | Socket] = []

    async def open(self) -> None:
        await in_parallel(self._ports[0], self._open_game, PACED_GAMES, connections=8)

    async def _open_game(self, http: Http, number: int) -> None:
        game = random_game(number)
        ply = number % (game.ply - PACED_MOVES)
        room = await RoomClient.create_with_people(http, clock={"initial": 600}, moves=game.moves[:ply])
        clients = [await Http.connect(port) for port in self._ports]
        for client in clients:  # The server soon closes a connection that has sent no request.
            await client.request(f"GET /api/rooms/{room.id}")
        sockets = [await room.open_socket(port, seat) for seat, port in enumerate(self._ports)]
        self._connections += [*clients, *sockets]
        self._games.append((room, clients, as_taps(game)[ply:], ply))

    async def play(self, skip: int, moves: int, pace: float) -> None:
        """Plays `moves` more moves in each game, after the `skip` that were already played."""

        async def play_game(number: int) -> None:
            room, clients, turns, first_ply = self._games[number]
            *all_but_last, last = turns[skip : skip + moves]
            await asyncio.sleep(pace * number / PACED_GAMES)
            await room.play_paced(clients, all_but_last, pace, first_ply + skip)
            await room.play_paced(clients, [last], 0, first_ply + skip + moves - 1)

        await asyncio.gather(*map(play_game, range(PACED_GAMES)))

    def close(self) -> None:
        for connection in self._connections:
            connection.close()


def _capacity(cpu_seconds: float) -> str:
    rate = PACED_GAMES * PACED_MOVES / cpu_seconds
    return f"{rate:,.0f}/s, or {round(rate * SECONDS_PER_MOVE, -1):,.0f} games at once"


async def games_per_core() -> list[Row]:
    """Plays page moves at a person's pace, on SQLite and on PostgreSQL at the same time.

    The servers are far from busy, so few writes share a commit. A busier server spends less on each move.
    """
    with Postgres() as postgres, servers.pylos() as alone:
        url = postgres.new_database()
        with (
            servers.pylos_on(url) as one,
            servers.pylos_on(url) as two,
            closing(_PacedGames(alone)) as on_sqlite,
            closing(_PacedGames(one, two)) as on_postgres,
        ):
            await asyncio.gather(on_sqlite.open(), on_postgres.open())
            # Each game's first move is a warm-up.
            await asyncio.gather(*(games.play(0, 1, SECONDS_PER_MOVE) for games in (on_sqlite, on_postgres)))
            processes: tuple[servers.Server | Postgres, ...] = alone, one, two, postgres
            before = [each.cpu_seconds() for each in processes]
            await asyncio.gather(
                *(games.play(1, PACED_MOVES, SECONDS_PER_MOVE) for games in (on_sqlite, on_postgres))
            )
            sqlite, first, second, database = (
                each.cpu_seconds() - start for each, start in zip(processes, before, strict=True)
            )
    shared = first + second + database
    return [
        Row(
            f"page moves per CPU second on SQLite, one every {SECONDS_PER_MOVE} s in a game",
            _capacity(sqlite),
        ),
        Row(
            "the same on two processes and PostgreSQL",
            f"{_capacity(shared)}; {database / shared:.0%} of the time is PostgreSQL's",
            _capacity(sqlite),
            sqlite / shared,
        ),
    ]
