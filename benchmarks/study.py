"""Checks the study material against the solved table: `scripts/uv run -m benchmarks.study [name…]`.

The names are `book`, `puzzles` and `ideas`. All need `pylos solve`. Games are seeded and searches
counted in nodes, so every run gives the same figures. It fails if any of the material is wrong.
"""

import sys
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor

from app.study.collection import every_puzzle
from app.study.ideas import IDEAS
from app.study.puzzles import Puzzle
from app.study.themes import Theme
from benchmarks.strength import GAME, games_among, solved
from pylos.computer.book import entries, value_in_book
from pylos.computer.exact import values_of
from pylos.computer.tables import Value
from pylos.rules.history import History
from scripts.make_book import opening_positions

FIRST_SEED = 2_000_000
GAMES_FOR_IDEAS = 300


def book(_: ProcessPoolExecutor) -> bool:
    positions = opening_positions().values()
    right = sum(value_in_book(position) == solved().value(position) for position in positions)
    print(f"{right:,} of {len(positions):,} opening positions have the table's value in the book.")
    return right == len(positions) == len(entries()[0])


def is_sound(puzzle: Puzzle) -> bool:
    """Checks that the puzzle accepts exactly the winning moves, and that none of its lines loses a win."""
    history = puzzle.history
    sound = solved().value(history.position) == Value("win", puzzle.plies)
    for question in puzzle.turns:
        values = values_of(history, solved().value)
        sound &= {*question.right} == {move for move in values if values[move].outcome == "win"}
        for move in values:
            line = history.continued(question.variation_of(move)).positions[history.ply + 1 :]
            sound &= len({solved().value(position).outcome for position in line[::2]}) == 1
        history = history.continued(question.variation_of(question.answer)[:2])
    return sound


def puzzles(pool: ProcessPoolExecutor) -> bool:
    sound = sum(pool.map(is_sound, every_puzzle().values(), chunksize=50))
    print(f"{sound:,} of {len(every_puzzle()):,} puzzles accept the table's winning moves, and no other.")
    return sound == len(every_puzzle())


def claims_at(history: History) -> Iterator[tuple[Theme, bool]]:
    """Yields each strategy idea that applies to the position, and whether it is true there."""
    position, values = history.position, values_of(history, solved().value)
    best, plan = next(iter(values.values())), GAME.plan(position)
    replies = {move: GAME.plan(GAME.play(position, move).position) for move in values}
    choices: dict[Theme, Callable[[str], bool]] = {
        Theme.RAISE: lambda move: "-" in move,
        Theme.WAIT: lambda move: not replies[move].lifts,
    }
    if GAME.plan(position._replace(turn=1 - position.turn)).take_backs:
        choices[Theme.BLOCK] = lambda move: not replies[move].take_backs
    for theme, follows_it in choices.items():
        if 0 < len(following := [*filter(follows_it, values)]) < len(values):
            yield theme, values[following[0]] == best
    if position.reserves[position.turn] - position.reserves[1 - position.turn] >= 2:
        yield Theme.APEX, best.outcome == "win"
    if plan.take_backs:
        yield Theme.SQUARE, best.outcome == "win"
    wins = {values[move].outcome == "win" for move in values if move.count("x") == 2}
    if plan.take_backs and True in wins:
        yield Theme.TAKE_BACK, False in wins


def claims_in(moves: tuple[str, ...]) -> Counter[tuple[Theme, bool]]:
    game = History.of(GAME, moves)
    return Counter(claim for ply in range(game.ply) for claim in claims_at(game.until(ply)))


def ideas(pool: ProcessPoolExecutor) -> bool:
    games = [game.moves for game in games_among((1, 2, 3), GAMES_FOR_IDEAS, FIRST_SEED)]
    found, holds = sum(pool.map(claims_in, games, chunksize=10), Counter()), True
    print("| idea | positions | measured | on the page |\n|---|---|---|---|")
    for idea in IDEAS:
        count = found[idea.theme, True] + found[idea.theme, False]
        share = round(100 * found[idea.theme, True] / count)
        print(f"| {idea.title} | {count:,} | {share} | {idea.claim.values['n']} |")
        holds &= share == idea.claim.values["n"]
    first_moves = values_of(History.of(GAME), solved().value)
    centre = ("1b2", "1b3", "1c2", "1c3")
    return holds and all(
        value == Value.after(40 if move in centre else 38) for move, value in first_moves.items()
    )


if __name__ == "__main__":
    solved()
    with ProcessPoolExecutor() as workers:
        chosen = [
            each for each in (book, puzzles, ideas) if each.__name__ in sys.argv[1:] or not sys.argv[1:]
        ]
        sys.exit(", ".join(f"{each.__name__}: MISSED" for each in chosen if not each(workers)) or None)
