from pathlib import Path

import pytest

from app.computer import estimates, judge
from app.computer.tables import SolvedTables, Value
from app.rules.family import game_of
from app.rules.history import History
from app.study.mistakes import decisive, moves_to_examine, review_of
from tests.computer.test_judge import SMALL, played

SHORT_DEFENCE = History.of(game_of(), "1b1 1b3 1a4 1c2 1a1 1d4 1d3 1b2 1d2 1c3x1c2".split())


def reviewed(game, winner, tables=Path(__file__)):
    setup = game.game.setup
    looks = judge.scan_game(tables, setup, game.moves, range(game.ply + 1))
    closer = {
        ply: judge.examine_move(tables, setup, game.moves[: ply + 1]) for ply in moves_to_examine(game, looks)
    }
    return review_of(game, looks, closer, winner)


@pytest.mark.slow
def test_a_shortened_defence_is_named_without_a_table_and_the_review_repeats():
    review = reviewed(SHORT_DEFENCE, winner=1)
    slip = next(mistake for mistake in review.mistakes if mistake.ply == 6).compared
    assert (slip.variation[0], slip.best, slip.played) == ("1d3", Value("loss", 36), Value("loss", 30))
    assert reviewed(SHORT_DEFENCE, winner=1) == review


@pytest.mark.slow
def test_a_hint_is_never_a_mistake():
    game = SHORT_DEFENCE
    for _ in range(2):
        game = game.play(estimates.evaluate_position(game, 1)[0].best)
        assert judge.examine_move(Path(__file__), game.game.setup, game.moves) is None


def test_an_exact_review_blames_every_loser_and_never_a_best_move(tables):
    table, turned = SolvedTables(tables).table(SMALL.setup), 0
    for game in (played(SMALL, [1, 2], seed) for seed in range(12)):
        winner, values = game.outcome.winner, [table.value(position) for position in game.positions]
        review = reviewed(game, winner, tables)
        worse = {ply for ply in range(game.ply) if values[ply].plies != values[ply + 1].plies + 1}
        assert review.is_exact
        assert {mistake.ply for mistake in review.mistakes} <= worse == review.compared.keys()
        worst = decisive(game, review.mistakes, winner)
        assert game.mover(worst.ply) != winner or all(game.mover(ply) == winner for ply in worse)
        if winner == 1:
            for_light = [value.outcome for value in values[worst.ply :: 2]]
            assert (for_light[0], set(for_light[1:])) == ("win", {"loss"})
            turned += 1
    assert turned
