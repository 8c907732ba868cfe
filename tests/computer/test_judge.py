import random
from pathlib import Path

import pytest

from pylos.computer import book, estimates, exact, judge
from pylos.computer.levels import LADDER, MASTER, PERFECT, Opponent
from pylos.computer.search import outcomes
from pylos.computer.search.board import NONE, new_board
from pylos.computer.search.turns import cells_of, list_turns, make, unmake
from pylos.computer.tables import SolvedTables, Value
from pylos.rules.family import game_of
from pylos.rules.history import History
from pylos.rules.notation import Move, write_move
from tests.rules.reference import GAMES, game_in, label
from tests.slow import sampled

SMALL = game_of(size=3)
ONE_OF_EACH = list({label(row): row for row in GAMES}.values())


@pytest.mark.parametrize("row", sampled([row for row in ONE_OF_EACH if row["game"] == "pylos"], 5), ids=label)
def test_the_search_sees_the_same_moves_as_the_rules(row):
    game = game_in(row)
    for position in History.of(game, row["moves"].split()).positions[:-1:2]:
        board, seen = new_board(game, position), []
        before = board.key, list(board.pattern_totals), list(board.reserve)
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
        assert (board.key, list(board.pattern_totals), list(board.reserve)) == before
        assert sorted(seen) == sorted(game.legal_moves(position)) if game.has_few_moves else seen


@pytest.mark.parametrize("row", sampled(ONE_OF_EACH, 7), ids=label)
def test_every_level_plays_legally_in_every_game(row):
    history, rng = History.of(game_in(row), row["moves"].split()), random.Random(0)
    for ply in [*range(0, history.ply, 9), history.ply - 1]:
        for level in LADDER.values():
            choice = judge.think(
                history.until(ply), level._replace(nodes=2000, playouts=min(200, level.playouts)), rng
            )
            assert choice.move in history.game.legal_moves(history.positions[ply])
            assert sum(choice.chances) == pytest.approx(1)


def played(game, levels, seed):
    history, rng = History.of(game), random.Random(seed)
    while not history.outcome:
        history = history.play(
            judge.think(history, LADDER[Opponent(levels[history.position.turn])], rng).move
        )
    return history


@pytest.mark.parametrize(
    ("game", "games", "at_least"), [(game_of(), 10, 9), (game_of("stratosphere"), 24, 11)]
)
@pytest.mark.slow
def test_a_higher_level_beats_the_lowest_and_games_vary(game, games, at_least):
    seats = range(game.seats)
    histories = [
        played(game, [3 if s == seed % game.seats else 1 for s in seats], seed) for seed in range(games)
    ]
    assert (
        sum(history.outcome.winner == seed % game.seats for seed, history in enumerate(histories)) >= at_least
    )
    assert len({history.moves for history in histories}) == games


@pytest.mark.slow
def test_a_full_search_keeps_every_near_win(tables):
    table = SolvedTables(tables).table(SMALL.setup)
    histories = [
        history.until(ply)
        for seed in range(12)
        for history in [played(SMALL, [1, 1], seed)]
        for ply in range(history.ply)
    ]
    won = [history for history in histories if table.value(history.position).score >= Value("win", 9).score]
    assert len(won) > 30
    for history in won:
        move = judge.think(history, MASTER, random.Random(0)).move
        assert table.value(history.play(move).position).outcome == "loss"


def test_perfect_play_is_the_quickest_win_against_the_longest_defence(tables):
    history = History.of(SMALL)
    while not history.outcome:
        history = history.play(judge.choose_move(tables, history, Opponent(PERFECT), 1))
    assert (history.ply, history.outcome.winner) == (15, 0)
    looks = judge.look_at_moves(tables, history, dict.fromkeys(range(15), 1))
    assert [look.comparisons for look in looks.values()] == [()] * 15


def test_the_book_is_small_and_agrees_with_itself_before_ply_8():
    data = [
        path
        for path in Path(book.BOOK).parent.rglob("*.*")
        if path.suffix in (".bin", ".npz", ".xz", ".table")
    ]
    assert sum(path.stat().st_size for path in data) <= 4_740_000
    assert book.value_in_book(game_of().start) == Value("loss", 40)
    rng, take_backs = random.Random(0), 0
    for start in [[]] * 150 + [["1a1", "1d4", "1a2", "1d3", "1b1", "1c4"]] * 50:
        history = History.of(game_of(), start)
        while history.ply < 8:
            values = exact.values_of(history, book.value_in_book)
            assert next(iter(values.values())) == book.value_in_book(history.position)
            history = history.play(rng.choice(list(values)))
        take_backs += "x" in "".join(history.moves)
    assert take_backs > 10


def test_the_best_line_is_as_long_as_its_value(tables):
    known = exact.lookup_for(SolvedTables(tables), SMALL.setup)
    verdict = exact.evaluate_position(History.of(SMALL), known, 100)
    assert (len(verdict.variation), History.of(SMALL, verdict.variation).outcome.winner) == (15, 0)


@pytest.mark.parametrize("row", ONE_OF_EACH, ids=label)
def test_every_legal_move_gets_an_estimate_that_repeats(row):
    history = History.of(game_in(row), row["moves"].split())
    for before in (history.until(history.ply // 2), history.until(history.ply - 1)):
        verdict = estimates.estimate(before, 0.01)
        assert sorted(verdict.moves) == sorted(before.game.legal_moves(before.position))
        assert before.continued(verdict.variation).moves[before.ply] == next(iter(verdict.moves))
        assert estimates.estimate(before, 0.01) == verdict


@pytest.mark.parametrize("rules", outcomes.MOST_SPHERES)
def test_the_book_of_outcomes_agrees_with_itself_and_with_the_opening_book(rules):
    game, rng, checked = game_of(rules=rules), random.Random(0), 0
    for _ in range(30):
        position = game.start
        while position.occupied.bit_count() < outcomes.MOST_SPHERES[rules]:
            after = [game.play(position, move).position for move in game.legal_moves(position)]
            own, theirs = (
                outcomes.outcome_of(rules, position),
                {outcomes.outcome_of(rules, each) for each in after},
            )
            if None not in theirs:
                assert own == -min(theirs)
                checked += 1
            if rules == "classic" and own and (value := book.value_in_book(position)):
                assert own * value.score > 0
            position = rng.choice(after)
    assert checked > 100
