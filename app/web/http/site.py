from dataclasses import dataclass

from starlette.requests import HTTPConnection

from app.live.analyst import Analyst
from app.live.attendance import Attendance
from app.live.background.check_in import CheckIn
from app.live.background.push_sender import PushSender
from app.live.background.roll_call import RollCall
from app.live.channels import Channels
from app.live.inboxes import Desks
from app.live.galleries import Galleries
from app.live.rooms import Rooms
from app.live.lobby import Lobby
from app.live.people import People
from app.live.topics import Topics
from app.live.tournaments import Tournaments
from app.live.workers import Workers
from app.rooms.room import Room
from app.settings import Settings


@dataclass(frozen=True, slots=True)
class Site:
    """The running parts that every route needs."""

    settings: Settings
    rooms: Rooms
    topics: Topics
    channels: Channels
    attendance: Attendance
    check_in: CheckIn
    lobby: Lobby
    inboxes: Desks
    people: People
    workers: Workers
    analyst: Analyst
    tournaments: Tournaments
    galleries: Galleries
    roll_call: RollCall
    push_sender: PushSender

    def note_visit(self, room: Room, holder: str | None) -> None:
        self.attendance.note_visit(room, holder)
        self.check_in.note_visit(room, holder)
        self.roll_call.note(room, holder)


def site_of(connection: HTTPConnection) -> Site:
    site: Site = connection.scope["state"]["site"]
    return site


def public_origin(connection: HTTPConnection) -> str:
    """The start of a link that is handed to somebody else."""
    scheme = connection.scope["scheme"].replace("ws", "http")
    own = f"{scheme}://{connection.headers.get('host', 'localhost')}"
    return site_of(connection).settings.public_url or own


def share_link(connection: HTTPConnection, room_id: str) -> str:
    return f"{public_origin(connection)}/r/{room_id}"
