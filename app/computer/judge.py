"""What a worker process is asked: to choose a move, or to judge a position, a game or one move of it."""

import math
import random
from functools import cache
from pathlib import Path

from app.computer import estimates, exact
from app.computer.levels import FULL_STRENGTH, LEVELS, PERFECT, Level, Thought
from app.computer.search import playouts
from app.computer.search.deepening import Search
from app.computer.search.plain import telling_line, telling_lines
from app.computer.tables import SolvedTables
from app.computer.verdicts import Comparison, Verdict
from app.rules.family import game_of
from app.rules.game import Setup
from app.rules.history import History

# As shares of a whole search: a first look at a whole game, and at one position of it at most.
A_GAME, A_POSITION = 4.0, 0.15

_solved = cache(SolvedTables)


def choose_move(tables: Path, setup: Setup, moves: tuple[str, ...], level: int, seconds: float) -> str:
    history, rng = History.of(game_of(*setup), moves), random.Random()
    if level == PERFECT and (values := exact.values_of(history, exact.known_in(_solved(tables), setup))):
        best = next(iter(values.values()))
        return rng.choice([move for move, value in values.items() if value == best])
    return think(history, LEVELS[min(level, FULL_STRENGTH)], rng, seconds).move


def estimate(_tables: Path, setup: Setup, moves: tuple[str, ...], share: float, every_move: bool) -> Verdict:
    history = History.of(game_of(*setup), moves)
    if every_move:
        return estimates.verdict_on_every_move(history, share)
    return estimates.verdict_on(history, share)[0]


def glance(
    tables: Path, setup: Setup, moves: tuple[str, ...], plies: range
) -> list[tuple[Verdict, Comparison | None]]:
    """A first look at these positions of a game, and at each move that was not the computer's own."""
    history, known = History.of(game_of(*setup), moves), exact.known_in(_solved(tables), setup)
    share = min(A_POSITION, A_GAME / (history.ply + 1))
    return [_look(history, ply, known, share) for ply in plies]


def examine(tables: Path, setup: Setup, moves: tuple[str, ...]) -> Comparison | None:
    """The last of `moves`, with the very search that gives hints, and with lines that show the difference."""
    history, known = History.of(game_of(*setup), moves), exact.known_in(_solved(tables), setup)
    _, compared = _look(history, history.ply - 1, known, 1)
    if not compared or compared.fall <= 0:
        return None
    before, both = history.until(history.ply - 1), (moves[-1], compared.better)
    line, better_line = (
        telling_lines(before, *both, known) if history.game.duel else [(move,) for move in both]
    )
    return compared._replace(line=line, better_line=better_line)


def follow(tables: Path, setup: Setup, moves: tuple[str, ...], plies: int) -> tuple[str, ...]:
    """What the last of `moves` leads to."""
    before, known = History.of(game_of(*setup), moves[:-1]), exact.known_in(_solved(tables), setup)
    return telling_line(before, moves[-1], plies, known)


def think(history: History, level: Level, rng: random.Random, seconds: float = math.inf) -> Thought:
    if history.game.duel:
        return Search(history, level).choose(rng, seconds)
    return playouts.choose(history, level, rng)


def _look(history: History, ply: int, known: exact.Known, share: float) -> tuple[Verdict, Comparison | None]:
    before, played = history.until(ply), history.moves[ply] if ply < history.ply else None
    if not (verdict := exact.verdict_on(before, known)):
        return estimates.verdict_on(before, share, played)
    best, worths = verdict.best, verdict.moves
    compared = Comparison(best, worths[best], worths[played]) if best and played else None
    return verdict._replace(moves={}), compared if compared and compared.fall > 0 else None
