"""One room as one kind of viewer sees it."""

from typing import NamedTuple
from urllib.parse import urlencode

from app.rooms.room import Room
from app.web.drawing.camera import Camera
from app.web.drawing.maps import maps_of
from app.web.drawing.scene import scene_of
from app.web.views.status import status_of


class Audience(NamedTuple):
    """All that a fragment may depend on besides the room, so that it can be shared by everyone alike."""

    seats: tuple[int, ...]
    camera: Camera
    language: str


def stamp_of(room: Room) -> str:
    """Changes exactly when a half-made turn must be dropped."""
    return f"{room.ply}.{room.undos}.{room.status}"


def room_url(room_id: str, camera: Camera, path: str = "", **more: object) -> str:
    query = {"view": "angled" if camera.angled else None, "turn": camera.quarter_turns or None, **more}
    given = {name: value for name, value in query.items() if value is not None}
    return f"/r/{room_id}{path}{'?' if given else ''}{urlencode(given)}"


class RoomView:
    def __init__(self, room: Room, audience: Audience, draft: str = "") -> None:
        self.room, self.audience, self.draft = room, audience, draft
        self.seats = audience.seats
        self.my_move = room.status == "playing" and room.turn in self.seats
        self.prompt = room.game.prompt(room.history.position, draft) if self.my_move else None
        built = room.history.outcome is not None and room.history.outcome.winner is not None
        camera = audience.camera._replace(angled=True) if built else audience.camera
        self.scene = scene_of(room.history, camera, self.prompt, closing=built)
        self.spent_seat = room.history.outcome.winner if room.history.outcome else None
        self.discard_left = room.game.discard_left(room.history.position)
        self.maps = maps_of(self.scene)
        self.status = status_of(room, self.seats, self.prompt)
        self.stamp = stamp_of(room)

    def url(self, path: str = "", **more: object) -> str:
        return room_url(self.room.id, self.audience.camera, path, **more)

    @property
    def far_and_near(self) -> tuple[list[int], list[int]]:
        """The seats beyond the board and before it, where the viewer's own is."""
        count, first = self.room.game.seats, self.seats[0] if self.seats else 0
        in_turn = [(first + ahead) % count for ahead in range(count)]
        half = count // 2
        return in_turn[1 : half + 1], [first, *in_turn[half + 1 :]]
