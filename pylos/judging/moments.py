"""Picks the moves of a game that teach the most: the one that lost it, another mistake, and a good one."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from pylos.computer.evaluations import Estimate, Look
from pylos.computer.tables import Value
from pylos.judging.mistakes import BEYOND_ESTIMATES, SCORE_OF_A_PLY, Mistake
from pylos.judging.verdicts import CLEAR, outcome_of
from pylos.rules.chances import can_make_a_square, passed
from pylos.rules.harms import effects_of
from pylos.rules.history import History

NEAR_THE_END = 12
"""A position that is lost within this many plies has little left to teach."""


class Review(NamedTuple):
    looks: Mapping[int, Look]
    """One for each move that was made in this game, by the plies before it."""
    mistakes: Sequence[Mistake]
    lead: Mistake | None
    """The mistake that the review opens on."""
    movers: Sequence[int]
    good_moves: Mapping[int, int]
    """The ply of each seat's finest move, if it has one."""

    @property
    def is_exact(self) -> bool:
        return all(look.value for look in self.looks.values())

    @property
    def plainest_first(self) -> list[Mistake]:
        """The mistakes in the order in which they are listed and retried."""
        return sorted(self.mistakes, key=lambda each: (each is not self.lead, not each.is_plain, each.ply))

    def was_best(self, ply: int) -> bool:
        """An estimate that is only a little better says nothing."""
        comparisons = self.looks[ply].comparisons
        return all(each.ply != ply for each in self.mistakes) and all(
            each.score_lost <= SCORE_OF_A_PLY * isinstance(each.best, Estimate) for each in comparisons
        )

    def moments(self, seats: Sequence[int] = ()) -> list[int]:
        """The lead, then the clearest other mistake and the good move of the reader or the lead's player."""
        lead = self.lead
        if len(seats) != 1 and not lead:
            return []
        seat = self.movers[lead.ply] if lead and len(seats) != 1 else seats[0]
        others = [
            each
            for each in self.mistakes
            if self.movers[each.ply] == seat and each is not lead and each.is_clear and not _is_too_late(each)
        ]
        other = max(others, key=lambda each: (each.is_plain, *_rank(each)), default=None)
        plies = lead and lead.ply, other and other.ply, self.good_moves.get(seat)
        return [ply for ply in plies if isinstance(ply, int)]


def review_of(
    game: History, looks: Mapping[int, Look], mistakes: Sequence[Mistake], winner: int | None
) -> Review:
    lead = max(
        mistakes,
        key=lambda each: (not _is_too_late(each), game.mover(each.ply) != winner, *_rank(each)),
        default=None,
    )
    blamed = {each.ply for each in mistakes}
    shown = {ply: look for ply, look in looks.items() if look.is_full and ply not in blamed}
    return Review(looks, mistakes, lead, [*map(game.mover, range(game.ply))], good_moves_in(game, shown))


def _rank(mistake: Mistake) -> tuple[object, ...]:
    turned, is_clear = mistake.changed_outcome, mistake.is_clear
    return (
        turned and is_clear,
        turned,
        mistake.is_plain,
        mistake.surely_changed_outcome,
        is_clear,
        mistake.cost,
    )


def _is_too_late(mistake: Mistake) -> bool:
    best = mistake.compared.best
    if isinstance(best, Value):
        return best.outcome == "loss" and (best.plies or 0) <= NEAR_THE_END
    return min(best.score, mistake.compared.played.score) < -BEYOND_ESTIMATES and mistake.was_lost_anyway


def good_moves_in(game: History, looks: Mapping[int, Look]) -> dict[int, int]:
    merits = {ply: merit for ply, look in looks.items() if (merit := _merit(game, ply, look))}
    return {game.mover(ply): ply for ply in sorted(merits, key=merits.__getitem__)}


def _merit(game: History, ply: int, look: Look) -> tuple[bool, bool, float] | None:
    """A good move is the best where others lose, or one that plainly saves spheres and is about the best."""
    own, best = look.moves[game.moves[ply]], next(iter(look.moves.values()))
    margin = 1 if isinstance(own, Value) else CLEAR if game.game.duel else SCORE_OF_A_PLY
    if not (worse := [each for each in look.moves.values() if own.score - each.score >= margin]):
        return None
    is_plain, is_decisive = False, outcome_of(own) > outcome_of(worse[-1]) or not game.game.duel
    if game.game.duel and best.score - own.score < margin and outcome_of(own) == outcome_of(best):
        effects = effects_of(game.game, game.positions[ply], game.moves[ply])
        blocks = can_make_a_square(game.game, passed(game.positions[ply]))
        is_plain = not effects.allows_a_square and (bool(effects.taken) or effects.raises or blocks)
    if is_plain or (is_decisive and not look.comparisons):
        return is_plain, is_decisive, len(worse) / len(look.moves)
    return None
