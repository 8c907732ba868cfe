"""What programs are sent."""

from typing import NotRequired

from fastapi import Request, Response
from pydantic_core import to_json
from typing_extensions import TypedDict

from app import access
from app.access import Shown
from app.dates import moment
from app.rooms.clock import Clock
from app.rooms.rematch import scores
from app.rooms.room import ChatMessage, Offer, Room, SeatRating, Status, Visibility
from app.web.http.site import site_of
from app.web.http.visitors import viewer_of
from pylos.rules.set_up import write_position


class Seat(TypedDict):
    seat: int
    token: str


class MadeRoom(TypedDict):
    id: str
    url: str
    seat: int | None
    token: str


class NewPass(TypedDict):
    code: str
    url: str
    expires_in: int


class CarriedSeats(TypedDict):
    seats: tuple[int, ...]
    token: str


class ClockState(TypedDict):
    initial: tuple[float, ...]
    increment: float
    left: list[float]
    running: bool
    days: NotRequired[int]


class HandicapState(TypedDict):
    seat: int
    spheres: int


class Result(TypedDict):
    winner: int | None
    reason: str


class PlayerState(TypedDict):
    name: str
    score: float
    level: int | None
    step: int | None
    id: str | None
    bot: bool


class Said(TypedDict):
    number: int
    seat: int | None
    name: str
    text: str
    at: str | None


class _Summary(TypedDict):
    id: str
    version: int
    status: Status
    game: str
    size: int
    rules: str | None
    sideways: bool
    handicap: HandicapState | None
    rated: bool
    players: list[PlayerState | None]
    ply: int
    turn: int
    result: Result | None


class RoomState(_Summary):
    visibility: Visibility
    position: str | None
    undos: int
    board: dict[str, int]
    reserves: tuple[int, ...]
    moves: tuple[str, ...]
    legal_moves: list[str] | None
    discard_left: bool | None
    clock: ClockState | None
    offer: Offer | None
    chat_lines: int
    rematch: str | None
    ratings: list[SeatRating | None] | None
    opponent: str | None
    paused: bool


class Game(_Summary):
    """A room in a list."""

    seat: int | None
    date: str


class Games(TypedDict):
    games: list[Game]
    next: str | None


def _summary(room: Shown) -> _Summary:
    setup, result, handicap = room.game.setup, room.result, room.handicap
    players: list[PlayerState | None] = [
        {
            "name": each.name,
            "score": score,
            "level": each.level,
            "step": each.level and each.step,
            "id": each.person,
            "bot": each.bot,
        }
        if each
        else None
        for each, score in zip(room.players, scores(room), strict=True)
    ]
    return {
        "id": room.id,
        "version": room.version,
        "status": room.status,
        "game": setup.game,
        "size": setup.size,
        "rules": setup.rules,
        "sideways": setup.sideways,
        "handicap": {"seat": handicap.seat, "spheres": handicap.spheres} if handicap else None,
        "rated": room.terms.rated,
        "players": players,
        "ply": room.ply,
        "turn": room.turn,
        "result": {"winner": result.winner, "reason": result.reason} if result else None,
    }


def listed_game(room: Shown, person: str | None = None) -> Game:
    return {**_summary(room), "seat": next(iter(room.seats_of(person)), None), "date": room.date}


def message_state(message: ChatMessage) -> Said:
    at = moment(message.at) if message.at else None
    return Said(number=message.number, seat=message.seat, name=message.name, text=message.text, at=at)


def legal_moves(room: Room) -> list[str]:
    return room.game.legal_moves(room.history.position) if room.is_on else []


def room_state(room: Shown, now: float) -> RoomState:
    game, position, terms = room.game, room.history.position, room.terms
    return {
        **_summary(room),
        "visibility": room.visibility,
        "position": write_position(game, room.set_up) if room.set_up else None,
        "undos": room.undos,
        "board": {game.pyramid.names[cell]: seat for cell, seat in position.board().items()},
        "reserves": position.reserves,
        "moves": room.history.moves,
        "legal_moves": legal_moves(room) if game.has_few_moves else None,
        "discard_left": game.discard_left(position),
        "clock": _clock_state(room.clock, now, position.turn) if room.clock else None,
        "offer": None if room.offer and room.offer.state == "lapsed" else room.offer,
        "chat_lines": room.chat_count,
        "rematch": room.rematch_id,
        "ratings": [player.rating if player else None for player in room.players] if terms.rated else None,
        "opponent": terms.invited.person if terms.invited else None,
        "paused": room.paused_at is not None,
    }


def _clock_state(clock: Clock, now: float, turn: int) -> ClockState:
    left = [round(seconds, 3) for seconds in clock.left_at(now, turn)]
    state = ClockState(
        initial=clock.initial, increment=clock.increment, left=left, running=clock.since is not None
    )
    return state | {"days": clock.days} if clock.days else state


def room_reply(request: Request, room: Room, supervises: bool = False) -> Response:
    state = room_state(access.seen_by(viewer_of(request), room, supervises), site_of(request).now())
    return Response(to_json(state), media_type="application/json")
