"""What programs are sent."""

from typing import Any

from fastapi import Response
from pydantic import BaseModel
from pydantic_core import to_json
from typing_extensions import TypedDict

from app.rooms.room import Room, Status, Visibility


class Problem(BaseModel):
    """RFC 9457. `code` is stable; `detail` names the cause."""

    type: str
    title: str
    status: int
    code: str
    detail: str


class Seat(TypedDict):
    seat: int
    token: str


class MadeRoom(TypedDict):
    id: str
    url: str
    seat: int | None
    token: str


class Result(TypedDict):
    winner: int | None
    reason: str


class PlayerState(TypedDict):
    name: str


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


def problems(*statuses: int) -> dict[int | str, dict[str, Any]]:
    schema = {"application/problem+json": {"schema": Problem.model_json_schema()}}
    return {status: {"content": schema} for status in (*statuses, 422, 503)}


def legal_moves(room: Room) -> list[str]:
    return room.game.legal_moves(room.history.position) if room.status == "playing" else []


def room_state(room: Room) -> RoomState:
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
        "players": [{"name": player.name} if player else None for player in room.players],
        "ply": room.ply,
        "undos": room.undos,
        "turn": position.turn,
        "board": {names[cell]: seat for cell, seat in position.board().items()},
        "reserves": position.reserves,
        "moves": room.history.moves,
        "legal_moves": legal_moves(room) if game.has_few_moves else None,
        "discard_left": game.discard_left(position),
        "result": {"winner": result.winner, "reason": result.reason} if result else None,
    }


def room_reply(room: Room) -> Response:
    return Response(to_json(room_state(room)), media_type="application/json")
