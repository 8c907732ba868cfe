"""Measures how well the computer plays 4×4 classic.

Run it with `scripts/uv run -m benchmarks.strength [ladder] [handicaps] [wins] [table]`.
Budgets are counted in nodes, not seconds, so every run gives the same figures. `wins` and `table` need
`pylos solve`.
"""

import random
import sys
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from itertools import combinations_with_replacement
from statistics import mean

from app.computer.judge import think
from app.computer.levels import FULL_STRENGTH, LEVELS
from app.computer.tables import DRAWN, SolvedTables, Table, Value
from app.rules.family import MAX_HANDICAP, game_of, with_gain
from app.rules.game import Game, Position
from app.rules.history import History
from app.rules.pyramid import cells_in
from app.settings import Settings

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


def played(levels: list[int], rng: random.Random, game: Game = GAME) -> History:
    history = History.of(game)
    while not history.outcome:
        history = history.play(think(history, LEVELS[levels[history.position.turn]], rng).move)
    return history


def score(level: int, opponent: int, spheres: int, seed: int) -> float:
    """Plays one game, in which `level` gets `spheres` as a handicap. The seed decides its colour."""
    seat = seed % 2
    levels = [opponent, level] if seat else [level, opponent]
    outcome = played(levels, random.Random(seed), with_gain(GAME, seat, spheres)).outcome
    assert outcome
    return 0.5 if outcome.winner is None else float(outcome.winner == seat)


def ladder(pool: ProcessPoolExecutor) -> None:
    print("| level | against | games | score |\n|---|---|---|---|")
    for level, games in GAMES.items():
        points = sum(pool.map(partial(score, level, level - 1, 0), range(games)))
        print(f"| {level} | {level - 1} | {games} | {points / games:.1%} |", flush=True)


def handicaps(pool: ProcessPoolExecutor) -> None:
    print("\n| level | against | no handicap | 1 sphere | 2 | 3 |\n|---|---|---|---|---|---|")
    for level, opponent in combinations_with_replacement(range(1, FULL_STRENGTH), 2):
        scores = (
            mean(pool.map(partial(score, level, opponent, spheres), range(HANDICAP_GAMES)))
            for spheres in range(MAX_HANDICAP + 1)
        )
        print(f"| {level} | {opponent} | {' | '.join(f'{each:.0%}' for each in scores)} |", flush=True)


def can_be_thrown_away(position: Position) -> bool:
    after = (
        solved().value(GAME.play(position, move).position).outcome for move in GAME.legal_moves(position)
    )
    return solved().value(position).outcome == "win" and any(outcome != "loss" for outcome in after)


def measured_position(seed: int) -> History:
    """Picks a won position from a game between two of the levels 1 to 3, which use no neural network."""
    rng, candidates = random.Random(seed), list[History]()
    while not candidates:
        game = played([rng.randint(1, 3) for _ in range(2)], rng)
        candidates = [game.until(ply) for ply in range(game.ply) if can_be_thrown_away(game.positions[ply])]
    return rng.choice(candidates)


def keeps_the_win(seed: int) -> tuple[int, int, bool]:
    """Returns a position's ply, its distance from the win, and whether the computer's move still wins."""
    history, rng = measured_position(seed), random.Random(seed)
    after = GAME.play(history.position, think(history, LEVELS[FULL_STRENGTH], rng).move).position
    return history.ply, solved().value(history.position).plies or 0, solved().value(after).outcome == "loss"


def wins(pool: ProcessPoolExecutor) -> None:
    solved()
    results = list(pool.map(keeps_the_win, range(WON_POSITIONS)))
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
