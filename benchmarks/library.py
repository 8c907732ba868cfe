"""Times the library against the rules inside it: `scripts/uv run -m benchmarks.library`."""

import random
import subprocess
import sys
import time
from collections.abc import Callable
from typing import Any

import pylos
from pylos.game import history_of

GAMES: dict[str, tuple[dict[str, Any], int]] = {
    "3×3": ({"size": 3}, 800),
    "4×4": ({}, 300),
    "7×7": ({"size": 7}, 4),
    "8×8": ({"size": 8}, 2),
    "Strat-O-Sphere": ({"game": "stratosphere"}, 200),
}
ROUNDS = 5


def in_public(game: pylos.Game, rng: random.Random) -> int:
    while not game.result:
        game = game.play(rng.choice(game.legal_moves))
    return len(game.moves)


def inside(game: pylos.Game, rng: random.Random) -> int:
    history = history_of(game)
    while not history.outcome:
        history = history.play(rng.choice(history.game.legal_moves(history.position)))
    return history.ply


def plies_a_second(play: Callable[[pylos.Game, random.Random], int], start: pylos.Game, games: int) -> float:
    rng, began = random.Random(0), time.process_time()
    return sum(play(start, rng) for _ in range(games)) / (time.process_time() - began)


def seconds_to_import() -> float:
    code = "import time; began = time.perf_counter(); import pylos; print(time.perf_counter() - began)"
    return float(subprocess.check_output([sys.executable, "-c", code]))


if __name__ == "__main__":
    print("| random games | plies a second | of the rules inside |\n|---|---|---|")
    for name, (options, count) in GAMES.items():
        start = pylos.new_game(**options)
        rounds = [[plies_a_second(way, start, count) for way in (in_public, inside)] for _ in range(ROUNDS)]
        public, private = map(max, zip(*rounds, strict=True))
        print(f"| {name} | {public:,.0f} | {public / private:.2f}× |", flush=True)
    print(f"\n`import pylos` takes {min(seconds_to_import() for _ in range(ROUNDS)):.3f} s.")
