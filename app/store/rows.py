"""A room as a row, and back. What is written here must stay readable in every later release."""

from functools import reduce
from typing import Any

from pydantic import TypeAdapter
from sqlalchemy import RowMapping
from typing_extensions import TypedDict

from app.rooms.clock import Clock
from app.rooms.room import Asked, Offer, Pass, Player, Room
from app.rules.family import game_of
from app.rules.game import Outcome
from app.rules.history import History


class Details(TypedDict, total=False):
    """The fields of a room that no query looks into, stored together as JSON."""

    players: tuple[Player | None, ...]
    date: str
    host: str | None
    given: int
    undos: int
    ending: Outcome | None
    clock: Clock | None
    offer: Offer | None
    asked: tuple[Asked, ...]
    passes: tuple[Pass, ...]
    said: int
    prequel: str | None
    sequel: str | None


_DETAILS = TypeAdapter(Details)


def changing_columns(room: Room) -> dict[str, Any]:
    details: Any = {name: getattr(room, name) for name in Details.__annotations__}
    return {
        "version": room.version,
        "active_at": room.active_at,
        "turns": room.turns,
        "computer_to_move": room.computer_to_move,
        "flag_at": room.flag_at,
        "status": room.status,
        "moves": " ".join(room.history.moves),
        "details": _DETAILS.dump_json(details).decode(),
    }


def all_columns(room: Room) -> dict[str, Any]:
    return {
        "id": room.id,
        "visibility": room.visibility,
        **room.game.setup._asdict(),
        **changing_columns(room),
    }


def room_from(row: RowMapping, known: Room | None = None) -> Room:
    """The moves that it shares with an earlier version, `known`, are not replayed."""
    game = game_of(row["game"], row["size"], row["rules"], row["sideways"])
    moves = tuple(row["moves"].split())
    shared = known.history if known and moves[: known.ply] == known.history.moves else History.of(game)
    return Room(
        id=row["id"],
        history=reduce(History.play, moves[shared.ply :], shared),
        visibility=row["visibility"],
        active_at=row["active_at"],
        turns=row["turns"],
        version=row["version"],
        **_DETAILS.validate_json(row["details"]),
    )
