"""Explains in one sentence why a move is worse than another: by what differs at once, or in their variations.

No sentence names the better move, so a puzzle can use it without giving its answer away.
"""

from itertools import chain
from typing import NamedTuple

from pylos.rules.game import Game, Step
from pylos.rules.harms import Harm, effects_of, harm_of
from pylos.rules.history import History
from pylos.rules.notation import Move, read_move, write_move
from pylos.rules.pyramid import cells_in
from pylos.rules.taps import plan_of
from pylos.text import Plural, Text

_RAISE = Text("raise a sphere and so save one")


class Saving(NamedTuple):
    """The spheres that one turn saves, by moving one on the board and by taking some back."""

    moved: bool
    taken: int

    @property
    def spheres(self) -> int:
        return self.moved + self.taken


class MistakeReason(NamedTuple):
    kind: str | None
    """It is a `Harm`, `loses_race`, `misses_win` or `costs_spheres`, or `None` for no short reason."""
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


def spheres_saved(game: History) -> list[int]:
    """Returns how many spheres each seat saved in a whole game."""
    saved = [0] * game.game.seats
    for ply, move in enumerate(game.moves if game.game.duel else ()):
        saved[game.mover(ply)] += saving_of(game.game, move).spheres
    return saved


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
    none = MistakeReason(None, Text("The cost of this move shows only much later."), variation)
    if not before.game.duel:
        return none
    if harm := harm_of(before.game, before.position, variation[0], better_variation[0]):
        return _plain(harm, before, variation, better_variation[0], opponent)
    played, better = Tally(before, variation), Tally(before, better_variation)
    if _loses_the_race(played, better):
        words = Text("This lets %(opponent)s win the race for the apex.", opponent=opponent)
        if is_lost_anyway or better.is_lost:
            words = Text("This lets %(opponent)s reach the apex sooner.", opponent=opponent)
        return MistakeReason("loses_race", words, variation)
    if played.gain < better.gain:
        return MistakeReason("costs_spheres", *_later(played, better, opponent))
    if better.is_won and not played.is_won:
        return MistakeReason("misses_win", Text("This misses a quick win."), better_variation)
    return none


def price_of(before: History, better: str, played: str, opponent: Text) -> Text | None:
    """Says what a better move gives away or passes up, so that a reason tells the whole trade."""
    if not before.game.duel:
        return None
    if effects_of(before.game, before.position, better).allows_a_square:
        return Text("It lets %(opponent)s take spheres back, but is still better.", opponent=opponent)
    price = harm_of(before.game, before.position, better, played)
    if price == Harm.GIVES_RAISE:
        return Text("It lets %(opponent)s raise a sphere, but is still better.", opponent=opponent)
    return Text("It saves fewer spheres now, but is still better.") if price else None


def _plain(
    harm: Harm, before: History, variation: tuple[str, ...], better: str, opponent: Text
) -> MistakeReason:
    move = variation[0]
    if harm not in (Harm.GIVES_SQUARE, Harm.GIVES_RAISE):
        return MistakeReason(harm, _missed(harm, Tally(before, (move,)), Tally(before, (better,))), (move,))
    line = move, _reply(before.play(move), harm, variation[1:2])
    do = describe_saving(Tally(before, line), 1) if harm == Harm.GIVES_SQUARE else _RAISE
    return MistakeReason(harm, Text("This lets %(opponent)s %(do)s.", opponent=opponent, do=do), line)


def _reply(after: History, harm: Harm, known: tuple[str, ...]) -> str:
    """Finds a reply that makes the most of the harm. The `known` one is kept if it does as much."""
    game, position = after.game, after.position
    plan, names = plan_of(game, position), game.pyramid.names
    if harm == Harm.GIVES_SQUARE:
        step, free = max(plan.take_backs.items(), key=lambda each: len(each[1]) > 1 or any(each[1].values()))
        first = next(iter(free))
        second = next((cell for cell in (*free, *cells_in(free[first])) if cell != first), None)
        taken = (first,) if second is None else (first, second)
        found = game.normalize_move(write_move(game.pyramid, Move(step.source, step.target or 0, taken)))
        return next((move for move in known if move.count("x") == len(taken)), found)
    raises = (
        f"{names[source]}-{names[target]}"
        for source, targets in plan.lifts.items()
        for target in cells_in(targets)
    )
    candidates = (_completed(after, move) for move in raises)
    return next(move for move in chain(known, candidates) if effects_of(game, position, move).raises)


def _completed(history: History, move: str) -> str:
    """Adds a take-back to a move that the rules would refuse without one."""
    source, target, _ = read_move(history.game.pyramid, move)
    free = plan_of(history.game, history.position).take_backs.get(Step(source, target))
    return f"{move}x{history.game.pyramid.names[next(iter(free))]}" if free else move


def _loses_the_race(played: Tally, better: Tally) -> bool:
    return played.is_lost and not (better.is_lost and len(better.variation) <= len(played.variation))


def _later(played: Tally, better: Tally, opponent: Text) -> tuple[Text, tuple[str, ...]]:
    """A single saving is named only if the other variation has none, since it might hold the same one."""
    if played.saved_by(1) > better.saved_by(1):
        index = max(range(1, len(played.variation), 2), key=played.saved_at)
        words = Text(
            "This lets %(opponent)s %(do)s later on.", opponent=opponent, do=describe_saving(played, index)
        )
        if better.saved_by(1) or index == 1:
            words = Text(
                "Over the next few turns, this lets %(opponent)s save more spheres than another move does.",
                opponent=opponent,
            )
        return words, played.up_to_last_saving(1)
    index = max(range(0, len(better.variation), 2), key=better.saved_at)
    words = Text("This gives up the chance to %(do)s later on.", do=describe_saving(better, index))
    if played.saved_by(0) or index == 0:
        words = Text("Over the next few turns, another move saves more spheres than this one.")
    return words, better.up_to_last_saving(0)


def describe_saving(tally: Tally, index: int) -> Text:
    """Describes how the turn at `index` saves spheres, as in "make a square and take back two"."""
    (moved, taken), game = tally.savings[index], tally.end.game
    source, target, _ = read_move(game.pyramid, tally.variation[index])
    if not taken:
        places = game.pyramid.coordinates
        slides = source is not None and places[source].level == places[target].level
        return Text("move a sphere instead of spending one") if slides else _RAISE
    if not _makes_a_square(tally, index):
        return Plural("make a line and take back one", "make a line and take back two", n=taken)
    if moved:
        return Plural(
            "move a sphere into a square and take back one",
            "move a sphere into a square and take back two",
            n=taken,
        )
    return Plural("make a square and take back one", "make a square and take back two", n=taken)


def _makes_a_square(tally: Tally, index: int) -> bool:
    game, before = tally.end.game, tally.end.positions[index - len(tally.variation) - 1]
    landing = game.play(before, tally.variation[index]).steps[0]
    return any(map(game.pyramid.is_a_square, game.squares_made(before, landing)))


def _missed(harm: Harm, played: Tally, better: Tally) -> Text:
    if harm == Harm.TAKES_TOO_FEW:
        return Text("This takes back only one sphere, where two could come back.")
    if harm == Harm.MISSES_RAISE:
        return Text("This spends a sphere from the reserve, where one on the board could be raised.")
    if _makes_a_square(played, 0):
        return Text("This makes a square but takes nothing back.")
    return Text("This misses the chance to %(do)s.", do=describe_saving(better, 0))
