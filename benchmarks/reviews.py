"""Checks reviews without a table against the solved game: `scripts/uv run -m benchmarks.reviews`.

It needs `pylos solve`. The games are seeded, and were not used to choose the review's thresholds.
"""

import asyncio
import random
import sys
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from benchmarks.strength import GAME, games_between, solved
from pylos.computer import estimates, judge
from pylos.computer.exact import values_of
from pylos.judging.mistakes import Review
from pylos.judging.reviewing import Reviewing
from pylos.rules.harms import Harm
from pylos.rules.history import History
from pylos.text import Text

FIRST_SEED = 3_000_000
GAMES = 100
NO_TABLES = Path(__file__)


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


def tally_of(moves: tuple[str, ...]) -> Counter[str]:
    game = History.of(GAME, moves)
    assert game.outcome
    began = time.process_time()
    review = reviewed(game, game.outcome.winner)
    between = time.process_time()
    estimates.evaluate_position(game.until(14), 1)
    tally = Counter(
        review_ms=round(1000 * (between - began)), hint_ms=round(1000 * (time.process_time() - between))
    )
    values = [values_of(game.until(ply), solved().value) for ply in range(game.ply)]
    turning = {
        ply
        for ply, move in enumerate(game.moves)
        if values[ply][move].outcome != next(iter(values[ply].values())).outcome
    }
    lead = review.lead
    tally.update(
        turning=len(turning),
        plain_leads=bool(lead and lead.compared.harm and game.mover(lead.ply) != game.outcome.winner),
    )
    for mistake in review.mistakes:
        ply, better = mistake.ply, mistake.compared.better
        kind, lost = (
            mistake.reason(game, Text("")).kind,
            values[ply][better].score - values[ply][game.moves[ply]].score,
        )
        tally.update(
            mistakes=1, worse=lost < 0, equal=lost == 0, found=ply in turning, with_a_reason=bool(kind)
        )
        if mistake.compared.harm:
            tally.update(plain=1, untrue=not is_true(game.until(ply), kind or "", game.moves[ply], better))
    return tally


def main() -> None:
    solved()
    total: Counter[str] = Counter()
    with ProcessPoolExecutor() as pool:
        for tally in pool.map(tally_of, lost_by_level_1(GAMES, FIRST_SEED)):
            total.update(tally)
    plain, worse = total["plain_leads"] / GAMES, total["worse"] / total["mistakes"]
    seconds = total["review_ms"] / GAMES / 1000
    rows = {
        "games that open on a plain reason": f"{plain:.0%}",
        "plain reasons that are also true of the better move": f"{total['untrue']} of {total['plain']}",
        "better moves that the table rates worse than the one played": f"{worse:.1%} of {total['mistakes']}",
        "those that it rates the same": f"{total['equal'] / total['mistakes']:.1%}",
        "mistakes that have a reason": f"{total['with_a_reason'] / total['mistakes']:.0%}",
        "turning moves that were found": f"{total['found'] / total['turning']:.0%} of {total['turning']}",
        "CPU time for a review": f"{seconds:.2f} s, or {total['review_ms'] / total['hint_ms']:.1f} hints",
    }
    print(*(f"| {name} | {figure} |" for name, figure in rows.items()), sep="\n")
    if plain < 0.9 or total["untrue"] or worse > 0.03:
        sys.exit("MISSED")


if __name__ == "__main__":
    main()
