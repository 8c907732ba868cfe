"""What the computer notices on a turn. A weak level loses as people do, by overlooking something."""

import random
from collections.abc import Callable, Sequence
from typing import NamedTuple

from pylos.computer.levels import Level
from pylos.rules.history import History
from pylos.rules.notation import Move

# How often each is overlooked, compared with a threat.
RAISES, UPPER_LEVELS, OWN_SQUARES = 0.8, 0.4, 0.45
WEIGHS_TAKE_BACKS = 4
"""From this depth on, a search can have a reason to leave a second sphere on the board."""


class Noticed(NamedTuple):
    moves: Sequence[Move]
    sees_threats: bool


def noticed(history: History, moves: Sequence[Move], level: Level, rng: random.Random) -> Noticed:
    places, position = history.game.pyramid.coordinates, history.position
    middle = (history.game.setup.size - 1) / 2

    def only(is_kept: Callable[[Move], bool]) -> Sequence[Move]:
        return list(filter(is_kept, moves)) or moves

    def overlooks(share: float) -> bool:
        return rng.random() < share * level.overlooks

    if not position.spheres[position.turn]:
        moves = only(lambda move: all(abs(at - middle) <= 1 for at in places[move.target][1:]))
    if overlooks(RAISES):
        moves = only(lambda move: move.source is None)
    if overlooks(UPPER_LEVELS):
        lowest = min(places[move.target].level for move in moves)
        moves = only(lambda move: places[move.target].level == lowest)
    if overlooks(OWN_SQUARES * level.overlooks**2):
        squares = {move[:2] for move in moves if move.taken}
        moves = only(lambda move: move[:2] not in squares)
    sees_threats = not overlooks(1)
    if level.depth < WEIGHS_TAKE_BACKS or not sees_threats:
        most = {move[:2]: len(move.taken) for move in sorted(moves, key=lambda move: len(move.taken))}
        moves = only(lambda move: len(move.taken) == most[move[:2]])
    return Noticed(moves, sees_threats)
