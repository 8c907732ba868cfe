"""Moves with their numbers, as the move list counts them."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from pylos.rules.history import History


class NumberedMove(NamedTuple):
    ply: int
    """The number of plies played, including this move."""
    round: int
    seat: int
    move: str
    opens_a_round: bool

    @property
    def number(self) -> str:
        return f"{self.round}{'.' if self.opens_a_round else '…'}"


class MoveLink(NamedTuple):
    number: str
    move: str
    url: str
    is_shown: bool


def numbered(history: History) -> Iterator[NumberedMove]:
    rounds = 0
    for index, move in enumerate(history.moves):
        opens = history.opens_a_round(index)
        rounds += opens
        yield NumberedMove(index + 1, rounds, history.mover(index), move, opens)


def links_along(
    before: History, variation: tuple[str, ...], url: Callable[[int], str], shown: int
) -> list[MoveLink]:
    """Returns a link for each move. `url` is called with how many of the moves have been played."""
    moves = list(numbered(before.continued(variation)))[before.ply :]
    return [
        MoveLink(
            each.number if each.opens_a_round or steps == 1 else "", each.move, url(steps), each.ply == shown
        )
        for steps, each in enumerate(moves, 1)
    ]
