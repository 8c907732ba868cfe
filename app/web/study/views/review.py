"""What a review adds to the analysis board."""

from functools import cached_property
from typing import NamedTuple

from app.web.board.colours import colour_name
from app.web.study.views.analysis import AnalysisView
from app.web.study.views.graph import Graph, graph_of
from app.web.study.views.mistakes import cost_of, reason_for
from app.web.study.views.moves import MoveLink, numbered
from pylos.judging.hints import why_to_play
from pylos.judging.mistakes import Mistake, avoids_the_harm
from pylos.judging.reasons import reason_against, spheres_saved
from pylos.judging.reviewing import Reviewing
from pylos.rules.harms import Harm
from pylos.text import Text


class MistakeRow(NamedTuple):
    """A mistake in a player's list."""

    ply: int
    move: str
    """The move, with its number."""
    words: Text
    is_the_lead: bool


class PlayerSummary(NamedTuple):
    seat: int
    moves: int
    good: int
    saved: int | None
    mistakes: list[MistakeRow]


class MoveNote(NamedTuple):
    """The comment on the position on show. The headline and the sentences stand beside the board."""

    headline: Text
    mood: str
    """It is `mistake` or `right`."""
    sentences: tuple[Text, ...]
    details: tuple[Text, ...] = ()
    variation: tuple[MoveLink, ...] = ()
    better: MoveLink | None = None

    @property
    def follows_the_better_move(self) -> bool:
        return bool(self.better and self.variation and self.variation[0].move == self.better.move)


def stage_of(reviewing: Reviewing | None) -> str:
    return (
        "waiting" if not (reviewing and reviewing.found) else "complete" if reviewing.is_complete else "plain"
    )


class ReviewView:
    def __init__(self, view: AnalysisView, reviewing: Reviewing | None) -> None:
        self._view, self._game, self._review = view, view.main, reviewing.found if reviewing else None
        self.stage, self.progress = stage_of(reviewing), reviewing.progress if reviewing else 0
        self._moves = [f"{each.number} {each.move}" for each in numbered(view.main)]
        self._lead = self._review.lead if self._review else None
        self._mistakes = self._review.plainest_first if self._review else []
        self._reasons = {each.ply: reason_for(view.main, each) for each in self._mistakes}
        self.is_exact, self.mistake_plies = (
            bool(self._review and self._review.is_exact),
            sorted(self._reasons),
        )
        on_show = [each for each in self._mistakes if self._is_shown(each)]
        self._mistake = max(on_show, key=lambda each: each.ply, default=None)

    @property
    def opening_words(self) -> Text | None:
        value = self._review.looks[0].value if self._review and self._review.looks else None
        if not (value and value.plies):
            return None
        game, first = self._game.game, self._game.mover(0)
        winner = first if value.outcome == "win" else 1 - first
        return Text(
            "With best play %(winner)s wins from the start, "
            "so %(loser)s's moves are judged by how long they hold out.",
            winner=colour_name(game, winner),
            loser=colour_name(game, 1 - winner),
        )

    @property
    def summaries(self) -> list[PlayerSummary]:
        """The player with the leading mistake comes first."""
        game, review, summaries = self._game, self._review, []
        for seat in range(game.game.seats):
            own = [ply for ply in range(game.ply) if game.mover(ply) == seat]
            saved = spheres_saved(game)[seat] if game.game.duel else None
            rows = [
                MistakeRow(each.ply, self._moves[each.ply], self._reasons[each.ply].words, each is self._lead)
                for each in self._mistakes
                if game.mover(each.ply) == seat
            ]
            summaries.append(
                PlayerSummary(seat, len(own), sum(map(review.was_best, own)) if review else 0, saved, rows)
            )
        return sorted(summaries, key=lambda each: not any(row.is_the_lead for row in each.mistakes))

    @property
    def next_ply(self) -> int | None:
        """Where the next mistake is, in the order of the lists. The last leads back to the first."""
        plies = [row.ply for summary in self.summaries for row in summary.mistakes]
        if not self._mistake:
            return next(iter(plies), None)
        return plies[(plies.index(self._mistake.ply) + 1) % len(plies)] if len(plies) > 1 else None

    @property
    def marked(self) -> tuple[str | None, str | None]:
        """The better move and the mistake, if they are to be drawn."""
        if not self._mistake or self._mistake.ply != self._view.tree.ply:
            return None, None
        return self._mistake.compared.better, self._game.moves[self._mistake.ply]

    @property
    def graph(self) -> Graph | None:
        return graph_of(self._game, self._review.looks if self._review else ())

    @property
    def played(self) -> Text | None:
        """The game's move in the position on show, if it was no mistake."""
        tree, review = self._view.tree, self._review
        if self._mistake or tree.ply > tree.fork or tree.ply >= self._game.ply:
            return None
        values = {"colour": self._view.mover, "move": self._moves[tree.ply]}
        if review and review.was_best(tree.ply):
            return Text("%(colour)s played %(move)s, and the computer knows no better.", **values)
        return Text("%(colour)s played %(move)s.", **values)

    @cached_property
    def note(self) -> MoveNote | None:
        if not (mistake := self._mistake):
            return None
        start, reason = self._view.tree.on_main._replace(ply=mistake.ply), self._reasons[mistake.ply]
        if tried := self._tried(mistake):
            return self._note_on_a_try(mistake, tried)
        values = {
            "colour": colour_name(self._game.game, self._game.mover(mistake.ply)),
            "move": self._moves[mistake.ply],
        }
        headline = Text("%(colour)s's mistake: %(move)s", **values)
        if not mistake.is_clear:
            headline = Text("%(colour)s played %(move)s.", **values)
        better = self._view.links(start, (mistake.compared.better,))[0]
        line = tuple(self._view.links(start, reason.variation))
        return MoveNote(
            headline,
            "mistake",
            (reason.words, self._better(mistake)),
            cost_of(self._game, mistake),
            line,
            better,
        )

    def _better(self, mistake: Mistake) -> Text:
        # A discard touches no cell, so it can't be shown in blue.
        if mistake.compared.better == "tomb":
            return Text("Better was to discard a sphere.")
        if all(self.marked):
            return Text("Better was %(move)s, shown in blue.", move=mistake.compared.better)
        return Text("Better was %(move)s.", move=mistake.compared.better)

    def _tried(self, mistake: Mistake) -> str | None:
        """The move on show, if it was just played in place of the mistake."""
        tree = self._view.tree
        return tree.moves[mistake.ply] if tree.fork == mistake.ply == tree.ply - 1 else None

    def _note_on_a_try(self, mistake: Mistake, tried: str) -> MoveNote:
        before, played = self._game.until(mistake.ply), self._game.moves[mistake.ply]
        if tried == mistake.compared.better:
            return MoveNote(
                Text("Yes, that is the better move."),
                "right",
                (why_to_play(before, tried, self._view.mover),),
            )
        if mistake.compared.harm and avoids_the_harm(before, played, mistake, tried):
            return MoveNote(
                Text("That works too."),
                "right",
                (Text("It avoids what was wrong with %(move)s.", move=played),),
            )
        headline = Text("Not %(move)s", move=tried)
        if mistake.compared.harm:
            same = reason_against(before, (tried,), (mistake.compared.better,), self._view.mover)
            return MoveNote(
                headline,
                "mistake",
                (*([same.words] if same.kind in list(Harm) else []), self._better(mistake)),
            )
        return MoveNote(Text("You tried %(move)s.", move=tried), "", (self._better(mistake),))

    def _is_shown(self, mistake: Mistake) -> bool:
        """Whether the board shows the position before the mistake, one along its variation, or a try."""
        shown, before = self._view.shown.moves, self._game.moves[: mistake.ply]
        is_along_it = shown == (*before, *self._reasons[mistake.ply].variation)[: len(shown)]
        return bool(self._tried(mistake)) or (len(shown) >= mistake.ply and is_along_it)
