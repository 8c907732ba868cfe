"""The parts that tell a spectator who is ahead."""

from markupsafe import Markup

from app.access import Shown
from app.web.board.lead import lead_graph, lead_in
from app.web.http.rendering import fragment
from app.web.room.views.players import short_name


def lead_parts(
    room: Shown, language: str, ply: int | None = None, with_graph: bool = True
) -> dict[str, Markup]:
    """A game of four has no lead."""
    if not room.game.duel:
        return {}
    history = room.history.until(ply)
    lead = lead_in(history.position)
    name = None if lead.seat is None else short_name(room, lead.seat)
    parts = {"lead": fragment(language, "room/lead.html", lead=lead, name=name)}
    if with_graph:
        parts["lead-graph"] = fragment(language, "room/lead_graph.html", graph=lead_graph(history, True))
    return parts
