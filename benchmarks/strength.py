"""Measures how well the computer plays 4×4 classic.

Run it with `scripts/uv run -m benchmarks.strength [ladder] [habits] [handicaps] [wins [RULES]] [table]`.
Budgets are counted in nodes, not seconds, so every run gives the same figures. `wins` and `table` need
`pylos solve`.
"""

import random
import sys
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from itertools import combinations_with_replacement, islice, pairwise, product
from pathlib import Path
from statistics import fmean

from pylos import Computer, Game, match
from pylos.computer import judge
from pylos.computer.levels import FULL_STRENGTH, LADDER, MASTER
from pylos.computer.search.outcomes import MOST_SPHERES
from pylos.computer.tables import DRAWN, Table, Value, default_folder, solved_in
from pylos.game import history_of
from pylos.players import Player
from pylos.rules.family import MAX_HANDICAP, game_of
from pylos.rules.game import Position
from pylos.rules.history import History
from pylos.rules.pyramid import cells_in

GAME = game_of()
LADDER_GAMES, TOP_GAMES, HABIT_GAMES = 400, 100, 100
HANDICAP_GAMES = 200
WON_POSITIONS, PLAYED_POSITIONS = 1000, 100
SAMPLED_POSITIONS = 50_000
CENTRE = "1b2", "1b3", "1c2", "1c3"
NO_TABLES = Path(__file__)


@cache
def solved(rules: str = "classic") -> Table:
    return solved_in(default_folder()).table(game_of(rules=rules).setup) or sys.exit(
        f"This needs the table from `pylos solve --rules {rules}`."
    )


def games_between(
    first: int, second: int, games: int, seed: int = 0, rules: str = "classic"
) -> list[History]:
    result = match(Computer(first), Computer(second), games, seed, rules=rules, opening=0, seconds=None)
    return list(map(history_of, result.games))


def games_among(levels: Sequence[int], games: int, seed: int, rules: str = "classic") -> list[History]:
    """Plays every pairing of the levels equally often, and shuffles the games."""
    pairings = list(product(levels, repeat=2))
    each = -(-games // len(pairings))
    played = [
        game
        for at, pair in enumerate(pairings)
        for game in games_between(pair[0], pair[1], each, 100 * seed + at, rules)
    ]
    return random.Random(seed).sample(played, games)


def score(level: int, opponent: int, games: int, spheres: int = 0) -> float:
    return match(
        Computer(level), Computer(opponent), games, 0, handicap=spheres, opening=0, seconds=None
    ).score


def grabber(game: Game) -> str:
    """Saves as many spheres as it can on this turn, and otherwise plays at random."""
    return max(game.legal_moves, key=lambda move: (game.play(move).reserves[game.turn], random.random()))


def ladder(_pool: ProcessPoolExecutor) -> None:
    """It plays as `pylos match A B --seed 0` does."""
    print("| step | against | games | score |\n|---|---|---|---|")
    steps: list[Player] = [Computer(*opponent) for opponent in LADDER]
    for lower, higher in [(steps[0], grabber), *pairwise(steps)]:
        games = TOP_GAMES if higher in steps[-2:] else LADDER_GAMES
        result = match(higher, lower, games, 0, seconds=None)
        print(f"| {' | '.join(result.names)} | {games} | {result.score:.0%} |", flush=True)


def habits_in(games: list[History]) -> tuple[float, float, float]:
    """The shares of games that open in the centre or as the last did, and of squares that take too few."""
    taken = [
        (
            move.count("x"),
            max(other.count("x") for other in GAME.legal_moves(position) if other.startswith(step)),
        )
        for game in games
        for move, position in zip(game.moves, game.positions, strict=False)
        if GAME.squares_made(position, GAME.play(position, move).steps[0]) and (step := move.split("x")[0])
    ]
    return (
        fmean(game.moves[0] in CENTRE for game in games),
        fmean(one.moves[:4] == other.moves[:4] for one, other in pairwise(games)),
        fmean(own < most for own, most in taken),
    )


def habits(_pool: ProcessPoolExecutor) -> None:
    print(
        "\n| level | opens in the centre | begins as the last game | takes back too few |\n|---|---|---|---|"
    )
    for level in range(1, FULL_STRENGTH):
        shares = habits_in(games_between(level, level, HABIT_GAMES))
        print(f"| {level} | {' | '.join(f'{each:.0%}' for each in shares)} |", flush=True)


def handicaps(_pool: ProcessPoolExecutor) -> None:
    print("\n| level | against | no handicap | 1 sphere | 2 | 3 |\n|---|---|---|---|---|---|")
    for level, opponent in [*combinations_with_replacement(range(1, FULL_STRENGTH), 2)][:-1]:
        scores = (score(level, opponent, HANDICAP_GAMES, spheres) for spheres in range(MAX_HANDICAP + 1))
        print(f"| {level} | {opponent} | {' | '.join(f'{each:.0%}' for each in scores)} |", flush=True)


def can_be_thrown_away(position: Position, rules: str) -> bool:
    game, table = game_of(rules=rules), solved(rules)
    after = (table.value(game.play(position, move).position).outcome for move in game.legal_moves(position))
    return table.value(position).outcome == "win" and any(outcome != "loss" for outcome in after)


def measured_positions(rules: str, count: int = WON_POSITIONS, seed: int = 0) -> list[tuple[str, ...]]:
    """Picks a won position from each game between two of the levels 1 to 3, which use no neural network."""
    rng, picked = random.Random(seed), list[tuple[str, ...]]()
    for game in games_among((1, 2, 3), count, seed, rules):
        plies = rng.sample(range(game.ply), game.ply)
        picked += islice(
            (game.moves[:ply] for ply in plies if can_be_thrown_away(game.positions[ply], rules)), 1
        )
    return picked


def keeps_the_win(rules: str, by_a_hint: bool, moves: tuple[str, ...]) -> bool:
    history, rng = History.of(game_of(rules=rules), moves), random.Random(" ".join(moves))
    move = judge.evaluate(NO_TABLES, history).best if by_a_hint else judge.think(history, MASTER, rng).move
    return solved(rules).value(history.play(move or "").position).outcome == "loss"


def wins(pool: ProcessPoolExecutor) -> None:
    print("\n| rules | a hint keeps the win | level 5 keeps it |\n|---|---|---|")
    for rules in [each for each in MOST_SPHERES if each in sys.argv] or MOST_SPHERES:
        positions = measured_positions(rules)
        hints = list(pool.map(partial(keeps_the_win, rules, True), positions))
        moves = list(pool.map(partial(keeps_the_win, rules, False), positions[:PLAYED_POSITIONS]))
        shares = (f"{sum(kept) / len(kept):.1%} of {len(kept)}" for kept in (hints, moves))
        print(f"| `{rules}` | {' | '.join(shares)} |", flush=True)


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
        for benchmark in (ladder, habits, handicaps, wins, table):
            if benchmark.__name__ in sys.argv[1:] or not sys.argv[1:]:
                benchmark(workers)
