"""One room as one kind of viewer sees it."""

from typing import NamedTuple
from urllib.parse import urlencode

from app.rooms import chat, rematch
from app.rooms.room import Room
from app.text import Text
from app.web.drawing.camera import Camera
from app.web.drawing.maps import maps_of
from app.web.drawing.scene import scene_of
from app.web.views.clocks import faces_of
from app.web.views.controls import controls_of
from app.web.views.news import move_news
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
    return f"/r/{room_id}{path}?{urlencode(given)}" if given else f"/r/{room_id}{path}"


class RoomView:
    """The present, with the half-made turn `draft`; or the position after an earlier `ply`."""

    def __init__(
        self, room: Room, audience: Audience, draft: str = "", ply: int | None = None, hint: str | None = None
    ) -> None:
        self.room, self.audience, self.seats = room, audience, audience.seats
        self.stamp = stamp_of(room)
        shown = room.history if ply is None else room.history.until(ply)
        self.ply, self.past = shown.ply, shown.ply < room.ply
        self.my_move = room.is_turn_of(self.seats)
        self.draft = draft if self.my_move and not self.past else ""
        self.prompt = room.game.prompt(room.history.position, self.draft) if self.my_move else None
        self.controls = controls_of(room, self.seats)
        self.hint = room.game.spelled(hint) if hint and self.controls.may_hint and not draft else None
        self.status = status_of(room, self.seats, self.prompt)
        if self.hint:
            self.status = self.status._replace(hint=Text("Try %(move)s, shown in blue.", move=self.hint))

        self.builder = shown.outcome.winner if shown.outcome else None
        built = self.builder is not None
        camera = audience.camera._replace(angled=True) if built else audience.camera
        self.scene = scene_of(
            shown, camera, None if self.past else self.prompt, closing=built, suggestion=self.hint
        )
        self.maps = maps_of(self.scene)
        self.can_go_on = shown.outcome is None

        self.discard_left = room.game.discard_left(room.history.position)
        self.clocks = faces_of(room)
        self.scores = (
            [_points(score) for score in rematch.scores(room)] if room.prequel or room.sequel else None
        )
        self.chat = chat.heard_by(room, self.seats)
        self.move_news = move_news(room)

    def url(self, path: str = "", **more: object) -> str:
        return room_url(self.room.id, self.audience.camera, path, **more)

    def link(self, camera: Camera | None = None) -> str:
        """The address of exactly this view. Without a ply, an old game's leads to its rematch."""
        ply = self.ply if self.past or self.room.sequel else None
        at = self.stamp if self.draft or self.hint else None
        return room_url(
            self.room.id,
            camera or self.audience.camera,
            ply=ply,
            draft=self.draft or None,
            hint=self.hint,
            at=at,
        )

    @property
    def ply_url(self) -> str:
        """Wants only the number."""
        return self.url(ply="")

    @property
    def present_url(self) -> str:
        return self.url(ply=self.room.ply if self.room.sequel else None)

    @property
    def sequel_url(self) -> str:
        return room_url(self.room.sequel or self.room.id, self.audience.camera)

    @property
    def turned_url(self) -> str:
        camera = self.audience.camera
        return self.link(camera._replace(quarter_turns=(camera.quarter_turns + 1) % 4))

    @property
    def tilted_url(self) -> str:
        return self.link(self.audience.camera._replace(angled=not self.audience.camera.angled))

    @property
    def far_and_near(self) -> tuple[list[int], list[int]]:
        """The seats beyond the board and before it, where the viewer's own is."""
        count, first = self.room.game.seats, self.seats[0] if self.seats else 0
        in_turn = [(first + ahead) % count for ahead in range(count)]
        half = count // 2
        return in_turn[1 : half + 1], [first, *in_turn[half + 1 :]]


def _points(score: float) -> str:
    return f"{int(score) or ''}½" if score % 1 else str(int(score))
