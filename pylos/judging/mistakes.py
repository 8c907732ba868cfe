"""Decides which moves of a game were mistakes, and which of them teaches the most.

benchmarks/reviews.py checks these thresholds against the solved game.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from pylos.computer.evaluations import Comparison, Estimate, Look, MoveValue
from pylos.computer.tables import Value
from pylos.judging.reasons import MistakeReason, reason_against
from pylos.rules.harms import Harm, effects_of, harms_avoided
from pylos.rules.history import History
from pylos.text import Text

# With exact values, in plies: what a move must cost with no plain reason, and with one in a won game.
SHORTER_BY, SLOWER_BY = 6, 4
# With estimates, in hundredths of a sphere. The search is often wrong about smaller differences.
TO_TURN_THE_GAME, TO_SPOIL_A_LEAD, TO_GIVE_A_SQUARE = 200, 300, 250
BEYOND_ESTIMATES = 10_000
CHANCE_LOST = 0.1
"""What a move must cost in Strat-O-Sphere."""
SCORE_OF_A_PLY, MOST_PLIES_ESTIMATED = 100, 5
MOST_OF_A_KIND = 8
"""A player is shown at most this many plain mistakes, and as many others."""


class Mistake(NamedTuple):
    ply: int
    """How many moves were played before the mistake."""
    compared: Comparison
    is_clear: bool = True
    """This is false for a move that is listed only because the player has no clearer one to learn from."""

    @property
    def changed_outcome(self) -> bool:
        return _outcome(self.compared.best) != _outcome(self.compared.played)

    @property
    def is_exact(self) -> bool:
        return isinstance(self.compared.best, Value)

    @property
    def was_lost_anyway(self) -> bool:
        return _outcome(self.compared.best) < 0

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


class Review(NamedTuple):
    looks: Sequence[Look]
    """One for each move."""
    mistakes: Sequence[Mistake]
    lead: Mistake | None
    """The mistake that the review opens on."""

    @property
    def is_exact(self) -> bool:
        return all(look.value for look in self.looks)

    @property
    def plainest_first(self) -> list[Mistake]:
        """The mistakes in the order in which they are shown and retried."""
        return sorted(
            self.mistakes, key=lambda each: (each is not self.lead, not each.compared.harm, each.ply)
        )

    def was_best(self, ply: int) -> bool:
        """An estimate that is only a little better says nothing."""
        comparisons = self.looks[ply].comparisons
        return all(
            each.score_lost <= SCORE_OF_A_PLY * isinstance(each.best, Estimate) for each in comparisons
        )


def _outcome(value: MoveValue) -> int:
    score = value.score if isinstance(value, Value) else value.chance - 0.5
    return (score > 0) - (score < 0)


def mistakes_in(game: History, looks: Sequence[Look], winner: int | None) -> list[Mistake]:
    found = []
    for seat in range(game.game.seats):
        own = {ply: look for ply, look in enumerate(looks) if game.mover(ply) == seat}
        clear = [mistake for ply, look in own.items() if (mistake := _mistake_at(game, ply, look))]
        for is_plain in (True, False):
            alike = [each for each in clear if bool(each.compared.harm) == is_plain]
            found += sorted(alike, key=lambda each: each.cost)[-MOST_OF_A_KIND:]
        if game.game.duel and seat != winner:
            found += _for_want_of_better(own, clear)
    return sorted(found, key=lambda each: each.ply)


def _mistake_at(game: History, ply: int, look: Look) -> Mistake | None:
    """A plain reason is preferred, but not with a better move that loses where another wins."""
    rivals = [each for each in _keeping_the_outcome(look) if _is_clear(game, Mistake(ply, each))]
    in_order = sorted(rivals, key=lambda each: [*Harm, None].index(each.harm))
    return Mistake(ply, in_order[0]) if rivals else None


def _keeping_the_outcome(look: Look) -> list[Comparison]:
    return [each for each in look.comparisons if _outcome(each.best) == _outcome(look.comparisons[0].best)]


def _is_clear(game: History, mistake: Mistake) -> bool:
    best, played, harm, lost = *mistake.compared[1:4], mistake.compared.score_lost
    if isinstance(best, Estimate) and isinstance(played, Estimate) and not game.game.duel:
        return best.chance - played.chance >= CHANCE_LOST
    if mistake.changed_outcome:
        return lost >= (1 if mistake.is_exact else TO_TURN_THE_GAME)
    if not mistake.is_exact:
        # A score beyond any estimate means that the search has seen the end, after one of the two moves only.
        if mistake.was_lost_anyway:
            return bool(harm) and lost >= (
                TO_GIVE_A_SQUARE if harm == Harm.GIVES_SQUARE else BEYOND_ESTIMATES
            )
        return bool(harm) and TO_SPOIL_A_LEAD <= lost < BEYOND_ESTIMATES
    if not mistake.was_lost_anyway:
        return bool(harm) and lost >= SLOWER_BY
    # An ignored square is worth telling of even if perfect play loses just as fast.
    return lost >= (0 if harm in (Harm.GIVES_SQUARE, Harm.MISSES_SQUARE) else 1 if harm else SHORTER_BY)


def _for_want_of_better(looks: Mapping[int, Look], clear: Sequence[Mistake]) -> list[Mistake]:
    """Returns a loser's likeliest mistake of a kind that they need: a square, a plain one, or any."""
    harms, taken = {each.compared.harm for each in clear}, {each.ply for each in clear}
    doubtful = [
        Mistake(ply, each, is_clear=False)
        for ply, look in looks.items()
        for each in _keeping_the_outcome(look)
        if ply not in taken and (each.score_lost > 0 or each.harm == Harm.GIVES_SQUARE)
    ]
    squares = (
        []
        if Harm.GIVES_SQUARE in harms
        else [each for each in doubtful if each.compared.harm == Harm.GIVES_SQUARE]
    )
    plain = [] if any(harms) else [each for each in doubtful if each.compared.harm]
    return sorted(squares or plain or ([] if clear else doubtful), key=lambda each: each.cost)[-1:]


def lead_among(game: History, mistakes: Sequence[Mistake], winner: int | None) -> Mistake | None:
    """Returns the loser's costliest plain mistake. One with no reason leads only if none has one."""

    def rank(mistake: Mistake) -> tuple[object, ...]:
        has_a_reason = bool(mistake.compared.harm or mistake.reason(game, Text("Dark")).kind)
        return (
            has_a_reason,
            game.mover(mistake.ply) != winner,
            bool(mistake.compared.harm),
            mistake.is_clear,
            mistake.cost,
        )

    return max(mistakes, key=rank, default=None)


def avoids_the_harm(before: History, played: str, mistake: Mistake, tried: str) -> bool:
    own, other = (effects_of(before.game, before.position, move) for move in (played, tried))
    if mistake.compared.harm == Harm.GIVES_RAISE:
        return not other.allows_a_raise
    if mistake.compared.harm == Harm.MISSES_RAISE:
        return other.raises or other.taken > 0
    return mistake.compared.harm in harms_avoided(own, other)


def is_as_good(mistake: Mistake, move_values: Mapping[str, MoveValue], played: str, tried: str) -> bool:
    """Whether a move, tried in place of the mistake, is worth about as much as the better one."""
    best, value = move_values[mistake.compared.better], move_values[tried]
    if value.score <= move_values[played].score and tried != mistake.compared.better:
        return False
    if mistake.changed_outcome and _outcome(value) >= max(0, _outcome(best)):
        return True
    return best.score - value.score <= min(mistake.compared.score_lost, TO_TURN_THE_GAME) // 3
