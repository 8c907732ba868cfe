"""What a review adds to the analysis board."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from app.web.study.views.analysis import AnalysisView
from app.web.study.views.graph import Graph, graph_of
from app.web.study.views.mistakes import (
    cost_of,
    price_for,
    reason_for,
    refusal_of,
    words_on_a_try,
)
from app.web.study.views.moves import MoveLink, numbered
from pylos.judging.hints import why_to_play
from pylos.judging.mistakes import Mistake
from pylos.judging.reasons import spheres_saved
from pylos.judging.reviewing import Reviewing
from pylos.judging.verdicts import verdict_on
from pylos.text import Text


class MoveRow(NamedTuple):
    """A move in a list of moments or mistakes."""

    ply: int
    move: str
    """The move, with its number."""
    words: Text
    is_the_lead: bool
    headline: Text
    mood: str


class PlayerSummary(NamedTuple):
    seat: int
    moves: int
    good: int
    saved: int | None
    mistakes: list[MoveRow]


class MoveNote(NamedTuple):
    """The comment on the position on show. The headline and the sentences stand beside the board."""

    headline: Text
    mood: str
    """It is `mistake` or `right`."""
    sentences: tuple[Text, ...]
    move: str = ""
    details: tuple[Text, ...] = ()
    variation: tuple[MoveLink, ...] = ()
    better: MoveLink | None = None

    @property
    def follows_the_better_move(self) -> bool:
        return bool(self.better and self.variation and self.variation[0].move == self.better.move)


def stage_of(reviewing: Reviewing | None) -> str:
    return "complete" if reviewing and reviewing.found else "waiting"


class ReviewView:
    def __init__(
        self, view: AnalysisView, reviewing: Reviewing | None, seats: tuple[int, ...], names: Sequence[Text]
    ) -> None:
        self._seats, self._names = seats, names
        self._view, self._game, self._review = view, view.main, reviewing.found if reviewing else None
        self.stage, self.progress = stage_of(reviewing), reviewing.progress if reviewing else 0
        self._moves = [f"{each.number} {each.move}" for each in numbered(view.main)]
        self._lead = self._review.lead if self._review else None
        self._mistakes = self._review.plainest_first if self._review else []
        self._reasons = {
            each.ply: reason_for(view.main, each, self._opponent(each.ply)) for each in self._mistakes
        }
        self.is_exact, self.mistake_plies = (
            bool(self._review and self._review.is_exact),
            sorted(self._reasons),
        )
        on_show = [each for each in self._mistakes if self._is_shown(each)]
        self._mistake = max(on_show, key=lambda each: each.ply, default=None)
        self._moments = self._review.moments(seats) if self._review else []
        tree = view.tree
        self._is_at_a_good_move = tree.ply <= tree.fork and tree.ply in {*self._moments} - {*self._reasons}
        if self._is_at_a_good_move:
            self._mistake = None

    @property
    def moments(self) -> list[MoveRow]:
        return [*map(self._row, self._moments)]

    @property
    def shows_another_mistake(self) -> bool:
        return bool(self._mistake and self._mistake.ply not in self._moments)

    def _opponent(self, ply: int) -> Text:
        return self._names[self._game.positions[ply + 1].turn]

    def _row(self, ply: int) -> MoveRow:
        game, mover = self._game, self._game.mover(ply)
        colour, is_own = self._names[mover], self._seats == (mover,)
        if ply not in self._reasons:
            headline = (
                Text("You played this well") if is_own else Text("A good move by %(colour)s", colour=colour)
            )
            why = why_to_play(game.until(ply), game.moves[ply], self._opponent(ply))
            return MoveRow(ply, self._moves[ply], why, False, headline, "right")
        mistake = next(each for each in self._mistakes if each.ply == ply)
        if not mistake.is_clear:
            headline = (
                Text("You could do better") if is_own else Text("%(colour)s could do better", colour=colour)
            )
        elif mistake is self._lead and mistake.surely_changed_outcome and game.game.duel:
            headline = (
                Text("Here you let the game slip")
                if is_own
                else Text("Here %(colour)s let the game slip", colour=colour)
            )
        else:
            headline = Text("Your mistake") if is_own else Text("%(colour)s's mistake", colour=colour)
        return MoveRow(
            ply, self._moves[ply], self._reasons[ply].words, mistake is self._lead, headline, "mistake"
        )

    @property
    def opening_words(self) -> Text | None:
        value = self._review.looks[0].value if self._review and 0 in self._review.looks else None
        if not (value and value.plies):
            return None
        first = self._game.mover(0)
        winner = first if value.outcome == "win" else 1 - first
        return Text(
            "With best play %(winner)s wins from the start, "
            "so %(loser)s's moves are judged by how long they hold out.",
            winner=self._names[winner],
            loser=self._names[1 - winner],
        )

    @property
    def summaries(self) -> list[PlayerSummary]:
        """The player with the leading mistake comes first."""
        game, review, summaries = self._game, self._review, []
        for seat in range(game.game.seats):
            own = [ply for ply in (review.looks if review else ()) if game.mover(ply) == seat]
            saved = spheres_saved(game)[seat] if game.game.duel else None
            rows = [self._row(each.ply) for each in self._mistakes if game.mover(each.ply) == seat]
            summaries.append(
                PlayerSummary(seat, len(own), sum(map(review.was_best, own)) if review else 0, saved, rows)
            )
        return sorted(summaries, key=lambda each: not any(row.is_the_lead for row in each.mistakes))

    @property
    def next_ply(self) -> int | None:
        """The next moment, or from another mistake, the next mistake. The last leads to the first."""
        plies = self._moments or self.mistake_plies
        if self.shows_another_mistake:
            plies = [row.ply for summary in self.summaries for row in summary.mistakes]
        if not (self._mistake or self._is_at_a_good_move):
            return next(iter(plies), None)
        at = self._mistake.ply if self._mistake else self._view.tree.ply
        return plies[(plies.index(at) + 1) % len(plies)] if len(plies) > 1 else None

    @property
    def marked(self) -> tuple[str | None, str | None]:
        """The better move and the mistake, if they are to be drawn."""
        if self._is_at_a_good_move:
            return self._game.moves[self._view.tree.ply], None
        if not self._mistake or self._mistake.ply != self._view.tree.ply:
            return None, None
        return self._mistake.compared.better, self._game.moves[self._mistake.ply]

    @property
    def graph(self) -> Graph | None:
        return graph_of(self._game, self._review.looks if self._review else {})

    @property
    def played(self) -> Text | None:
        """The game's move in the position on show, if it was no mistake."""
        tree, review = self._view.tree, self._review
        if self._mistake or tree.ply > tree.fork or tree.ply >= self._game.ply:
            return None
        values = {"colour": self._names[self._game.mover(tree.ply)], "move": self._moves[tree.ply]}
        if review and (look := review.looks.get(tree.ply)) and look.is_full and not look.comparisons:
            return Text("%(colour)s played %(move)s, and the computer knows no better.", **values)
        return Text("%(colour)s played %(move)s.", **values)

    @cached_property
    def note(self) -> MoveNote | None:
        if self._is_at_a_good_move:
            row = self._row(self._view.tree.ply)
            return MoveNote(row.headline, row.mood, (row.words,), row.move)
        if not (mistake := self._mistake):
            return None
        start, reason = self._view.tree.on_main._replace(ply=mistake.ply), self._reasons[mistake.ply]
        if tried := self._tried(mistake):
            return self._note_on_a_try(mistake, tried)
        row, better = self._row(mistake.ply), mistake.compared.better
        return MoveNote(
            row.headline,
            row.mood,
            (
                reason.words,
                self._better(mistake),
                *price_for(self._game, mistake, better, self._opponent(mistake.ply)),
            ),
            row.move,
            cost_of(self._game, mistake),
            tuple(self._view.links(start, reason.variation)),
            self._view.links(start, (better,))[0],
        )

    def _better(self, mistake: Mistake) -> Text:
        # A discard touches no cell, so it can't be shown in blue.
        if mistake.compared.better == "tomb":
            return Text("Better was to discard a sphere.")
        if all(self.marked):
            return Text("The move in blue is better.")
        return Text("Better was %(move)s.", move=mistake.compared.better)

    def _tried(self, mistake: Mistake) -> str | None:
        """The move on show, if it was just played in place of the mistake."""
        tree = self._view.tree
        return tree.moves[mistake.ply] if tree.fork == mistake.ply == tree.ply - 1 else None

    def _note_on_a_try(self, mistake: Mistake, tried: str) -> MoveNote:
        assert self._review
        verdict = verdict_on(tried, self._game.moves[mistake.ply], self._review.looks[mistake.ply].moves)
        words = words_on_a_try(self._game, mistake, tried, verdict, self._opponent(mistake.ply))
        if not verdict.is_right:
            return MoveNote(refusal_of(tried, verdict), "mistake", words)
        is_the_one = tried == mistake.compared.better
        return MoveNote(
            Text("Yes, that is the better move.") if is_the_one else Text("That works too."), "right", words
        )

    def _is_shown(self, mistake: Mistake) -> bool:
        """Whether the board shows the position before the mistake, one along its variation, or a try."""
        shown, before = self._view.shown.moves, self._game.moves[: mistake.ply]
        is_along_it = shown == (*before, *self._reasons[mistake.ply].variation)[: len(shown)]
        return bool(self._tried(mistake)) or (len(shown) >= mistake.ply and is_along_it)
