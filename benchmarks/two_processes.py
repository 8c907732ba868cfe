"""What a move costs on PostgreSQL, with each seat's moves going to another of two processes."""

from contextlib import closing

from benchmarks import servers
from benchmarks.clients import Http
from benchmarks.games import Table, random_game
from benchmarks.moves import AT_ONCE, Play, Tally
from benchmarks.postgres import Postgres
from benchmarks.report import Row

ROUNDS = 6


def _alternating(table: Table, other: Http) -> Play:
    return lambda http, move, ply: table.send(other if ply % 2 else http, move, ply)


async def two_processes() -> list[Row]:
    with Postgres() as postgres, servers.pylos() as alone:
        url = postgres.new_database()
        with servers.pylos_on(url) as one, servers.pylos_on(url) as two:
            for turn in range(ROUNDS + 1):
                if turn <= 1:  # the first round only warms up
                    single, shared = Tally(alone), Tally(one, two, postgres)
                games = [random_game(turn * AT_ONCE + number).moves for number in range(AT_ONCE)]
                with closing(await Http.to(alone.port)) as http:
                    await single.play([(await Table.made(http)).send for _ in games], games)
                others = [await Http.to(two.port) for _ in games]
                await shared.play([_alternating(await Table.made(other), other) for other in others], games)
                for other in others:
                    other.close()
    measure = "moves per CPU second, JSON, on two processes and PostgreSQL, against one on SQLite"
    return [Row(measure, str(shared), str(single), shared.rate / single.rate)]
