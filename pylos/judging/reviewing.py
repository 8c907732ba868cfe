"""The steps of a review."""

from collections.abc import Awaitable, Callable, Mapping
from typing import Any

from pylos.computer.evaluations import Comparison, Look
from pylos.computer.tables import SOLVABLE
from pylos.judging.mistakes import Mistake, mistakes_in
from pylos.judging.moments import Review, good_moves_in, review_of
from pylos.rules.history import History

SEARCHES_A_PART = 8
"""A game is searched in parts, so that hints and the computer's moves can pass between them."""
PLIES_IN_FULL = 120
"""The most moves of a 4×4 game that get a full search. The network makes most of those searches short."""
# For other games, in full searches: a first pass over a game and at most over one move, and the second.
GAME_BUDGET, MOVE_BUDGET, SECOND_LOOKS = 4.0, 0.08, 6

Ask = Callable[[str, object], Awaitable[Any]]
"""It runs a job of pylos/computer/judge.py on the game."""


class Reviewing:
    """A review as it is worked out. The moves before ply `first` were set up, and are nobody's."""

    def __init__(self, game: History, winner: int | None, first: int = 0) -> None:
        self._game, self._winner, self._plies = game, winner, range(first, game.ply)
        self.found: Review | None = None
        self.progress = 0.0

    async def run(self, ask: Ask) -> Review:
        game, count = self._game, len(self._plies)
        is_quick = game.game.setup in SOLVABLE and count <= PLIES_IN_FULL
        share = 1 if is_quick else min(MOVE_BUDGET, GAME_BUDGET / max(1, count))
        looks, step = dict[int, Look](), SEARCHES_A_PART * (1 if is_quick else 4)
        for start in range(0, count, step):
            looks |= await ask("look_at_moves", dict.fromkeys(self._plies[start : start + step], share))
            self.progress = (0.9 if is_quick else 0.5) * len(looks) / count
        for ply in self._worth_a_second_look(looks):
            looks |= await ask("look_at_moves", {ply: 1})
            self.progress += (0.9 - self.progress) / 4
        mistakes = mistakes_in(game, {ply: look for ply, look in looks.items() if look.is_full}, self._winner)
        deep = {each.ply: each.compared for each in mistakes if game.game.duel and not each.compared.harm}
        explained: dict[int, Comparison] = await ask("add_variations", deep) if deep else {}
        mistakes = [each._replace(compared=explained.get(each.ply, each.compared)) for each in mistakes]
        review = review_of(game, looks, mistakes, self._winner)
        self.found, self.progress = review._replace(looks=_trimmed(looks, mistakes)), 1
        return self.found

    def _worth_a_second_look(self, looks: Mapping[int, Look]) -> list[int]:
        """Nothing is told on the strength of the first pass. The loser's costliest moves come first."""
        suspects = [
            each for each in mistakes_in(self._game, looks, self._winner) if not looks[each.ply].is_full
        ]
        suspects.sort(key=lambda each: (self._game.mover(each.ply) != self._winner, each.is_plain, each.cost))
        good = [ply for ply in good_moves_in(self._game, looks).values() if not looks[ply].is_full]
        most = PLIES_IN_FULL if self._game.game.setup in SOLVABLE else SECOND_LOOKS
        return [*(each.ply for each in suspects[-most:]), *good]


def _trimmed(looks: Mapping[int, Look], mistakes: list[Mistake]) -> dict[int, Look]:
    """A review is kept in memory, and needs every move's value only where a move can be tried."""
    plies = {each.ply for each in mistakes}
    return {ply: look if ply in plies else look._replace(moves={}) for ply, look in looks.items()}
