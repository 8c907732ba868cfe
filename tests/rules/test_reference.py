import pytest

from pylos.rules.history import History
from tests.rules.reference import GAMES, PERFT, game_in, label
from tests.slow import sampled


def sequences(game, position, length):
    if game.outcome(position):
        return 0
    moves = game.legal_moves(position)
    if length == 1:
        return len(moves)
    return sum(sequences(game, game.play(position, move).position, length - 1) for move in moves)


@pytest.mark.parametrize("row", sampled(PERFT, 3), ids=label)
def test_move_sequences_are_counted_as_in_the_reference(row):
    game = game_in(row)
    position = History.of(game, row["moves"].split()).position
    assert [sequences(game, position, length) for length in (1, 2, 3)] == row["counts"]


@pytest.mark.parametrize("row", GAMES, ids=label)
def test_whole_games_match_the_reference(row):
    game = game_in(row)
    history = History.of(game, row["moves"].split())
    assert list(history.moves) == row["moves"].split()
    assert [len(game.legal_moves(position)) for position in history.positions[:-1]] == row["legal_counts"]
    assert history.outcome.winner == row["winner"]
