"""What holds in every position of seeded random games, for every game, size and rule set."""

import random
from itertools import pairwise, product

import pytest

from pylos.refusals import Refusal
from pylos.rules.family import SIZES, game_of
from pylos.rules.history import History
from pylos.rules.pylos import RULE_SETS
from pylos.rules.pyramid import cells_in
from pylos.rules.taps import DONE, PartialTurn
from tests.slow import sampled

EVERY_GAME = [game_of("pylos", *options) for options in product(SIZES, RULE_SETS, (False, True))]
EVERY_GAME.append(game_of("stratosphere"))


def next_taps(turn):
    cells = [*cells_in(turn.landings), *turn.to_take, *([] if turn.taps else turn.to_lift)]
    words = () if turn.taps else turn.plan.special_moves
    return [*(turn.game.pyramid.names[cell] for cell in cells), *words, *[DONE] * turn.may_stop]


def click_through(game, position, rng):
    """A random turn, made as a page makes it."""
    turn = PartialTurn(game, position)
    while not turn.move:
        turn = turn.after([rng.choice(next_taps(turn))])
    return turn.move


def every_clickable_move(turn):
    return (
        {turn.move}
        if turn.move
        else set().union(*(every_clickable_move(turn.after([tap])) for tap in next_taps(turn)))
    )


@pytest.fixture(
    scope="module",
    params=[*sampled(EVERY_GAME[:-1], 11), EVERY_GAME[-1]],
    ids=lambda game: "-".join(map(str, game.setup)),
)
def histories(request):
    game, rng, played = request.param, random.Random(str(request.param.setup)), []
    while sum(history.ply for history in played) < 200:
        history = History.of(game)
        while not history.outcome:
            history = history.play(click_through(game, history.position, rng))
        played.append(history)
    return played


def sample(histories, count):
    return random.Random(1).sample([p for history in histories for p in history.positions[:-1]], count)


def test_spheres_are_conserved(histories):
    for history in histories:
        held = list(history.game.start.reserves)
        for move, (before, after) in zip(history.moves, pairwise(history.positions), strict=True):
            held[before.turn] -= move == "tomb"
            assert [s.bit_count() + r for s, r in zip(after.spheres, after.reserves, strict=True)] == held
            assert min(after.reserves) >= 0
            assert len(after.board()) == sum(spheres.bit_count() for spheres in after.spheres)


def test_no_sphere_floats(histories):
    pyramid = histories[0].game.pyramid
    for position in (position for history in histories for position in history.positions):
        places = {pyramid.coordinates[cell] for cell in cells_in(position.occupied)}
        for level, column, row in places:
            below = {(level - 1, column + x, row + y) for x in (0, 1) for y in (0, 1)}
            assert level == 0 or below <= places


def test_notation_round_trips(histories):
    game = histories[0].game
    for position in sample(histories, 20):
        for move in game.legal_moves(position)[:200]:
            start, *taken = move.split("x")
            assert game.normalize_move(move) == move
            assert game.play(position, "x".join([start, *reversed(taken)]).upper()).move == move


def test_a_move_is_accepted_exactly_when_it_is_listed(histories):
    game, rng = histories[0].game, random.Random(2)
    names = game.pyramid.names
    for position in sample(histories, 25):
        legal = game.legal_moves(position)
        listed = set(legal)
        assert len(listed) == len(legal)
        near = [names[cell] for cell in cells_in(position.spheres[position.turn])] + rng.sample(names, 3)
        tries = {*names, "fill", "tomb", *rng.sample(legal, min(len(legal), 60))}
        for _ in range(80):
            start = rng.choice(legal).split("x")[0]
            tries.add(f"{rng.choice(near)}-{start[-3:]}")
            tries.add("x".join([start, *rng.choices([*near, start[-3:]], k=rng.randrange(4))]))
        for move in tries:
            try:
                accepted = game.play(position, move).move
            except Refusal:
                start, *taken = move.split("x")
                assert not {move, "x".join([start, *reversed(taken)])} & listed
            else:
                assert accepted in listed


def test_clicking_reaches_exactly_the_legal_moves(histories):
    game = histories[0].game
    for position in sample(histories, 15):
        assert every_clickable_move(PartialTurn(game, position)) == set(game.legal_moves(position))


def test_a_tap_that_the_plan_does_not_offer_plays_nothing(histories):
    game, rng = histories[0].game, random.Random(3)
    for position in sample(histories, 25):
        turn = PartialTurn(game, position)
        while not turn.move:
            offered = {*next_taps(turn), *(game.pyramid.names[cell] for cell in turn.to_lift)}
            for tap in {DONE, *rng.sample(game.pyramid.names, 12)} - offered:
                with pytest.raises(Refusal):
                    turn.after([tap])
            turn = turn.after([rng.choice(next_taps(turn))])
        with pytest.raises(Refusal, match="The turn was over"):
            PartialTurn(game, position)._replace(move=turn.move).after(["1a1"])


def test_the_winner_can_finish_the_pyramid_exactly(histories):
    for history in histories:
        closing = history.game.closing_cells(history.position)
        if history.outcome.reason == "no_moves":
            assert len(closing) == history.position.reserves[history.outcome.winner]
            assert closing[-1] == history.game.pyramid.apex
        elif history.outcome.reason == "apex":
            assert closing == ()
