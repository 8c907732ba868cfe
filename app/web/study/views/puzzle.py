"""The text that a puzzle shows, before and after a try."""

from collections.abc import Sequence
from typing import NamedTuple

from app.study.puzzles import GAME, Puzzle
from app.study.themes import Theme, themes_of
from app.web.board.camera import Camera
from app.web.board.colours import colour_name
from app.web.board.view import BoardView
from app.web.study.views.exercise import ANSWER, HINT, Feedback
from pylos.judging.reasons import Tally, describe_saving, reason_against
from pylos.rules.history import History
from pylos.text import Text


class ThemeWords(NamedTuple):
    name: Text
    hint: Text


# The first of a puzzle's themes in this order gives its hint.
THEMES = {
    Theme.TAKE_BACK: ThemeWords(Text("Choose the take-back"), Text("Which spheres you take back matters.")),
    Theme.BLOCK: ThemeWords(Text("Block a square"), Text("Your opponent is about to make a square.")),
    Theme.DENY_RAISE: ThemeWords(Text("Deny a raise"), Text("Your opponent is about to raise a sphere.")),
    Theme.WAIT: ThemeWords(Text("Wait"), Text("Find a move that gives your opponent nowhere to raise to.")),
    Theme.SQUARE: ThemeWords(Text("Make a square"), Text("Look for a square of your own, now or soon.")),
    Theme.RAISE: ThemeWords(Text("Raise"), Text("Look for a sphere to raise, now or soon.")),
    Theme.APEX: ThemeWords(Text("Race for the apex"), Text("Count the reserves: who runs out first?")),
}


def hint_for(puzzle: Puzzle) -> Text:
    return next(words.hint for theme, words in THEMES.items() if theme in puzzle.themes)


def feedback_on(puzzle: Puzzle, moves: Sequence[str], help: int) -> Feedback:
    start = puzzle.history
    solver, opponent = (colour_name(GAME, seat) for seat in (start.position.turn, 1 - start.position.turn))
    tried = puzzle.judge(moves) if moves else None
    if not tried:
        asking = Feedback(
            None, start, Text("%(colour)s to move and win", colour=solver), (Text("Find the winning move."),)
        )
    elif tried.state == "right":
        replied = Text("%(colour)s answered %(move)s. Keep going.", colour=opponent, move=tried.reply)
        asking = Feedback("right", tried.before.continued(tried.variation[:2]), Text("Right!"), (replied,))
    elif tried.state == "wrong":
        reason = reason_against(tried.before, tried.variation, tried.answer_variation, opponent)
        # The reason's variation may start with the answer, which must not be given away.
        variation = reason.variation if reason.variation[0] == tried.variation[0] else tried.variation
        asking = Feedback(
            "wrong", tried.before, Text("Not %(move)s", move=tried.variation[0]), (reason.words,), variation
        )
    else:
        words = why_it_works(puzzle, tried.before, tried.variation)
        return Feedback("solved", tried.before, Text("Solved!"), words, tried.variation)
    if help == HINT:
        is_first = asking.history.ply == start.ply
        hint = hint_for(puzzle) if is_first else _later_hint(puzzle, asking.history)
        return asking._replace(words=(hint,), variation=())
    if help == ANSWER:
        answer = puzzle.solution[asking.history.ply - start.ply]
        return asking._replace(
            words=(Text("Try %(move)s, shown in blue.", move=answer),), variation=(), marked=(answer, None)
        )
    return asking


def why_it_works(puzzle: Puzzle, before: History, variation: tuple[str, ...]) -> tuple[Text, ...]:
    """Explains a solved puzzle. `variation` begins with the solver's last move."""
    start = puzzle.history
    whole, seat = Tally(start, (*before.moves[start.ply :], *variation)), start.position.turn
    opponent, reserves = colour_name(GAME, 1 - seat), whole.end.position.reserves
    themes, words = themes_of(start, whole.variation, len(whole.variation), ()), []
    if Theme.BLOCK in themes:
        words.append(
            Text("%(move)s stops %(opponent)s's square.", move=whole.variation[0], opponent=opponent)
        )
    elif Theme.DENY_RAISE in themes or Theme.WAIT in {*themes} & {*puzzle.themes}:
        words.append(
            Text(
                "Right after %(move)s, %(opponent)s has no raise.", move=whole.variation[0], opponent=opponent
            )
        )
    if whole.is_won:
        return *words, Text("%(opponent)s runs out of spheres, and the apex is yours.", opponent=opponent)
    if (
        saving := next((at for at in range(0, len(whole.variation), 2) if whole.saved_at(at)), None)
    ) is not None:
        words.append(Text("You get to %(do)s.", do=describe_saving(whole, saving)))
    if not whole.is_ahead:
        plainer = puzzle.solution[before.ply - start.ply]
        return *words, Text("That wins too, but it is easier to see why after %(move)s.", move=plainer)
    own, theirs = reserves[seat], reserves[1 - seat]
    if own == theirs:
        return *words, Text(
            "Reserves after the line: %(n)s each, and %(opponent)s must spend first.",
            n=own,
            opponent=opponent,
        )
    return *words, Text(
        "Reserves after the line: you %(own)s, %(opponent)s %(theirs)s.",
        own=own,
        theirs=theirs,
        opponent=opponent,
    )


def _later_hint(puzzle: Puzzle, history: History) -> Text:
    answer = puzzle.solution[history.ply - puzzle.history.ply]
    return THEMES[Theme.SQUARE if "x" in answer else Theme.RAISE if "-" in answer else _quiet(puzzle)].hint


def _quiet(puzzle: Puzzle) -> Theme:
    return next(theme for theme in (Theme.APEX, Theme.SQUARE, Theme.RAISE) if theme in puzzle.themes)


class PrintedPuzzle(NamedTuple):
    puzzle: Puzzle
    board: BoardView
    solver: Text
    variation: tuple[str, ...]
    others: list[str]
    """The other first moves that win."""
    why: tuple[Text, ...]
    wrong: str
    """The likeliest wrong try."""
    why_not: Text


def printed(puzzle: Puzzle, language: str) -> PrintedPuzzle:
    start, first, tried = puzzle.history, puzzle.turns[0], puzzle.judge(puzzle.solution)
    return PrintedPuzzle(
        puzzle,
        BoardView(start, Camera(), language, last_turn=False),
        colour_name(GAME, start.position.turn),
        (*puzzle.solution[:-1], *tried.variation),
        list(first.right)[1:],
        why_it_works(puzzle, tried.before, tried.variation),
        wrong := max(first.wrong, key=lambda move: move.count("x")),
        feedback_on(puzzle, [wrong], 0).words[0],
    )
