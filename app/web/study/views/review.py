"""What a review adds to the analysis board."""

from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from app.computer.tables import Value
from app.rules.history import History
from app.study.mistakes import Mistake, Review, decisive
from app.study.reasons import MistakeReason, reason_against, saving_of
from app.text import Text
from app.web.board.colours import colour_name
from app.web.study.views.analysis import AnalysisView
from app.web.study.views.moves import MoveLink, numbered


class MistakeRow(NamedTuple):
    """A mistake in a player's list."""

    ply: int
    move: str
    """The move, with its number."""
    reason: MistakeReason
    is_decisive: bool


class PlayerSummary(NamedTuple):
    seat: int
    moves: int
    good: int
    saved: int | None
    mistakes: list[MistakeRow]


class MoveNote(NamedTuple):
    """The comment on the move that was played in the position on show."""

    headline: Text
    is_a_mistake: bool = False
    words: tuple[Text, ...] = ()
    variation: tuple[MoveLink, ...] = ()
    move: str = ""


def reason_for(game: History, mistake: Mistake) -> MistakeReason:
    opponent = colour_name(game.game, game.positions[mistake.ply + 1].turn)
    variations = mistake.compared.variation, mistake.compared.better_variation
    return reason_against(game.until(mistake.ply), *variations, opponent, mistake.was_lost_anyway)


class ReviewView:
    def __init__(self, view: AnalysisView, review: Review, winner: int | None) -> None:
        self._view, self._review, self._game = view, review, view.main
        self._moves = [f"{each.number} {each.move}" for each in numbered(view.main)]
        self._reasons = {each.ply: reason_for(view.main, each) for each in review.mistakes}
        self._decisive = decisive(view.main, review.mistakes, winner)
        self.is_exact, self.mistake_plies = review.is_exact, list(self._reasons)
        self._mistake = next((each for each in reversed(review.mistakes) if self._is_shown(each)), None)

    @property
    def opening_words(self) -> Text | None:
        value, game = self._review.evaluations[0].value, self._game.game
        if not (value and value.plies):
            return None
        winner = int(value.outcome == "loss")
        return Text(
            "With best play %(winner)s wins from the start, "
            "so %(loser)s's moves are judged by how long they hold out.",
            winner=colour_name(game, winner),
            loser=colour_name(game, 1 - winner),
        )

    @property
    def summaries(self) -> list[PlayerSummary]:
        game, summaries = self._game, []
        for seat in range(game.game.seats):
            own = [ply for ply in range(game.ply) if game.mover(ply) == seat]
            saved = (
                sum(saving_of(game.game, game.moves[ply]).spheres for ply in own) if game.game.duel else None
            )
            entries = [
                MistakeRow(each.ply, self._moves[each.ply], self._reasons[each.ply], each is self._decisive)
                for each in self._review.mistakes
                if game.mover(each.ply) == seat
            ]
            summaries.append(
                PlayerSummary(seat, len(own), len({*own} - self._review.compared.keys()), saved, entries)
            )
        return summaries

    @property
    def marked(self) -> tuple[str | None, str | None]:
        """The better move and the mistake, if they are to be drawn."""
        if not self._mistake or self._mistake.ply != self._view.tree.ply:
            return None, None
        return self._mistake.compared.better, self._mistake.compared.variation[0]

    @cached_property
    def note(self) -> MoveNote | None:
        tree, game = self._view.tree, self._game
        if self._mistake:
            return self._note_on(self._mistake)
        if tree.ply > tree.fork or tree.ply >= game.ply:
            return None
        values = {"colour": self._view.mover, "move": self._moves[tree.ply]}
        if tree.ply in self._review.compared:
            return MoveNote(Text("%(colour)s played %(move)s.", **values))
        return MoveNote(Text("%(colour)s played %(move)s, and the computer knows no better.", **values))

    @property
    def bands(self) -> list[tuple[str, str]]:
        """Each colour's area of the graph as an SVG path. All reach the bottom, so the tallest is first."""
        stacked = [list(accumulate(evaluation.chances)) for evaluation in self._review.evaluations]
        edges = [
            "".join(f"L{ply} {100 - 100 * tops[seat]:.0f}" for ply, tops in enumerate(stacked))
            for seat in range(self._game.game.seats)
        ]
        return [
            (colour, f"M0 100{edge}V100Z")
            for colour, edge in zip(self._game.game.colours, edges, strict=True)
        ][::-1]

    def _is_shown(self, mistake: Mistake) -> bool:
        """Whether the board shows the position before the mistake, or one along its variation."""
        shown, before = self._view.shown.moves, self._game.moves[: mistake.ply]
        return (
            len(shown) >= mistake.ply
            and shown == (*before, *self._reasons[mistake.ply].variation)[: len(shown)]
        )

    def _note_on(self, mistake: Mistake) -> MoveNote:
        reason, compared, is_drawn = self._reasons[mistake.ply], mistake.compared, all(self.marked)
        values = {
            "colour": colour_name(self._game.game, self._game.mover(mistake.ply)),
            "move": self._moves[mistake.ply],
        }
        # A discard touches no cell, so it can't be shown in red or blue.
        if not mistake.is_clear:
            headline = Text("%(colour)s played %(move)s: not the best, though no clear mistake.", **values)
        elif is_drawn and compared.variation[0] != "tomb":
            headline = Text("%(colour)s played %(move)s, in red: a mistake.", **values)
        else:
            headline = Text("%(colour)s played %(move)s: a mistake.", **values)
        if compared.better == "tomb":
            better = Text("Better was to discard a sphere.")
        elif is_drawn:
            better = Text("Better was %(move)s, shown in blue.", move=compared.better)
        else:
            better = Text("Better was %(move)s.", move=compared.better)
        start = self._view.tree.on_main._replace(ply=mistake.ply)
        words = reason.words, *self._cost_of(mistake), better
        return MoveNote(
            headline, True, words, tuple(self._view.links(start, reason.variation)), compared.variation[0]
        )

    def _cost_of(self, mistake: Mistake) -> tuple[Text, ...]:
        best, played = mistake.compared.best, mistake.compared.played
        if not (isinstance(best, Value) and isinstance(played, Value)):
            return (
                (Text("By the computer's estimate, the lead changes hands."),)
                if mistake.changed_outcome
                else ()
            )
        if best.outcome == played.outcome == "loss":
            return (
                Text("The defence lasts %(n)s plies instead of %(best)s.", n=played.plies, best=best.plies),
            )
        if best.outcome == played.outcome:
            return (Text("The win takes %(n)s plies instead of %(best)s.", n=played.plies, best=best.plies),)
        if played.outcome == "draw":
            return (Text("It turns a win into a draw."),)
        return (
            Text("It turns a win into a loss.")
            if best.outcome == "win"
            else Text("It turns a draw into a loss."),
        )
