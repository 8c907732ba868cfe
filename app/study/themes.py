"""Works out a puzzle's themes from its solution."""

from collections.abc import Collection
from enum import StrEnum, auto

from pylos.judging.reasons import Tally, saving_of
from pylos.rules.chances import can_make_a_square, can_raise, passed
from pylos.rules.game import Game
from pylos.rules.history import History
from pylos.rules.notation import read_move


class Theme(StrEnum):
    """What a puzzle is about. The values appear in the API."""

    SQUARE = auto()
    BLOCK = auto()
    TAKE_BACK = auto()
    RAISE = auto()
    DENY_RAISE = auto()
    WAIT = auto()
    APEX = auto()


def themes_of(
    before: History, variation: tuple[str, ...], asked: int, wrong: Collection[tuple[str, ...]]
) -> list[Theme]:
    """Finds the themes in the first `asked` plies of a solution. `wrong` has the wrong moves' variations."""
    game, position, answer = before.game, before.position, variation[0]
    tally, after = Tally(before, variation), game.play(position, answer).position
    own, first = tally.savings[:asked:2], tally.savings[0]
    stops_a_square = can_make_a_square(game, passed(position)) and not can_make_a_square(game, after)
    could_raise, still_can = can_raise(game, passed(position)), can_raise(game, after)
    raised_after = sum(len(each) > 1 and saving_of(game, each[1]).moved for each in wrong)
    found = {
        Theme.SQUARE: any(saving.taken for saving in own),
        Theme.BLOCK: stops_a_square,
        Theme.TAKE_BACK: first.taken
        and any(_differs_in_what_is_taken(game, answer, each[0]) for each in wrong),
        Theme.RAISE: any(saving.moved for saving in own),
        Theme.DENY_RAISE: could_raise and not still_can,
        Theme.WAIT: not (first.spheres or stops_a_square or could_raise or still_can)
        and 2 * raised_after >= len(wrong),
        Theme.APEX: tally.is_won,
    }
    return [theme for theme, is_there in found.items() if is_there]


def _differs_in_what_is_taken(game: Game, answer: str, other: str) -> bool:
    one, two = read_move(game.pyramid, answer), read_move(game.pyramid, other)
    return one[:2] == two[:2] and len(two.taken) >= len(one.taken)
