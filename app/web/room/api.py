"""Rooms, seats and moves as JSON."""

import random

from cachetools import LRUCache
from fastapi import APIRouter, Request, Response, WebSocket
from pydantic_core import to_json

from app import access
from app.access import Sight
from app.fairness import run_in_thread
from app.people.person import Person
from app.rooms.room import Room
from app.rooms.spec import RoomSpec
from app.rooms.tokens import hash_secret, new_secret
from app.web.http.bodies import SEATED, problems
from app.web.http.guards import rates
from app.web.http.guards.access import Access
from app.web.http.guards.limits import Limits
from app.web.http.site import share_link, site_of
from app.web.http.sockets import LiveSocket
from app.web.http.visitors import person_of, viewer_of, visitor_of
from app.web.room.replies import MadeRoom, RoomState, Seat, legal_moves, room_reply, room_state
from app.web.room.requests import ComputerSeat, NewRoom, NewSeat
from app.web.room.sight import supervises
from pylos.computer.levels import Opponent

router = APIRouter(prefix="/api/rooms")

_pushed: LRUCache[tuple[str, int, int, Sight], str] = LRUCache(256)


@router.post("", status_code=201, responses=problems(401, 403, 404, 429))
@Access.ANYBODY
@Limits(rates.ROOMS)
async def make_a_room(request: Request, body: NewRoom | None = None) -> MadeRoom:
    """Makes a room and takes a seat in it. The token holds that seat, and is shown only here."""
    body, person, token = body or NewRoom(), person_of(request), new_secret()
    history = await body.history()
    seat = random.randrange(history.game.seats) if body.seat is None else body.seat
    spec = RoomSpec(
        history,
        (seat,) if body.sit else (),
        _name(body.name, person),
        body.visibility or "unlisted",
        body.clock.clock() if body.clock else None,
        None if body.computer is None else Opponent(body.computer, body.computer_step),
        bool(body.rated),
        body.opponent,
    )
    room = await site_of(request).games.open(spec, viewer_of(request), hash_secret(token))
    return {
        "id": room.id,
        "url": share_link(request, room.id),
        "seat": seat if body.sit else None,
        "token": token,
    }


@router.post("/{id}/seats", status_code=201, responses=problems(401, 403, 404, 409))
@Access.LINK
async def take_a_seat(request: Request, id: str, body: NewSeat | None = None) -> Seat:
    """Play starts when every seat is taken. With a person's token, the seat is theirs."""
    body, person, token = body or NewSeat(), person_of(request), new_secret()
    holder = hash_secret(token)
    room = await site_of(request).games.sit(
        id, viewer_of(request), holder, _name(body.name, person), body.seat
    )
    return {"seat": room.seats_of(holder)[0], "token": token}


def _name(given: str | None, person: Person | None) -> str:
    return person.name if person and given is None else given or ""


@router.get("/{id}", response_model=RoomState, responses=problems(404))
@Access.LINK
async def read_a_room(request: Request, id: str) -> Response:
    """A WebSocket at /api/rooms/{id}/live sends the same on connecting and after every change."""
    site = site_of(request)
    room = await site.rooms.get(id)
    site.visits.note(room, visitor_of(request))
    return room_reply(request, room, await supervises(request, room))


@router.get("/{id}/legal-moves", response_model=list[str], responses=problems(404))
@Access.LINK
async def list_legal_moves(request: Request, id: str) -> Response:
    """Lists whole turns, take-backs included, at any size. The list is empty unless the game is on."""
    room = await site_of(request).rooms.get(id)
    listed = legal_moves(room) if room.game.has_few_moves else await run_in_thread(lambda: legal_moves(room))
    return Response(to_json(listed), media_type="application/json")


@router.websocket("/{id}/live")
@Access.LINK
async def live(socket: WebSocket, id: str) -> None:
    async with LiveSocket.accepted(socket) as live:
        feed = await live.watch(live.site.room_feeds, id)
        live.site.visits.note_arrival(feed.value, live.holder)
        is_the_host = await supervises(socket, feed.value)

        def text() -> str:
            sight = access.sight_of(live.viewer, feed.value, is_the_host)
            return _as_json(feed.value, sight, live.site.now())

        await live.serve_json(lambda: feed.value.version, text)


def _as_json(room: Room, sight: Sight, now: float) -> str:
    # A running clock reads differently a tenth of a second later.
    key = room.id, room.version, 0 if room.flag_at is None else int(now * 10), sight
    if key not in _pushed:
        _pushed[key] = to_json(room_state(access.shown(room, sight), now)).decode()
    return _pushed[key]


@router.post(
    "/{id}/computer", response_model=RoomState, responses=problems(401, 404, 409), openapi_extra=SEATED
)
@Access.LINK
async def seat_the_computer(request: Request, id: str, body: ComputerSeat | None = None) -> Response:
    """A player or the host of a waiting room gives a seat to the computer."""
    site, body = site_of(request), body or ComputerSeat()
    opponent = Opponent(body.level, body.step)
    return room_reply(request, await site.games.seat_computer(id, visitor_of(request), opponent, body.seat))
