"""What holds in every position of seeded random games, for every game, size and rule set."""

import random
from itertools import pairwise, product

import pytest

from app.refusals import Refusal
from app.rules.family import SIZES, game_of
from app.rules.history import History
from app.rules.pylos import RULE_SETS
from app.rules.pyramid import cells_in

EVERY_GAME = [game_of("pylos", *options) for options in product(SIZES, RULE_SETS, (False, True))]
EVERY_GAME.append(game_of("stratosphere"))


def click_through(game, position, rng):
    """A random turn, made as a page makes it."""
    draft = ""
    while True:
        prompt = game.prompt(position, draft)
        options = [(choice.text, choice.ends_turn) for choice in prompt.choices if choice.kind != "put_down"]
        options += [(move, True) for move in (prompt.done, *prompt.words) if move]
        draft, ends_turn = rng.choice(options)
        if ends_turn:
            return draft


def every_clickable_move(game, position, draft=""):
    prompt = game.prompt(position, draft)
    moves = {game.spelled(move) for move in (prompt.done, *prompt.words) if move}
    for choice in prompt.choices:
        if choice.ends_turn:
            moves.add(game.spelled(choice.text))
        elif choice.kind != "put_down":
            moves |= every_clickable_move(game, position, choice.text)
    return moves


@pytest.fixture(scope="module", params=EVERY_GAME, ids=lambda game: "-".join(map(str, game.setup)))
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
        places = {pyramid.places[cell] for cell in cells_in(position.occupied)}
        for level, column, row in places:
            below = {(level - 1, column + x, row + y) for x in (0, 1) for y in (0, 1)}
            assert level == 0 or below <= places


def test_notation_round_trips(histories):
    game = histories[0].game
    for position in sample(histories, 20):
        for move in game.legal_moves(position)[:200]:
            start, *taken = move.split("x")
            assert game.spelled(move) == move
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
        assert every_clickable_move(game, position) == set(game.legal_moves(position))


def test_the_winner_can_finish_the_pyramid_exactly(histories):
    for history in histories:
        closing = history.game.closing(history.position)
        if history.outcome.reason == "no_moves":
            assert len(closing) == history.position.reserves[history.outcome.winner]
            assert closing[-1] == history.game.pyramid.apex
        elif history.outcome.reason == "apex":
            assert closing == ()
