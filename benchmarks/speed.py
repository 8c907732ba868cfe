"""Prints the table of docs/performance.md: `scripts/uv run -m benchmarks.speed [NAME...]`."""

import argparse
import asyncio
from collections.abc import Awaitable, Callable
from functools import partial

from app.hosting.serve import allow_many_sockets
from benchmarks import (
    browsers,
    classroom,
    crowd,
    deadlines,
    heavy,
    history,
    lobby,
    memory,
    moves,
    pages,
    pictures,
    servers,
    small_machine,
    tournament,
    two_processes,
)
from benchmarks.report import HEADING, Row

BENCHMARKS: tuple[Callable[[], Awaitable[list[Row]]], ...] = (
    moves.paced_move,
    two_processes.games_per_core,
    moves.throughput,
    two_processes.two_processes,
    pages.characters,
    pages.late_pages,
    crowd.fan_out,
    crowd.idle_memory,
    memory.memory_growth,
    moves.many_games,
    history.long_history,
    history.upgrade,
    lobby.home_pages,
    small_machine.first_move,
    small_machine.long_gifs,
    small_machine.whole_site,
    small_machine.analysis_board,
    small_machine.classmate,
    pictures.pictures,
    tournament.tournament,
    deadlines.deadlines,
    heavy.bystander,
    heavy.history_reader,
    heavy.shared_computer,
    classroom.classroom,
    browsers.against_the_release,
)
TIMEOUT = 900


def main() -> None:
    benchmarks = {benchmark.__name__: benchmark for benchmark in BENCHMARKS}
    parser = argparse.ArgumentParser(prog="benchmarks.speed", description="Measures the server's speed.")
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"{', '.join(benchmarks)} (default: all)")
    parser.add_argument("--commit", help="measure the server of this commit, not that of the working tree")
    parser.add_argument(
        "--rounds", type=int, default=memory.ROUNDS, help="for memory_growth (default: %(default)s)"
    )
    given = parser.parse_args()
    if unknown := [name for name in given.names if name not in benchmarks]:
        parser.error(f"there is no benchmark named {unknown[0]}; see --help")
    benchmarks["memory_growth"] = partial(memory.memory_growth, given.rounds)
    timeout = TIMEOUT * max(1, given.rounds / memory.ROUNDS)
    allow_many_sockets()
    with servers.from_commit(given.commit):
        print(HEADING)
        for name in given.names or benchmarks:
            print(*asyncio.run(asyncio.wait_for(benchmarks[name](), timeout)), sep="\n", flush=True)


if __name__ == "__main__":
    main()
