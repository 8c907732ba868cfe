"""Measures moves on PostgreSQL, with the two players of each game on different server processes."""

from contextlib import closing

from benchmarks import servers
from benchmarks.clients import Http
from benchmarks.games import RoomClient, random_game
from benchmarks.moves import AT_ONCE, MoveMeter, Play
from benchmarks.postgres import Postgres
from benchmarks.report import Row

ROUNDS = 6


def _alternating(room: RoomClient, other: Http) -> Play:
    return lambda http, move, ply: room.post_move(other if ply % 2 else http, move, ply)


async def two_processes() -> list[Row]:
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
    return [Row(measure, str(shared), str(single), shared.rate / single.rate)]
