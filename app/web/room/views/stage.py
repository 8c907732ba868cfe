"""The board, names and clocks alone, for an embed and for the TV."""

from typing import NamedTuple

from markupsafe import Markup

from app.access import Shown, Sight
from app.people.obscenity import Words
from app.web.board.view import BoardView, definitions
from app.web.http.rendering import fragment, render
from app.web.room.views.audience import Audience, Viewpoint
from app.web.room.views.clocks import readings_of
from app.web.room.views.frames import board_of, clock_part, sync_part
from app.web.room.views.lead import lead_parts
from app.web.room.views.players import far_and_near, name_plates
from app.web.room.views.previews import status_at
from app.web.room.views.turns import turn_before


class _Shown(NamedTuple):
    room: Shown
    ply: int | None
    board: BoardView
    parts: dict[str, Markup]


class Stage:
    """It remembers what one page shows, and renders only what differs from that."""

    def __init__(self, language: str, with_graph: bool = False) -> None:
        self._with_graph = with_graph
        self._audience = Audience(Sight("stranger", Words()), Viewpoint(), language)
        self._shown: _Shown | None = None

    def update(self, room: Shown, now: float, ply: int | None = None) -> Markup:
        """With `ply` it shows a replay, which has no clocks."""
        seen = self._shown
        if seen and (seen.room, seen.ply) == (room, ply):
            return Markup()
        board = board_of(room, self._audience, ply=ply)
        self._shown = shown = _Shown(room, ply, board, self._parts(room, now, ply))
        if not seen or (seen.room.id, seen.ply is None) != (room.id, ply is None):
            return self._whole(shown)
        changed = (html for name, html in shown.parts.items() if html != seen.parts[name])
        return Markup("".join((board.diff_from(seen.board), *changed)))

    def clear(self) -> None:
        self._shown = None

    def _parts(self, room: Shown, now: float, ply: int | None) -> dict[str, Markup]:
        language, history = self._audience.language, room.history.until(ply)
        is_over = bool(room.result) and history.ply == room.ply
        caption = fragment(
            language,
            "room/caption.html",
            status=status_at(room, history),
            turn=None if is_over or room.status == "waiting" else history.position.turn,
            is_over=is_over,
            last_turn=turn_before(room, history.ply),
            last_ply=room.ply,
        )
        return {
            "sync": sync_part(room, now),
            "caption": caption,
            **lead_parts(room, language, ply, self._with_graph),
            **{
                f"player-{each.seat}": fragment(language, "board/player.html", each)
                for each in name_plates(room, ())
            },
            **{f"clock-{each.seat}": clock_part(each, now) for each in readings_of(room) if ply is None},
        }

    def _whole(self, shown: _Shown) -> Markup:
        room = shown.room
        return render(
            self._audience.language,
            "room/stage.html",
            room=room,
            board=shown.board,
            parts=shown.parts,
            sides=far_and_near(room, ()),
            definitions=definitions(self._audience.viewpoint.projections(room.game.setup.size)),
        )
