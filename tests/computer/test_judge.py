import random

import pytest

from app.computer import judge
from app.computer.levels import LEVELS, PERFECT
from app.computer.search.board import NONE, new_board
from app.computer.search.turns import cells_of, list_turns, make, unmake
from app.computer.tables import SolvedTables, Value
from app.computer.verdicts import Verdict, is_as_good_as_any, mistakes, turning_move
from app.rules.family import game_of
from app.rules.history import History
from app.rules.notation import Move, write_move
from tests.rules.reference import GAMES, game_in, label

SMALL = game_of(size=3)
ONE_OF_EACH = list({label(row): row for row in GAMES}.values())


@pytest.mark.parametrize("row", [row for row in ONE_OF_EACH if row["game"] == "pylos"], ids=label)
def test_the_search_sees_the_same_moves_as_the_rules(row):
    game = game_in(row)
    for position in History.of(game, row["moves"].split()).positions[:-1:2]:
        board, seen = new_board(game, position), []
        before = board.key, list(board.prospects), list(board.reserve)
        for move in board.moves[0, : list_turns(board, position.turn, 0)]:
            source, target, *taken = (None if cell == NONE else cell for cell in cells_of(move))
            turn = game.play(
                position,
                write_move(game.pyramid, Move(source, target, tuple(c for c in taken if c is not None))),
            )
            make(board, move, position.turn)
            assert tuple(board.reserve) == turn.position.reserves
            unmake(board, move, position.turn)
            seen.append(turn.move)
        assert (board.key, list(board.prospects), list(board.reserve)) == before
        assert sorted(seen) == sorted(game.legal_moves(position)) if game.has_few_moves else seen


@pytest.mark.parametrize("row", ONE_OF_EACH, ids=label)
def test_every_level_plays_legally_in_every_game(row):
    history, rng = History.of(game_in(row), row["moves"].split()), random.Random(0)
    for ply in [*range(0, history.ply, 9), history.ply - 1]:
        for level in LEVELS.values():
            choice = judge.think(
                history.until(ply), level._replace(nodes=2000, playouts=min(200, level.playouts)), rng
            )
            assert choice.move in history.game.legal_moves(history.positions[ply])
            assert sum(choice.chances) == pytest.approx(1)


def played(game, levels, seed):
    history, rng = History.of(game), random.Random(seed)
    while not history.outcome:
        history = history.play(judge.think(history, LEVELS[levels[history.position.turn]], rng).move)
    return history


@pytest.mark.parametrize(
    ("game", "games", "at_least"), [(game_of(), 10, 9), (game_of("stratosphere"), 24, 11)]
)
def test_a_higher_level_beats_the_lowest_and_games_vary(game, games, at_least):
    seats = range(game.seats)
    histories = [
        played(game, [3 if s == seed % game.seats else 1 for s in seats], seed) for seed in range(games)
    ]
    assert (
        sum(history.outcome.winner == seed % game.seats for seed, history in enumerate(histories)) >= at_least
    )
    assert len({history.moves for history in histories}) == games


def test_a_full_search_keeps_every_near_win(tables):
    table = SolvedTables(tables).table(SMALL.setup)
    histories = [
        history.until(ply)
        for seed in range(12)
        for history in [played(SMALL, [1, 1], seed)]
        for ply in range(history.ply)
    ]
    won = [history for history in histories if table.value(history.position).merit >= Value("win", 9).merit]
    assert len(won) > 30
    for history in won:
        move = judge.think(history, LEVELS[5], random.Random(0)).move
        assert table.value(history.play(move).position).outcome == "loss"


def test_perfect_play_is_the_quickest_win_against_the_longest_defence(tables):
    history = History.of(SMALL)
    while not history.outcome:
        history = history.play(judge.choose_move(tables, SMALL.setup, history.moves, PERFECT, 1))
    assert (history.ply, history.outcome.winner) == (15, 0)
    assert mistakes(history, judge.review(tables, SMALL.setup, history.moves)) == []


def test_an_exact_review_finds_the_move_after_which_there_was_no_way_back(tables):
    table = SolvedTables(tables).table(SMALL.setup)
    lost_by_light = [
        history for seed in range(12) if (history := played(SMALL, [1, 2], seed)).outcome.winner == 1
    ]
    assert lost_by_light
    for history in lost_by_light:
        verdicts = judge.review(tables, SMALL.setup, history.moves)
        index = turning_move(history, verdicts, winner=1)
        for_light = [table.value(position).outcome for position in history.positions[index::2]]
        assert (history.mover(index), for_light[0], set(for_light[1:])) == (0, "win", {"loss"})
        assert table.value(history.until(index).play(verdicts[index].best).position).outcome == "loss"


def test_an_estimated_review_blames_the_last_change_of_lead_not_the_largest():
    history = History.of(SMALL, "1a1 1a2 1a3 1b1 1b2".split())
    verdicts = [Verdict("1c3", (light, 1 - light), None) for light in (0.9, 0.1, 0.6, 0.4, 0.4, 0.1)]
    assert (mistakes(history, verdicts), turning_move(history, verdicts, winner=1)) == ([0, 1, 2, 4], 2)


def test_a_mirror_image_of_the_best_move_is_as_good(tables):
    def good(move):
        return is_as_good_as_any(judge.review(tables, SMALL.setup, (move,)), 0)

    best = judge.analyse(tables, SMALL.setup, ()).best
    alike = {"1a1": "1c3", "1a3": "1c1", "1a2": "1c2", "1b1": "1b3", "1b2": "1b2"}
    assert good((alike | {there: here for here, there in alike.items()})[best])
    assert not all(good(move) for move in alike)
