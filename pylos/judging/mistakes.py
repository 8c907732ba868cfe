"""Decides which moves of a game were mistakes.

benchmarks/reviews.py checks these thresholds against the solved game.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from pylos.computer.evaluations import Comparison, Estimate, Look
from pylos.computer.tables import Value
from pylos.judging.reasons import MistakeReason, reason_against
from pylos.judging.verdicts import CLEAR, outcome_of, verdict_on
from pylos.rules.harms import Harm
from pylos.rules.history import History
from pylos.text import Text

# With exact values, in plies: what a move must cost with no plain reason, and with one in a won game.
SHORTER_BY, SLOWER_BY = 6, 4
# With estimates, in hundredths of a sphere. The search is often wrong about smaller differences.
TO_SPOIL_A_LEAD = 300
BEYOND_ESTIMATES = 10_000
CHANCE_LOST = 0.1
"""What a move must cost in Strat-O-Sphere."""
SCORE_OF_A_PLY, MOST_PLIES_ESTIMATED = 100, 5
MOST_OF_A_KIND, MOST_THAT_TURNED = 8, 30
"""A player is shown this many plain mistakes and as many others, or more if they all turned the game."""
_BY_COST = [*Harm, None]


class Mistake(NamedTuple):
    ply: int
    """How many moves were played before the mistake."""
    compared: Comparison
    is_clear: bool = True
    """This is false for a move that is listed only because the player has no clearer one to learn from."""

    @property
    def changed_outcome(self) -> bool:
        return outcome_of(self.compared.best) != outcome_of(self.compared.played)

    @property
    def is_exact(self) -> bool:
        return isinstance(self.compared.best, Value)

    @property
    def surely_changed_outcome(self) -> bool:
        best, played = self.compared.best, self.compared.played
        return self.changed_outcome and (self.is_exact or min(best.score, -played.score) >= CLEAR)

    @property
    def was_lost_anyway(self) -> bool:
        return outcome_of(self.compared.best) < 0

    @property
    def is_plain(self) -> bool:
        """Whether its harm can be seen on the board, and the better move does no greater one."""
        return _BY_COST.index(self.compared.harm) < _BY_COST.index(self.compared.price)

    @property
    def cost(self) -> tuple[bool, float, bool]:
        """Of two moves that turned the game, the later is the costlier. An estimate counts for few plies."""
        if self.changed_outcome and self.is_clear:
            return True, self.ply, self.is_exact
        lost = self.compared.score_lost
        return (
            False,
            lost if self.is_exact else min(lost / SCORE_OF_A_PLY, MOST_PLIES_ESTIMATED),
            self.is_exact,
        )

    def reason(self, game: History, opponent: Text) -> MistakeReason:
        variation = (
            self.compared.variation or game.moves[self.ply : self.ply + (2 if self.compared.harm else 1)]
        )
        better = self.compared.better_variation or (self.compared.better,)
        return reason_against(game.until(self.ply), variation, better, opponent, self.was_lost_anyway)


def mistakes_in(game: History, looks: Mapping[int, Look], winner: int | None) -> list[Mistake]:
    found = []
    for seat in range(game.game.seats):
        own = {ply: look for ply, look in looks.items() if game.mover(ply) == seat}
        clear = [mistake for ply, look in own.items() if (mistake := _mistake_at(game, ply, look))]
        for is_plain in (True, False):
            alike = [each for each in clear if each.is_plain == is_plain]
            turned = min(MOST_THAT_TURNED, sum(each.changed_outcome for each in alike))
            found += sorted(alike, key=lambda each: each.cost)[-max(MOST_OF_A_KIND, turned) :]
        if game.game.duel and seat != winner:
            found += _for_want_of_better(game, own, clear)
    return sorted(found, key=lambda each: each.ply)


def _rivals(game: History, ply: int, look: Look) -> list[Mistake]:
    """Returns the ways to tell of a move, the plainest first. Each has a better move that a try may copy."""

    def plainness(mistake: Mistake) -> tuple[int, ...]:
        better, _, _, harm, price, *_ = mistake.compared
        return (
            not mistake.is_plain,
            bool(price),
            _BY_COST.index(harm),
            -better.count("x") * (harm == Harm.MISSES_SQUARE),
        )

    right = [
        each for each in look.comparisons if verdict_on(each.better, game.moves[ply], look.moves).is_right
    ]
    if (
        right and right[0].harm != Harm.TAKES_TOO_FEW
    ):  # The best move takes no more, so that is not the fault.
        right = [each for each in right if each.harm != Harm.TAKES_TOO_FEW]
    return sorted((Mistake(ply, each) for each in right), key=plainness)


def _mistake_at(game: History, ply: int, look: Look) -> Mistake | None:
    return next((each for each in _rivals(game, ply, look) if _is_clear(game, each)), None)


def _is_clear(game: History, mistake: Mistake) -> bool:
    best, played, harm, lost = *mistake.compared[1:4], mistake.compared.score_lost
    if isinstance(best, Estimate) and isinstance(played, Estimate) and not game.game.duel:
        return best.chance - played.chance >= CHANCE_LOST
    if mistake.changed_outcome:
        return lost >= (1 if mistake.is_exact else CLEAR)
    if not mistake.is_exact:
        # A score beyond any estimate means that the search has seen the end, after one of the two moves only.
        if mistake.was_lost_anyway:
            return mistake.is_plain and harm in (Harm.GIVES_SQUARE, Harm.MISSES_SQUARE) and lost >= CLEAR
        return mistake.is_plain and TO_SPOIL_A_LEAD <= lost < BEYOND_ESTIMATES
    if not mistake.was_lost_anyway:
        return mistake.is_plain and lost >= SLOWER_BY
    return mistake.is_plain or lost >= SHORTER_BY


def _for_want_of_better(game: History, looks: Mapping[int, Look], clear: Sequence[Mistake]) -> list[Mistake]:
    """Returns a loser's likeliest mistake of a kind that they lack: a decisive one, a plain one, or any."""
    taken = {each.ply for each in clear}
    doubtful = [
        each._replace(is_clear=False)
        for ply, look in looks.items()
        if ply not in taken
        for each in _rivals(game, ply, look)[:1]
    ]
    for is_wanted in (lambda each: each.changed_outcome, lambda each: each.is_plain, lambda _: True):
        if any(map(is_wanted, clear)):
            break
        if wanted := list(filter(is_wanted, doubtful)):
            return [max(wanted, key=lambda each: each.cost)]
    return []
