import pytest

from benchmarks.reviews import is_true, lost_by_level_1, reviewed
from pylos.computer.exact import values_of
from pylos.computer.tables import SolvedTables, Value
from pylos.judging.habits import habits_in
from pylos.judging.mistakes import avoids_the_harm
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
    assert 8 not in [each.ply for each in reviewed(game, winner=1).mistakes if each.compared.harm]


def test_an_ignored_square_is_told_of():
    mistakes = {each.ply: each.compared for each in reviewed(IGNORED_SQUARE, winner=1).mistakes}
    assert (mistakes[6].harm, mistakes[6].better) == (Harm.GIVES_SQUARE, "1b2")


@pytest.mark.parametrize("number", [0, *(pytest.param(n, marks=pytest.mark.slow) for n in range(1, 6))])
def test_a_beginners_game_opens_on_a_reason_that_the_board_bears_out(number):
    game = lost_by_level_1(number)
    review = reviewed(game, game.outcome.winner)
    assert review.lead.compared.harm
    assert game.mover(review.lead.ply) != game.outcome.winner
    for mistake in review.mistakes:
        before, reason = game.until(mistake.ply), mistake.reason(game, Text("Dark"))
        before.continued(reason.variation)
        if mistake.compared.harm:
            assert is_true(before, reason.kind, game.moves[mistake.ply], mistake.compared.better)


def test_a_retry_accepts_every_move_that_avoids_the_harm():
    game = SIX_PLIES_IN_THE_BOOK
    for mistake in (each for each in reviewed(game, winner=1).mistakes if each.compared.harm):
        before, move = game.until(mistake.ply), game.moves[mistake.ply]
        for tried in game.game.legal_moves(before.position):
            is_right = is_true(before, mistake.compared.harm, move, tried)
            assert avoids_the_harm(before, move, mistake, tried) == is_right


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


def test_an_exact_review_blames_a_best_move_only_for_a_square_in_a_lost_game(tables):
    table, turned = SolvedTables(tables).table(SMALL.setup), 0
    for game in (played(SMALL, [1, 2], seed) for seed in range(12)):
        review = reviewed(game, game.outcome.winner, tables)
        assert review.is_exact
        for mistake in review.mistakes:
            values = values_of(game.until(mistake.ply), table.value)
            better, own = values[mistake.compared.better], values[game.moves[mistake.ply]]
            assert better.outcome == next(iter(values.values())).outcome
            assert better.score > own.score or (
                better == own and mistake.compared.harm and mistake.was_lost_anyway
            )
        if game.outcome.winner == 1:
            assert any(each.changed_outcome and game.mover(each.ply) == 0 for each in review.mistakes)
            turned += 1
    assert turned


def test_habits_count_only_what_could_have_been_avoided():
    assert habits_in([(IGNORED_SQUARE, 0, 0)] * 2) == {Harm.GIVES_SQUARE: 2}
    assert habits_in([(IGNORED_SQUARE, 1, 0), (IGNORED_SQUARE, 0, 7)]) == {}
