"""Says in a sentence what a suggested move is good for, by what can be checked on the board."""

from pylos.judging.reasons import saving_of
from pylos.rules.chances import can_make_a_square, can_raise, passed
from pylos.rules.game import Game, Position, Step
from pylos.rules.history import History
from pylos.rules.pyramid import cells_in
from pylos.text import Text, joined


def why_to_play(before: History, move: str, opponent: Text) -> Text:
    game, position, after = before.game, before.position, before.play(move)
    if after.outcome and after.outcome.winner == position.turn:
        return Text("It wins the game.")
    if game.has_few_moves and len(game.legal_moves(position)) == 1:
        return Text("It is the only move.")
    if not game.duel:
        return _in_stratosphere(game, position, move)
    why = _saves(game, position, move) or _prevents(game, position, after.position, opponent)
    if not can_make_a_square(game, after.position):
        return why
    others = (game.play(position, each).position for each in game.legal_moves(position))
    if all(can_make_a_square(game, each) for each in others):
        return joined(why, Text("No move stops %(opponent)s from taking spheres back.", opponent=opponent))
    return joined(
        why,
        Text("It lets %(opponent)s take spheres back, but stopping that is no better.", opponent=opponent),
    )


def _saves(game: Game, position: Position, move: str) -> Text | None:
    moved, taken = saving_of(game, move)
    squares = game.squares_made(position, game.play(position, move).steps[0])
    if taken and any(map(game.pyramid.is_a_square, squares)):
        return Text("It makes a square, which gives spheres back.")
    if taken:
        return Text("It makes a line, which gives spheres back.")
    return Text("Moving a sphere saves one from the reserve.") if moved else None


def _prevents(game: Game, position: Position, after: Position, opponent: Text) -> Text:
    if can_make_a_square(game, passed(position)) and not can_make_a_square(game, after):
        return Text("It stops %(opponent)s from taking spheres back.", opponent=opponent)
    if can_raise(game, passed(position)) and not can_raise(game, after):
        return Text("It stops %(opponent)s from raising a sphere.", opponent=opponent)
    if can_make_a_square(game, passed(after)) and not can_make_a_square(game, position):
        return Text("It threatens to win spheres back on the next turn.")
    if can_raise(game, passed(after)) and not can_raise(game, position):
        return Text("It prepares a raise.")
    if not can_raise(game, after) and _another_gives_a_raise(game, position):
        return Text("It leaves %(opponent)s nowhere to raise to.", opponent=opponent)
    return Text("It saves nothing yet, but looks best further ahead.")


def _another_gives_a_raise(game: Game, position: Position) -> bool:
    placed = (passed(position.after(Step(None, cell))) for cell in cells_in(game.plan(position).placements))
    return any(can_raise(game, each) for each in placed)


def _in_stratosphere(game: Game, position: Position, move: str) -> Text:
    if move == "tomb" and game.plan(position).fills:
        return Text("That costs one sphere, and spares the fill.")
    if move == "tomb":
        return Text("Waiting a turn did best in the computer's trial games.")
    if move == "fill":
        return Text("Filling did better than the discard in the computer's trial games.")
    return Text("It did best in the computer's trial games.")
