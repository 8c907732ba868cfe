"""Explains in one sentence why a move is worse than another, by comparing their variations.

No sentence names the better move, so a puzzle can use it without giving its answer away.
"""

from typing import NamedTuple

from app.rules.game import Game
from app.rules.history import History
from app.rules.notation import read_move
from app.text import Text


class Saving(NamedTuple):
    """The spheres that one turn saves, by moving one on the board and by taking some back."""

    moved: bool
    taken: int

    @property
    def spheres(self) -> int:
        return self.moved + self.taken


class MistakeReason(NamedTuple):
    words: Text
    variation: tuple[str, ...]
    """The moves that demonstrate the reason, from the position before the mistake."""


class Tally:
    """Counts the spheres saved in a Pylos variation. Side 0 is the player who makes its first move."""

    def __init__(self, before: History, variation: tuple[str, ...]) -> None:
        self.variation, self.end = variation, before.continued(variation)
        self.savings = [saving_of(before.game, move) for move in variation]
        winner = self.end.outcome.winner if self.end.outcome else None
        self.is_won, self.is_lost = winner == before.position.turn, winner == 1 - before.position.turn

    @property
    def gain(self) -> int:
        """How many more spheres the player saves than the opponent."""
        return self.saved_by(0) - self.saved_by(1)

    @property
    def is_ahead(self) -> bool:
        """Whether the player leads at the end. With equal reserves, whoever is to move runs out first."""
        (_, reserves, turn), seat = self.end.position, self.end.mover(self.end.ply - len(self.variation))
        return self.is_won or reserves[seat] - reserves[1 - seat] >= (turn == seat)

    def saved_by(self, side: int) -> int:
        return sum(saving.spheres for saving in self.savings[side::2])

    def saved_at(self, index: int) -> int:
        return self.savings[index].spheres if index < len(self.savings) else 0

    def up_to_last_saving(self, side: int) -> tuple[str, ...]:
        last = max(
            (index for index in range(side, len(self.variation), 2) if self.saved_at(index)), default=1
        )
        return self.variation[: last + 1]


def saving_of(game: Game, move: str) -> Saving:
    source, _, taken = read_move(game.pyramid, move)
    return Saving(source is not None, len(taken))


def spheres_lost(before: History, variation: tuple[str, ...], better_variation: tuple[str, ...]) -> int:
    return Tally(before, better_variation).gain - Tally(before, variation).gain if before.game.duel else 0


def shows_a_loss(played: Tally, better: Tally) -> bool:
    """Whether the played variation is worse than the better one at its end, not only along the way."""
    return (
        _loses_the_race(played, better) or played.gain < better.gain or (better.is_won and not played.is_won)
    )


def reason_against(
    before: History,
    variation: tuple[str, ...],
    better_variation: tuple[str, ...],
    opponent: Text,
    is_lost_anyway: bool = False,
) -> MistakeReason:
    """Explains a mistake. `is_lost_anyway` means the better move loses too, if only after its variation."""
    none = MistakeReason(Text("There is no short reason: the cost shows only much later."), variation)
    if not before.game.duel:
        return none
    played, better = Tally(before, variation), Tally(before, better_variation)
    allowed, missed = played.saved_at(1) - better.saved_at(1), better.saved_at(0) - played.saved_at(0)
    if _loses_the_race(played, better):
        if is_lost_anyway or better.is_lost:
            return MistakeReason(
                Text("This lets %(opponent)s reach the apex sooner.", opponent=opponent), variation
            )
        return MistakeReason(
            Text("This lets %(opponent)s win the race for the apex.", opponent=opponent), variation
        )
    if allowed + missed > 0 or (played.gain < better.gain and max(allowed, missed) > 0):
        if allowed >= missed:
            return MistakeReason(
                Text("This lets %(opponent)s %(do)s.", opponent=opponent, do=describe_saving(played, 1)),
                variation[:2],
            )
        return MistakeReason(_missed(played, better), better_variation[:1])
    if played.gain < better.gain:
        return _later(played, better, opponent)
    return (
        MistakeReason(Text("This misses a quick win."), better_variation)
        if better.is_won and not played.is_won
        else none
    )


def _loses_the_race(played: Tally, better: Tally) -> bool:
    return played.is_lost and not (better.is_lost and len(better.variation) <= len(played.variation))


def _later(played: Tally, better: Tally, opponent: Text) -> MistakeReason:
    if played.saved_by(1) > better.saved_by(1) or (played.saved_by(1) and not played.saved_by(0)):
        do = describe_saving(played, max(range(1, len(played.variation), 2), key=played.saved_at))
        if played.saved_by(1) > better.saved_by(1):
            words = Text("This lets %(opponent)s %(do)s later on.", opponent=opponent, do=do)
        else:
            words = Text("This lets %(opponent)s %(do)s, for nothing in return.", opponent=opponent, do=do)
        return MistakeReason(words, played.up_to_last_saving(1))
    if played.saved_by(0) > played.saved_at(0):
        words = Text(
            "Another move saves %(best)s spheres over the next few turns, and this one only %(own)s.",
            best=better.saved_by(0),
            own=played.saved_by(0),
        )
    else:
        index = max(range(2, len(better.variation), 2), key=better.saved_at)
        words = Text("This gives up the chance to %(do)s later on.", do=describe_saving(better, index))
    return MistakeReason(words, better.up_to_last_saving(0))


def describe_saving(tally: Tally, index: int) -> Text:
    """Describes how the turn at `index` saves spheres, as in "make a square and take back two"."""
    (moved, taken), game = tally.savings[index], tally.end.game
    source, target, _ = read_move(game.pyramid, tally.variation[index])
    if not taken:
        places = game.pyramid.coordinates
        slides = source is not None and places[source].level == places[target].level
        return (
            Text("move a sphere instead of spending one")
            if slides
            else Text("raise a sphere and so save one")
        )
    count = Text("one") if taken == 1 else Text("two")
    if not _makes_a_square(tally, index):
        return Text("make a line and take back %(count)s", count=count)
    if moved:
        return Text("move a sphere into a square and take back %(count)s", count=count)
    return Text("make a square and take back %(count)s", count=count)


def _makes_a_square(tally: Tally, index: int) -> bool:
    game, before = tally.end.game, tally.end.positions[index - len(tally.variation) - 1]
    landing = game.play(before, tally.variation[index]).steps[0]
    own = before.after(landing).spheres[before.turn]
    return any(own & square == square for square in game.pyramid.squares[landing.target or 0])


def _missed(played: Tally, better: Tally) -> Text:
    if not played.savings[0].taken and better.savings[0].taken and _makes_a_square(played, 0):
        return Text("This makes a square but takes nothing back.")
    if played.savings[0].taken == 1 and better.savings[0].taken == 2:
        return Text("This takes back only one sphere, where two could come back.")
    if played.savings[0].taken == better.savings[0].taken:
        return Text("This spends a sphere from the reserve, where one on the board could move.")
    return Text("This misses the chance to %(do)s.", do=describe_saving(better, 0))
