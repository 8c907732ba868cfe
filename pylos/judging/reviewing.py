"""The steps of a review, in the order that brings the plain findings first."""

from collections.abc import Awaitable, Callable, Sequence
from typing import Any

from pylos.computer.evaluations import Comparison, Look
from pylos.judging.mistakes import Mistake, Review, lead_among, mistakes_in
from pylos.rules.history import History

PLIES_A_PART = 32
"""A game is searched in parts, so that hints and the computer's moves can pass between them."""
SECOND_LOOKS = 5

Ask = Callable[[str, object], Awaitable[Any]]
"""It runs a job of pylos/computer/judge.py on the game."""


class Reviewing:
    """A review as it is worked out."""

    def __init__(self, game: History, winner: int | None) -> None:
        self._game, self._winner = game, winner
        self.found: Review | None = None
        """The plain findings once they are there, and at last the whole review."""
        self.progress = 0.0

    @property
    def is_complete(self) -> bool:
        return self.progress == 1

    async def run(self, ask: Ask) -> Review:
        game, looks = self._game, list[Look]()
        for start in range(0, game.ply, PLIES_A_PART):
            looks += await ask("scan_game", range(start, min(game.ply, start + PLIES_A_PART)))
            self.progress = 0.6 * len(looks) / game.ply
        await self._look_again(ask, looks, plain=True)
        self._publish(looks, [each for each in self._mistakes(looks) if each.compared.harm], 0.75)
        settled = self.found.mistakes if self.found else ()
        await self._look_again(ask, looks, plain=False)
        taken = {each.ply for each in settled}
        others = [each for each in self._mistakes(looks) if each.ply not in taken]
        deep = {each.ply: each.compared for each in others if game.game.duel and not each.compared.harm}
        explained: dict[int, Comparison] = await ask("add_variations", deep) if deep else {}
        others = [each._replace(compared=explained.get(each.ply, each.compared)) for each in others]
        return self._publish(looks, sorted([*settled, *others], key=lambda each: each.ply), 1)

    def _mistakes(self, looks: Sequence[Look]) -> list[Mistake]:
        return mistakes_in(self._game, looks, self._winner)

    async def _look_again(self, ask: Ask, looks: list[Look], plain: bool) -> None:
        """A deeper search must confirm the costliest estimates, the loser's first."""
        estimates = [
            each for each in self._mistakes(looks) if not each.is_exact and bool(each.compared.harm) == plain
        ]
        estimates.sort(key=lambda each: (self._game.mover(each.ply) != self._winner, each.cost))
        if plies := [each.ply for each in estimates[-SECOND_LOOKS:]]:
            for ply, look in (await ask("look_again", plies)).items():
                looks[ply] = look

    def _publish(self, looks: Sequence[Look], mistakes: Sequence[Mistake], progress: float) -> Review:
        self.found = Review(tuple(looks), mistakes, lead_among(self._game, mistakes, self._winner))
        self.progress = progress
        return self.found
