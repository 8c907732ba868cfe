"""Checks the study material against the solved table: `scripts/uv run -m benchmarks.study [name…]`.

The names are `book`, `puzzles` and `course`. All need `pylos solve`. Games are seeded and searches
counted in nodes, so every run gives the same figures. It fails if any of the material is wrong.
"""

import sys
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor

from app.study.collection import every_puzzle
from app.study.course import IDEAS, Example
from app.study.puzzles import Puzzle
from benchmarks.strength import CENTRE, GAME, games_among, solved
from pylos.computer.book import entries, value_in_book
from pylos.computer.exact import values_of
from pylos.computer.tables import Value
from pylos.rules.history import History
from pylos.rules.notation import read_move
from scripts.make_book import opening_positions

FIRST_SEED = 2_000_000
GAMES_FOR_IDEAS = 300
OPENING_PLIES = 6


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


def claims_at(history: History) -> Iterator[tuple[str, bool]]:
    """Yields each chapter whose claim applies to the position, and whether it is true there."""
    position, values = history.position, values_of(history, solved().value)
    best, plan = next(iter(values.values())), GAME.plan(position)
    replies = {move: GAME.plan(GAME.play(position, move).position) for move in values}
    choices: dict[str, Callable[[str], bool]] = {
        "raise": lambda move: "-" in move,
        "wait": lambda move: not replies[move].lifts,
    }
    if GAME.plan(position._replace(turn=1 - position.turn)).take_backs:
        choices["block"] = lambda move: not replies[move].take_backs
    for chapter, follows_it in choices.items():
        if 0 < len(following := [*filter(follows_it, values)]) < len(values):
            yield chapter, values[following[0]] == best
    if position.reserves[position.turn] - position.reserves[1 - position.turn] >= 2:
        yield "count", best.outcome == "win"
    if plan.take_backs:
        yield "squares", best.outcome == "win"
    wins = {values[move].outcome == "win" for move in values if move.count("x") == 2}
    if plan.take_backs and True in wins:
        yield "take-back", False in wins
    winning = [read_move(GAME.pyramid, move) for move in values if values[move].outcome == "win"]
    if any(move.taken for move in winning):
        yield "again", any(move.target in move.taken for move in winning)


def opening_claims() -> Iterator[tuple[str, bool]]:
    """Yields whether each placement wins, in every early position in which the choice matters."""
    for position in opening_positions().values():
        placements = [move for move in GAME.legal_moves(position) if move.startswith("1")]
        wins = {
            move: solved().value(GAME.play(position, move).position).outcome == "loss" for move in placements
        }
        if position.occupied.bit_count() < OPENING_PLIES and len(set(wins.values())) == 2:
            yield from (("opening" if move in CENTRE else "elsewhere", wins[move]) for move in wins)


def keeps_its_win(example: Example) -> bool:
    start = History.of(GAME, example.opening.split())
    line = start.continued(example.variation.split()).positions[start.ply :]
    return all(solved().value(each).outcome == ("loss" if at % 2 else "win") for at, each in enumerate(line))


def claims_in(moves: tuple[str, ...]) -> Counter[tuple[str, bool]]:
    game = History.of(GAME, moves)
    return Counter(claim for ply in range(game.ply) for claim in claims_at(game.until(ply)))


def course(pool: ProcessPoolExecutor) -> bool:
    games = [game.moves for game in games_among((1, 2, 3), GAMES_FOR_IDEAS, FIRST_SEED)]
    found, holds = sum(pool.map(claims_in, games, chunksize=10), Counter(opening_claims())), True

    def share_of(name: str) -> int:
        return round(100 * found[name, True] / (found[name, True] + found[name, False]))

    print("| chapter | positions | measured | on the page |\n|---|---|---|---|")
    for idea in IDEAS:
        assert idea.claim
        count = found[idea.name, True] + found[idea.name, False]
        share = share_of(idea.name)
        print(f"| {idea.title} | {count:,} | {share} | {idea.claim.values['n']} |")
        holds &= share == idea.claim.values["n"]
        holds &= idea.claim.values.get("others") in (None, share_of("elsewhere"))
        holds &= not isinstance(idea.example, Example) or keeps_its_win(idea.example)
    first_moves = values_of(History.of(GAME), solved().value)
    return holds and all(
        value == Value.after(40 if move in CENTRE else 38) for move, value in first_moves.items()
    )


if __name__ == "__main__":
    solved()
    with ProcessPoolExecutor() as workers:
        chosen = [
            each for each in (book, puzzles, course) if each.__name__ in sys.argv[1:] or not sys.argv[1:]
        ]
        sys.exit(", ".join(f"{each.__name__}: MISSED" for each in chosen if not each(workers)) or None)
