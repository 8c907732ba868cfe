"""Checks reviews without a table against the solved game: `scripts/uv run -m benchmarks.reviews [SEED]`.

It needs `pylos solve`. The games are seeded, and were not used to choose the review's thresholds.
"""

import asyncio
import random
import sys
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from benchmarks.strength import GAME, NO_TABLES, games_between, solved
from pylos.computer import judge
from pylos.computer.exact import values_of
from pylos.computer.tables import Value
from pylos.judging.moments import Review
from pylos.judging.reviewing import Reviewing
from pylos.judging.verdicts import verdict_on
from pylos.rules.harms import Harm, harm_of
from pylos.rules.history import History
from pylos.text import Text

FIRST_SEED = 6_000_000
GAMES = 100
# What is counted, what it is counted out of, and the least and the most that its share may be.
MEASURES = {
    "moves that threw away a win, and are listed": ("listed", "throws", 0.92, 1),
    "opens on such a move, with a better move that wins, where one has a plain reason": (
        "opens",
        "plain",
        0.9,
        1,
    ),
    "the opening moment's better move is strictly better": ("lead_better", "leads", 0.97, 1),
    "listed mistakes whose better move is worse": ("worse", "mistakes", 0, 0.03),
    "plain reasons that are also true of the better move": ("untrue", "harms", 0, 0),
    "tries that are praised and are worse, or refused and are best": ("misjudged", "tries", 0, 0.02),
    "reviews with a move that was played well": ("praised", "games", 0, 1),
    "such moves that threw away a win": ("false_praise", "praised", 0, 0.02),
}


def lost_by_level_1(count: int, seed: int) -> list[tuple[str, ...]]:
    """Level 1 takes each colour in turn, against levels 2 and 3."""
    lost = [
        game.moves
        for level in (2, 3)
        for number, game in enumerate(games_between(1, level, count, seed + level))
        if game.outcome and game.outcome.winner == 1 - number % 2
    ]
    return random.Random(seed).sample(lost, count)


def reviewed(game: History, winner: int | None, tables: Path = NO_TABLES) -> Review:
    """Takes the server's steps, in this process."""

    async def ask(question: str, argument: object) -> object:
        return getattr(judge, question)(tables, game, argument)

    return asyncio.run(Reviewing(game, winner).run(ask))


def is_true(before: History, kind: str, move: str, better: str) -> bool:
    """Checks a plain reason from the lists of legal moves, which share no code with the review's check."""
    replies, others = (GAME.legal_moves(before.play(each).position) for each in (move, better))
    sign = "x" if kind == Harm.GIVES_SQUARE else "-"
    if kind in (Harm.GIVES_SQUARE, Harm.GIVES_RAISE):
        return any(sign in each for each in replies) and not any(sign in each for each in others)
    if kind == Harm.MISSES_RAISE:
        return "-" not in move and "-" in better
    return move.count("x") < better.count("x") and ("x" in move) == (kind == Harm.TAKES_TOO_FEW)


def throws_away(values: dict[str, Value], move: str) -> bool:
    return next(iter(values.values())).outcome == "win" != values[move].outcome


def tally_of(moves: tuple[str, ...]) -> Counter[str]:
    game = History.of(GAME, moves)
    assert game.outcome
    judge.evaluate(NO_TABLES, game.until(10), 0.01)  # loads the books
    began, winner = time.process_time(), game.outcome.winner
    review = reviewed(game, winner)
    tally = Counter(games=1, ms=round(1000 * (time.process_time() - began)))
    values = [values_of(game.until(ply), solved().value) for ply in range(game.ply)]
    throws = {ply for ply, move in enumerate(moves) if throws_away(values[ply], move)}
    has_a_plain_one = any(
        harm_of(GAME, game.positions[ply], moves[ply], move)
        for ply in throws
        for move, value in values[ply].items()
        if game.mover(ply) != winner and value.outcome == "win"
    )
    tally.update(throws=len(throws), plain=has_a_plain_one)
    for mistake in review.mistakes:
        ply, better, played = mistake.ply, mistake.compared.better, moves[mistake.ply]
        exact, kind = values[ply], mistake.reason(game, Text("")).kind or ""
        tally.update(mistakes=1, listed=ply in throws, worse=exact[better].score < exact[played].score)
        if mistake.compared.harm:
            tally.update(harms=1, untrue=not is_true(game.until(ply), kind, played, better))
        if mistake is review.lead:
            opens = (
                has_a_plain_one
                and ply in throws
                and game.mover(ply) != winner
                and exact[better].outcome == "win"
            )
            tally.update(leads=1, lead_better=exact[better].score > exact[played].score, opens=opens)
        for tried, value in exact.items():
            is_best = value == next(iter(exact.values())) != exact[played]
            is_right = verdict_on(tried, played, review.looks[ply].moves).is_right
            tally.update(tries=1, misjudged=value.score < exact[played].score if is_right else is_best)
    for ply in {*review.moments()} & {*review.good_moves.values()}:
        tally.update(praised=1, false_praise=ply in throws)
    return tally


def main() -> None:
    solved()
    total: Counter[str] = Counter()
    with ProcessPoolExecutor() as pool:
        for tally in pool.map(
            tally_of, lost_by_level_1(GAMES, int(sys.argv[1]) if sys.argv[1:] else FIRST_SEED)
        ):
            total.update(tally)
    seconds = total["ms"] / GAMES / 1000
    is_missed = seconds > 1.5
    for name, (count, among, least, most) in MEASURES.items():
        print(f"| {name} | {total[count] / total[among]:.1%} of {total[among]:,} |")
        is_missed |= not least <= total[count] / total[among] <= most
    print(f"| CPU time for a review | {seconds:.2f} s |")
    if is_missed:
        sys.exit("MISSED")


if __name__ == "__main__":
    main()
