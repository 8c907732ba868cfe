"""What a worker process is asked: to choose a move, or to judge a position or a whole game."""

import math
import random
from contextlib import suppress
from functools import cache
from pathlib import Path

from app.computer.levels import FULL_STRENGTH, LEVELS, PERFECT, SECONDS_A_MOVE, Level, Thought
from app.computer.search import deepening, playouts
from app.computer.solver.table_file import DamagedTable
from app.computer.tables import DRAWN, SolvedTables, Table, Value
from app.computer.verdicts import Verdict
from app.rules.family import game_of
from app.rules.game import Setup
from app.rules.history import History
from app.rules.pylos import Pylos

SECONDS_A_REVIEW = 4.0

_solved = cache(SolvedTables)


def choose_move(tables: Path, setup: Setup, moves: tuple[str, ...], level: int, seconds: float) -> str:
    history = History.of(game_of(*setup), moves)
    if level == PERFECT and (table := _solved(tables).table(setup)):
        with suppress(DamagedTable):
            return look_up(table, history, random.Random())
    return think(history, LEVELS[min(level, FULL_STRENGTH)], random.Random(), seconds).move


def analyse(tables: Path, setup: Setup, moves: tuple[str, ...]) -> Verdict:
    history = History.of(game_of(*setup), moves)
    return _verdict(history, _solved(tables).table(setup), LEVELS[FULL_STRENGTH], SECONDS_A_MOVE)


def review(tables: Path, setup: Setup, moves: tuple[str, ...], plies: range | None = None) -> list[Verdict]:
    """Of the start, and of the position after each move; or only of `plies`."""
    history, table = History.of(game_of(*setup), moves), _solved(tables).table(setup)
    share, full = min(0.25, SECONDS_A_REVIEW / SECONDS_A_MOVE / (history.ply + 1)), LEVELS[FULL_STRENGTH]
    level = full._replace(nodes=int(full.nodes * share), playouts=int(full.playouts * share))
    return [
        _verdict(history.until(ply), table, level, share * SECONDS_A_MOVE)
        for ply in plies or range(history.ply + 1)
    ]


def think(history: History, level: Level, rng: random.Random, seconds: float = math.inf) -> Thought:
    if isinstance(history.game, Pylos):
        return deepening.choose(history.game, history, level, rng, seconds)
    return playouts.choose(history, level, rng)


def look_up(table: Table, history: History, rng: random.Random) -> str:
    """The quickest win, or the longest defence. A third repetition counts as the draw that it is."""

    def merit_for_the_opponent(move: str) -> int:
        after = history.play(move)
        return (
            DRAWN if after.outcome and after.outcome.winner is None else table.value(after.position)
        ).merit

    moves = history.game.legal_moves(history.position)
    rng.shuffle(moves)
    return min(moves, key=merit_for_the_opponent)


def _verdict(history: History, table: Table | None, level: Level, seconds: float) -> Verdict:
    seats, turn, rng = history.game.seats, history.position.turn, random.Random(0)
    if outcome := history.outcome:
        chances = tuple(
            1 / seats if outcome.winner is None else float(seat == outcome.winner) for seat in range(seats)
        )
        return Verdict(
            None,
            chances,
            DRAWN if outcome.winner is None else Value("win" if outcome.winner == turn else "loss", 0),
        )
    with suppress(DamagedTable):  # it is being replaced
        if table:
            return _exact_verdict(history, table, rng)
    return Verdict(*think(history, level, rng, seconds), value=None)


def _exact_verdict(history: History, table: Table, rng: random.Random) -> Verdict:
    turn, value = history.position.turn, table.value(history.position)
    # A nearer win stands taller on the graph.
    lead = 0 if value.plies is None else math.copysign(0.15 + 0.35 * 0.95**value.plies, value.merit)
    return Verdict(
        look_up(table, history, rng), tuple(0.5 + (lead if seat == turn else -lead) for seat in (0, 1)), value
    )
