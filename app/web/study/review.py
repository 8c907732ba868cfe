"""A finished game's review, standing at one ply."""

from itertools import accumulate

from app.computer.verdicts import Verdict, damage, is_as_good_as_any, mistakes, turning_move
from app.rooms.room import Room
from app.text import Text
from app.web.board.camera import Camera
from app.web.board.colours import colour_name
from app.web.board.view import BoardView
from app.web.room.views.standing import standing_of

# Less of a lead over an even share than this is no lead.
_SLIGHT = 0.08


class ReviewView:
    def __init__(self, room: Room, verdicts: list[Verdict], ply: int | None, language: str) -> None:
        history = room.history
        self.room, self._verdicts = room, verdicts
        self.result = standing_of(room, ())
        self.exact = verdicts[0].value is not None
        self.mistakes = mistakes(history, verdicts)
        self.turning = turning_move(history, verdicts, room.result.winner if room.result else None)
        self.ply = min(room.ply, (self.turning or 0) if ply is None else ply)
        shown = history.until(self.ply)
        self.can_go_on = shown.outcome is None
        self.standing = self._standing(self.ply)
        self.best = verdicts[self.ply].best
        self.played = history.moves[self.ply] if self.ply < room.ply else None
        if self.played and is_as_good_as_any(verdicts, self.ply):
            self.best = self.played
        self.was_a_mistake = self.played is not None and damage(history, verdicts, self.ply) > 0
        self.standing_after = self._standing(self.ply + 1) if self.played else None
        self.mover = colour_name(room.game, shown.position.turn)
        self.board = BoardView(shown, Camera(), language, last_turn=not self.best)
        self.advice = self.board.advice(self.best, self.played if self.was_a_mistake else None)

    def mover_of(self, index: int) -> Text:
        return colour_name(self.room.game, self.room.history.mover(index))

    @property
    def bands(self) -> list[tuple[str, str]]:
        """Each colour's share of the graph as a path. Each reaches the floor, so the topmost is first."""
        stacked = [list(accumulate(verdict.chances)) for verdict in self._verdicts]
        return [
            (
                colour,
                "M0 100"
                + "".join(f"L{ply} {100 - 100 * tops[seat]:.0f}" for ply, tops in enumerate(stacked))
                + "V100Z",
            )
            for seat, colour in reversed(list(enumerate(self.room.game.colours)))
        ]

    def _standing(self, ply: int) -> Text:
        game, (best, chances, value) = self.room.game, self._verdicts[ply]
        leader = chances.index(max(chances))
        colour = colour_name(game, leader)
        if value and value.plies is None:
            return Text("A draw with best play") if best else Text("Draw")
        if value:
            return (
                Text("%(colour)s wins in %(n)s", colour=colour, n=value.plies)
                if best
                else Text("%(colour)s wins", colour=colour)
            )
        if chances[leader] < 1 / game.seats + _SLIGHT:
            return Text("About even (estimate)")
        return Text("%(colour)s stands better (estimate)", colour=colour)
