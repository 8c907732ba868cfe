"""The pictures of a puzzle and of a position on the analysis board."""

from functools import partial

from app.study.puzzles import Puzzle
from app.web.board.colours import NAMES, colour_name
from app.web.board.previews import Preview
from app.web.http.rendering import translate
from app.web.room.views.setups import title_of
from pylos.rules.history import History
from pylos.text import Text


def position_preview(history: History, language: str, site: str) -> Preview:
    if not history.outcome:
        headline = Text("%(name)s to play", name=colour_name(history.game, history.position.turn))
    elif history.outcome.winner is None:
        headline = Text("Draw")
    else:
        headline = Text("%(colour)s wins", colour=colour_name(history.game, history.outcome.winner))
    return _preview(history, language, site, headline, Text("Analysis board"))


def puzzle_preview(puzzle: Puzzle, language: str, site: str) -> Preview:
    history = puzzle.history
    task = Text("%(colour)s to move and win", colour=colour_name(history.game, history.position.turn))
    return _preview(history, language, site, task, Text("Find the winning move."))


def _preview(history: History, language: str, site: str, headline: Text, detail: Text) -> Preview:
    say, game = partial(translate, language), history.game
    names = tuple(say(NAMES[colour]) for colour in game.colours)
    return Preview(history, site, say(headline), say(detail), names, say(title_of(game.setup)))
