"""Measures how well the computer plays 4×4 classic.

Run it with `scripts/uv run -m benchmarks.strength [ladder] [handicaps] [wins] [table]`.
Budgets are counted in nodes, not seconds, so every run gives the same figures. `wins` and `table` need
`pylos solve`.
"""

import random
import sys
from collections import defaultdict
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from itertools import combinations_with_replacement, product

from app.settings import Settings
from pylos import Computer, match
from pylos.computer.judge import think
from pylos.computer.levels import FULL_STRENGTH, LEVELS
from pylos.computer.tables import DRAWN, SolvedTables, Table, Value
from pylos.game import history_of
from pylos.rules.family import MAX_HANDICAP, game_of
from pylos.rules.game import Position
from pylos.rules.history import History
from pylos.rules.pyramid import cells_in

GAME = game_of()
GAMES = {2: 200, 3: 200, 4: 200, 5: 40}
HANDICAP_GAMES = 200
WON_POSITIONS = 1000
SAMPLED_POSITIONS = 50_000


@cache
def solved() -> Table:
    return SolvedTables(Settings().tables_dir).table(GAME.setup) or sys.exit(
        "This needs the table from `pylos solve`."
    )


def games_between(first: int, second: int, games: int, seed: int = 0) -> list[History]:
    result = match(Computer(first), Computer(second), games, seed, opening=0, seconds=None)
    return list(map(history_of, result.games))


def games_among(levels: Sequence[int], games: int, seed: int) -> list[History]:
    """Plays every pairing of the levels equally often, and shuffles the games."""
    pairings = list(product(levels, repeat=2))
    each = -(-games // len(pairings))
    played = [
        game
        for at, pair in enumerate(pairings)
        for game in games_between(pair[0], pair[1], each, 100 * seed + at)
    ]
    return random.Random(seed).sample(played, games)


def score(level: int, opponent: int, games: int, spheres: int = 0) -> float:
    return match(
        Computer(level), Computer(opponent), games, 0, handicap=spheres, opening=0, seconds=None
    ).score


def ladder(_pool: ProcessPoolExecutor) -> None:
    print("| level | against | games | score |\n|---|---|---|---|")
    for level, games in GAMES.items():
        print(f"| {level} | {level - 1} | {games} | {score(level, level - 1, games):.1%} |", flush=True)


def handicaps(_pool: ProcessPoolExecutor) -> None:
    print("\n| level | against | no handicap | 1 sphere | 2 | 3 |\n|---|---|---|---|---|---|")
    for level, opponent in combinations_with_replacement(range(1, FULL_STRENGTH), 2):
        scores = (score(level, opponent, HANDICAP_GAMES, spheres) for spheres in range(MAX_HANDICAP + 1))
        print(f"| {level} | {opponent} | {' | '.join(f'{each:.0%}' for each in scores)} |", flush=True)


def can_be_thrown_away(position: Position) -> bool:
    after = (
        solved().value(GAME.play(position, move).position).outcome for move in GAME.legal_moves(position)
    )
    return solved().value(position).outcome == "win" and any(outcome != "loss" for outcome in after)


def measured_positions(count: int = WON_POSITIONS, seed: int = 0) -> list[tuple[str, ...]]:
    """Picks a won position from each game between two of the levels 1 to 3, which use no neural network."""
    rng, picked = random.Random(seed), []
    for game in games_among((1, 2, 3), count, seed):
        if plies := [ply for ply in range(game.ply) if can_be_thrown_away(game.positions[ply])]:
            picked.append(game.moves[: rng.choice(plies)])
    return picked


def keeps_the_win(moves: tuple[str, ...]) -> tuple[int, int, bool]:
    """Returns a position's ply, its distance from the win, and whether the computer's move still wins."""
    history, rng = History.of(GAME, moves), random.Random(" ".join(moves))
    after = GAME.play(history.position, think(history, LEVELS[FULL_STRENGTH], rng).move).position
    return history.ply, solved().value(history.position).plies or 0, solved().value(after).outcome == "loss"


def wins(pool: ProcessPoolExecutor) -> None:
    solved()
    results = list(pool.map(keeps_the_win, measured_positions()))
    for column, heading in enumerate(("plies played", "plies to the win")):
        ranges = defaultdict(list)
        for result in results:
            ranges[min(result[column] // 10, 4)].append(result[2])
        print(f"\n| {heading} | positions | win kept |\n|---|---|---|")
        for tens, kept in sorted(ranges.items()):
            name = f"{tens * 10} to {tens * 10 + 9}" if tens < 4 else "40 or more"
            print(f"| {name} | {len(kept)} | {sum(kept) / len(kept):.1%} |")
    print(f"| all | {len(results)} | {sum(result[2] for result in results) / len(results):.1%} |", flush=True)


def agrees_with_successors(seed: int) -> bool:
    """Checks a random position's value against the values after each move. It may be unreachable."""
    rng, spheres = random.Random(seed), [0, 0]
    for _ in range(rng.randrange(30)):
        seat = rng.choice([seat for seat in (0, 1) if spheres[seat].bit_count() < 15])
        spheres[seat] |= 1 << rng.choice(list(cells_in(GAME.pyramid.open_cells(sum(spheres)))))
    position = Position(tuple(spheres), tuple(15 - each.bit_count() for each in spheres), rng.randrange(2))
    replies = [solved().value(GAME.play(position, move).position) for move in GAME.legal_moves(position)]
    if not replies:
        return solved().value(position) == Value.after(0)
    plies = min(replies, key=lambda reply: reply.score).plies
    return solved().value(position) == (DRAWN if plies is None else Value.after(plies + 1))


def table(pool: ProcessPoolExecutor) -> None:
    solved()
    right = sum(pool.map(agrees_with_successors, range(SAMPLED_POSITIONS), chunksize=1000))
    print(f"\n{right:,} of {SAMPLED_POSITIONS:,} sampled positions agree with their successors.")
    if right < SAMPLED_POSITIONS:
        sys.exit(1)


if __name__ == "__main__":
    with ProcessPoolExecutor() as workers:
        for benchmark in (ladder, handicaps, wins, table):
            if benchmark.__name__ in sys.argv[1:] or not sys.argv[1:]:
                benchmark(workers)
