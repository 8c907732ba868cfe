"""Prints the table of docs/performance.md: `scripts/uv run -m benchmarks.speed [NAME...]`."""

import asyncio
import sys

from app.serve import allow_many_sockets
from benchmarks import crowd, heavy, history, lobby, moves, pages, tournament, two_processes
from benchmarks.report import HEADING

BENCHMARKS = (
    moves.throughput,
    two_processes.two_processes,
    pages.characters,
    pages.late_pages,
    crowd.fan_out,
    crowd.idle_memory,
    moves.late_plies,
    moves.many_games,
    moves.long_series,
    history.long_history,
    history.upgrade,
    lobby.home_pages,
    tournament.tournament,
    heavy.bystander,
    heavy.shared_computer,
)
SECONDS_EACH = 300

if __name__ == "__main__":
    allow_many_sockets()
    print(HEADING)
    for benchmark in BENCHMARKS:
        if benchmark.__name__ in sys.argv[1:] or not sys.argv[1:]:
            print(*asyncio.run(asyncio.wait_for(benchmark(), SECONDS_EACH)), sep="\n", flush=True)
