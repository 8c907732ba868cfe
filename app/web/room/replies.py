"""What programs are sent."""

from fastapi import Response
from pydantic_core import to_json
from typing_extensions import TypedDict

from app.rooms.clock import Clock
from app.rooms.rematch import scores
from app.rooms.room import Offer, Room, Status, Visibility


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


class Result(TypedDict):
    winner: int | None
    reason: str


class PlayerState(TypedDict):
    name: str
    score: float
    level: int | None


class RoomState(TypedDict):
    id: str
    version: int
    status: Status
    game: str
    size: int
    rules: str | None
    sideways: bool
    visibility: Visibility
    players: list[PlayerState | None]
    ply: int
    undos: int
    turn: int
    board: dict[str, int]
    reserves: tuple[int, ...]
    moves: tuple[str, ...]
    legal_moves: list[str] | None
    discard_left: bool | None
    result: Result | None
    clock: ClockState | None
    offer: Offer | None
    chat_lines: int
    rematch: str | None


def legal_moves(room: Room) -> list[str]:
    return room.game.legal_moves(room.history.position) if room.status == "playing" else []


def room_state(room: Room, now: float) -> RoomState:
    game, position, result = room.game, room.history.position, room.result
    names, setup = game.pyramid.names, game.setup
    return {
        "id": room.id,
        "version": room.version,
        "status": room.status,
        "game": setup.game,
        "size": setup.size,
        "rules": setup.rules,
        "sideways": setup.sideways,
        "visibility": room.visibility,
        "players": [
            {"name": player.name, "score": score, "level": player.level} if player else None
            for player, score in zip(room.players, scores(room), strict=True)
        ],
        "ply": room.ply,
        "undos": room.undos,
        "turn": position.turn,
        "board": {names[cell]: seat for cell, seat in position.board().items()},
        "reserves": position.reserves,
        "moves": room.history.moves,
        "legal_moves": legal_moves(room) if game.has_few_moves else None,
        "discard_left": game.discard_left(position),
        "result": {"winner": result.winner, "reason": result.reason} if result else None,
        "clock": _clock_state(room.clock, now, position.turn) if room.clock else None,
        "offer": None if room.offer and room.offer.state == "lapsed" else room.offer,
        "chat_lines": room.said,
        "rematch": room.sequel,
    }


def _clock_state(clock: Clock, now: float, turn: int) -> ClockState:
    left = [round(seconds, 3) for seconds in clock.left_at(now, turn)]
    return {
        "initial": clock.initial,
        "increment": clock.increment,
        "left": left,
        "running": clock.since is not None,
    }


def room_reply(room: Room, now: float) -> Response:
    return Response(to_json(room_state(room, now)), media_type="application/json")
