import pytest

from benchmarks.reviews import is_true, lost_by_level_1, reviewed
from benchmarks.strength import NO_TABLES
from pylos.computer import judge
from pylos.computer.exact import values_of
from pylos.computer.tables import SolvedTables, Value
from pylos.judging.habits import habits_in
from pylos.judging.hints import why_to_play
from pylos.judging.reasons import price_of
from pylos.judging.verdicts import Verdict, verdict_on
from pylos.rules.family import game_of
from pylos.rules.harms import Harm, harm_of
from pylos.rules.history import History
from pylos.text import Text
from tests.computer.test_judge import SMALL, played


def game_with(moves, **options):
    return History.of(game_of(**options), moves.split())


SHORT_DEFENCE = game_with("1b1 1b3 1a4 1c2 1a1 1d4 1d3 1b2 1d2 1c3x1c2")
SIX_PLIES_IN_THE_BOOK = game_with(
    "1b2 1d4 1c3 1a1 1b1 1c2 1a2 1d4-2a1 1c4 1a3 1d3 1d4 1a4 2c3 1b3 2b2 1d1 1b4 1c1 1d2 2a3 2c2 2a2 "
    "2b3x2b3x2c3 2b3 2c1 2c3 2b1x2a1x2c2 2a1 2c2x2b2"
)
BLOCK_BLAMED = game_with(
    "1b2 1c3 1b3 1b1 1c4 1a3 1d2 1a1 1c2 1a1-2b2 1c1 1a1 1d2-2b1 1d4 1b4 1a1-2b3 1a1 1d2 1a2 1d2-2a2 1d1 1d2 "
    "2a1 1d4-2c1 3a1 1d3 1d4 2c3 1a4 2a3x2b3x2c1 2b3 1d2-3a2"
)
BEST_REFUSED = game_with(
    "1b2 1d4 1a2 1c2 1a4 1b4 1a1 1b1 1a4-2a1 1c1 1d2 1d1 1c4 1d4-2b1 1a3 1b3 2c1 1b4-2a2 1a4 1d3 1b4 1d4 "
    "1c4-2a3 1c4 1c3 1d3-2b3 2b2 2b1-3a2 2b1 1d4-3a1 1d3 2c2 3b1 1d4"
)
WORSE_PRAISED = game_with(
    "1d4 1b3 1d1 1b4 1d2 1b2 1d3 1a2 1a4 1a1 1b1 1a3x1a1x1b2 1b2 1c3 1c4 1b3-2c3 1b3 1a3-2b3 1a3 2a3 1d2-2a2 "
    "1c1 1d2 1a1 1d2-2a1 1d2 1c2 1d2-2b1 2b2 2b3-3a1 2b3 2c3-3a2 1d1-2c3 1d1 1d2 2c1"
)
LONG_AND_WILD = game_with(
    "1c2 1b3 1b4 1a2 1d2 1b2 1d1 1a3x1a3x1b3 1c1x1c1x1d1 1c1 1d3 1b1 1c3x1b4x1d2 1b3 1d2x1c3x1d3 2b1 1c3 "
    "1a3x2b1x1a3 1d3x1d2x1d3 1c4 1d1 1a1x1b1x1c4 1d3 1a3x1a3x1c1 1d2x1d1x1d3 1b1x1a1x1b1 1a3 1d1 "
    "1d3x1c2x1d2 1c1 1d4 1d2 1c4x1a3x1d4 1c2x1d1x1d2 1d4x1d3x1d4 1d2 1b1 2b2 1d4 1d3 1b1-2c3 1a1 1d1 "
    "1a3x1a3x1d2 1b1 1a3x1a2x1c1 1a2 1a4 1b4 1c1 1d1-2b1 1d2 1d1 2a2 2a1 2a3 2c3-3a1 2b3x2a3x1d2 1d1-2c3 "
    "1d1 1d2 2a3x2b3x1d1 1d2-2b3 1d2 2c3-3a2 1d1x1d2x1d3 1d3x3a1x1d4 1d2x1d1x1d2 1d4x2a1x1d4 2a1 "
    "1d4x3a2x1d4 1d2 1d4x2b3x1c4 1d1x2a1x1d2 1c4x2b1x1c4 1d2x1a1x1d2 1c4x1b1x1c4 1a1 1c4x1c4x1d4 "
    "1b1x1a1x1b1 1c4 1d2x1d1x1d2 1d4x1c4x1d3 1b1x2a3x1b1 1c4 1b1x1a4x1b1 1d3x1b4x1d4 1b1x2a2x1b1 "
    "1d4x1a2x1d4 1b1x2b2x1c1 1d4x1d3x1d4 1c1x1c1x1c2 1a2 1c1 1c2 1a3-2b1 1d3 2b2 1d2x1a2x1d2 1a3 "
    "1d4x1c4x1d4 1a2x2b1x1a3 1d2x1d2x1d3 1d2 1a1 1d4 1a3 2b1 1b4 1d2-2a2 1b4-2a1 1c4 1d3 1d1 1d2x1d2x1d3 "
    "1d2 1b4 2c1 1b4-3a1 1b4 2b3 1d3 2c3"
)
IGNORED_SQUARE = game_with("1a1 1c3 1a4 1c2 1d1 1b3 1d4 1b2x1b2x1b3")


def test_a_shortened_defence_is_named_without_a_table_and_the_review_repeats():
    review = reviewed(SHORT_DEFENCE, winner=1)
    slip = next(mistake for mistake in review.mistakes if mistake.ply == 6).compared
    assert (slip.best, slip.played) == (Value("loss", 36), Value("loss", 30))
    assert reviewed(SHORT_DEFENCE, winner=1) == review


def test_what_the_book_knows_outranks_an_estimate():
    lead = reviewed(SIX_PLIES_IN_THE_BOOK, winner=1).lead
    assert (lead.ply, lead.compared.harm, lead.compared.score_lost) == (6, Harm.GIVES_RAISE, 6)


def test_no_square_is_blamed_on_a_move_if_the_better_one_allows_it_too():
    game = game_with("1a2 1c4 1b2 1c2 1c1 1b3 1d3 1c3 1b1")
    assert harm_of(game.game, game.positions[8], "1b1", "2b2") != Harm.GIVES_SQUARE
    assert 8 not in [
        each.ply for each in reviewed(game, winner=1).mistakes if each.compared.harm == Harm.GIVES_SQUARE
    ]


def test_an_ignored_square_is_told_of():
    mistakes = {each.ply: each.compared for each in reviewed(IGNORED_SQUARE, winner=1).mistakes}
    assert (mistakes[6].harm, mistakes[6].better) == (Harm.GIVES_SQUARE, "1b2")


@pytest.mark.parametrize("number", [0, *(pytest.param(n, marks=pytest.mark.slow) for n in range(1, 6))])
def test_a_beginners_game_opens_on_a_reason_that_the_board_bears_out(number):
    game = History.of(game_of(), lost_by_level_1(2, number)[0])
    review = reviewed(game, game.outcome.winner)
    assert review.lead.is_plain or not any(
        each.is_plain and each.changed_outcome
        for each in review.mistakes
        if game.mover(each.ply) != game.outcome.winner
    )
    assert game.mover(review.lead.ply) != game.outcome.winner
    for mistake in review.mistakes:
        before, reason = game.until(mistake.ply), mistake.reason(game, Text("Dark"))
        before.continued(reason.variation)
        if mistake.compared.harm:
            assert is_true(before, reason.kind, game.moves[mistake.ply], mistake.compared.better)


@pytest.mark.parametrize("game", [BLOCK_BLAMED, BEST_REFUSED, WORSE_PRAISED], ids=["A", "B", "C"])
def test_a_review_and_its_tries_agree_with_the_values_on_the_board(game):
    review = reviewed(game, winner=1)
    assert review.moments()[0] == review.lead.ply
    assert len(review.moments()) <= 3
    for mistake in review.mistakes:
        played, board = game.moves[mistake.ply], judge.evaluate(NO_TABLES, game.until(mistake.ply))
        right = [
            move for move in board.moves if verdict_on(move, played, review.looks[mistake.ply].moves).is_right
        ]
        assert {board.best, mistake.compared.better} <= {*right}
        assert all(board.moves[move].score > board.moves[played].score for move in right)


def test_a_review_opens_on_a_missed_square_and_not_on_a_late_block():
    review = reviewed(BLOCK_BLAMED, winner=1)
    assert (review.lead.ply, review.lead.compared.harm) == (12, Harm.MISSES_SQUARE)
    assert 30 not in review.moments()


def test_what_a_better_move_or_a_hint_gives_away_is_said():
    before = BLOCK_BLAMED.until(30)
    gives = next(move for move in before.game.legal_moves(before.position) if move != "2b3")
    assert "take spheres back" in str(price_of(before, gives, "2b3", Text("Dark")))
    assert "stopping that is no better" in str(why_to_play(IGNORED_SQUARE.until(6), "1d4", Text("Dark")))


@pytest.mark.parametrize(
    "options",
    [
        {"rules": "expert"},
        {"rules": "basic"},
        {"sideways": True},
        {"size": 7, "rules": "official"},
        {"game": "stratosphere"},
    ],
    ids=str,
)
@pytest.mark.slow
def test_every_game_gets_a_review_whose_lines_can_be_played(options):
    game = played(game_of(**options), [1, 2, 1, 2], 0)
    review = reviewed(game, game.outcome.winner)
    assert review.mistakes
    for mistake in review.mistakes:
        game.until(mistake.ply).continued(mistake.reason(game, Text("Dark")).variation)


@pytest.mark.slow
def test_a_long_game_lists_the_moves_that_threw_away_a_win():
    thrown_away_by_the_table = 53
    review = reviewed(LONG_AND_WILD, LONG_AND_WILD.outcome.winner)
    listed = sum(each.changed_outcome for each in review.mistakes)
    assert listed == pytest.approx(thrown_away_by_the_table, rel=0.08)


def test_an_exact_review_and_its_tries_agree_with_the_table(tables):
    table, turned = SolvedTables(tables).table(SMALL.setup), 0
    for game in (played(SMALL, [1, 2], seed) for seed in range(12)):
        review = reviewed(game, game.outcome.winner, tables)
        assert review.is_exact
        for mistake in review.mistakes:
            values = values_of(game.until(mistake.ply), table.value)
            better, own = values[mistake.compared.better], values[game.moves[mistake.ply]]
            assert better.outcome == next(iter(values.values())).outcome
            assert better.score > own.score
            for tried, value in values.items():
                verdict = verdict_on(tried, game.moves[mistake.ply], review.looks[mistake.ply].moves)
                assert (verdict is Verdict.BEST) == (value == next(iter(values.values())))
                assert not verdict.is_right or (value.score > own.score and value.outcome == better.outcome)
        if game.outcome.winner == 1:
            assert any(each.changed_outcome and game.mover(each.ply) == 0 for each in review.mistakes)
            turned += 1
    assert turned


def test_habits_count_only_what_could_have_been_avoided():
    assert habits_in([(IGNORED_SQUARE, 0, 0)] * 2) == {Harm.GIVES_SQUARE: 2}
    assert habits_in([(IGNORED_SQUARE, 1, 0), (IGNORED_SQUARE, 0, 7)]) == {}
