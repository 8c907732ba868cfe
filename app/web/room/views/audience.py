"""Who is looking at a room and from which side, and the links that keep that view."""

from typing import NamedTuple
from urllib.parse import urlencode

from starlette.requests import HTTPConnection

from app.access import Sight
from app.rooms.room import Room
from app.web.board.camera import Camera, Projection, View, projection_of

_VIEWS: dict[str, View] = {"above": "above", "angled": "angled"}
_QUARTER_TURNS = {"1": 1, "2": 2, "3": 3}


class Viewpoint(NamedTuple):
    view: View | None = None
    """The view that was chosen in the menu, if any."""
    quarter_turns: int = 0

    def camera(self, built: bool = False) -> Camera:
        """A finished pyramid is shown from the side, unless the viewer asks otherwise."""
        return Camera("low" if built and self.view != "above" else self.view or "above", self.quarter_turns)

    def projections(self, size: int) -> list[Projection]:
        """The board during the game, and once its pyramid is built."""
        return [projection_of(size, self.camera(built)) for built in (False, True)]

    def query(self, **more: object) -> str:
        query = {"view": self.view, "turn": self.quarter_turns or None, **more}
        given = {name: value for name, value in query.items() if value is not None}
        return f"?{urlencode(given)}" if given else ""

    def url(self, room_id: str, path: str = "", /, **more: object) -> str:
        return f"/r/{room_id}{path}{self.query(**more)}"


class Audience(NamedTuple):
    """All that a fragment may depend on besides the room, so that it can be shared by everyone alike."""

    sight: Sight
    viewpoint: Viewpoint
    language: str

    @property
    def seats(self) -> tuple[int, ...]:
        return self.sight.seats


def viewpoint_of(connection: HTTPConnection) -> Viewpoint:
    query = connection.query_params
    return Viewpoint(_VIEWS.get(query.get("view", "")), _QUARTER_TURNS.get(query.get("turn", ""), 0))


def position_key(room: Room) -> str:
    """Return a key that changes exactly when a half-made turn must be dropped."""
    return f"{room.ply}.{room.undos}.{room.status}{'' if room.paused_at is None else '.paused'}"
