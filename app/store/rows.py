"""A room as a row, and back. A change to what is written here needs a migration."""

import logging
from collections.abc import Mapping
from operator import attrgetter
from typing import Any, NamedTuple

from pydantic import TypeAdapter
from typing_extensions import TypedDict

from app.codes import OneTimeCode
from app.logs import warn_now_and_then
from app.refusals import Damaged
from app.rooms.clock import Clock
from app.rooms.room import Asked, ChatMessage, Offer, Player, Room
from app.rooms.terms import Terms
from pylos.refusals import Refusal
from pylos.rules.family import game_of
from pylos.rules.game import Handicap, Outcome, Position
from pylos.rules.history import History, Replay, fork_of
from pylos.text import Text

log = logging.getLogger("pylos.store")


class Details(TypedDict, total=False):
    """The fields of a room that no query looks into, stored together as JSON."""

    players: tuple[Player | None, ...]
    handicap: Handicap | None
    set_up: Position | None
    date: str
    made_at: int | None
    host: str | None
    host_person: str | None
    terms: Terms
    start_ply: int
    undos: int
    aided: bool
    against_oneself: bool
    ending: Outcome | None
    clock: Clock | None
    paused_at: float | None
    dark_came: bool
    offer: Offer | None
    asked: tuple[Asked, ...]
    favoured: int | None
    passes: tuple[OneTimeCode[str], ...]
    chat_count: int
    previous_id: str | None
    rematch_id: str | None
    rematch_is_listed: bool
    was_listed: bool


_DETAILS, _NAMES, _DEFAULT_TERMS = TypeAdapter(Details), tuple(Details.__annotations__), Terms()
_values_of = attrgetter(*_NAMES)


class StoredRoom(NamedTuple):
    """A room as it was read. Its moves have yet to be replayed, which needs no connection."""

    row: Mapping[Any, Any]
    details: Details
    chat: tuple[ChatMessage, ...] = ()

    def plies_to_replay(self, known: Room | None) -> int:
        moves = self.row["moves"].split()
        return len(moves) - _shared_plies(moves, known)

    def room(self, known: Room | None = None) -> Room:
        """The moves that it shares with an earlier version, `known`, are not replayed."""
        row, moves, details = self.row, self.row["moves"].split(), dict[str, Any](self.details)
        try:
            game = game_of(
                row["game"], row["size"], row["rules"], row["sideways"], details.pop("handicap", None)
            )
            shared, start = _shared_plies(moves, known), details.pop("set_up", None)
            replay = Replay(known.history.until(shared) if known else History.of(game, start=start))
            for move in moves[shared:]:
                replay.play(move)
        except Refusal as refusal:
            raise _damaged(row["id"], refusal.code) from None
        if len(self.details.get("players", ())) != game.seats:
            raise _damaged(row["id"], "bad_details")
        return Room(
            id=row["id"],
            history=replay.history(),
            visibility=row["visibility"],
            active_at=row["active_at"],
            turns=row["turns"],
            version=row["version"],
            origin=row["origin"],
            chat=self.chat,
            **details,
        )


def read_details(stored: str) -> Details:
    """Damaged details come back empty, so that their room can still be deleted."""
    try:
        return _DETAILS.validate_json(stored)
    except ValueError:
        return {}


def changing_columns(room: Room) -> dict[str, Any]:
    # Empty values are a room's defaults, and are left out.
    details: Any = {name: value for name, value in zip(_NAMES, _values_of(room), strict=True) if value}
    if room.terms == _DEFAULT_TERMS:
        del details["terms"]
    if room.favoured is not None:
        details["favoured"] = room.favoured
    return {
        "version": room.version,
        "visibility": room.visibility,
        "active_at": room.active_at,
        "turns": room.turns,
        "computer_to_move": room.computer_to_move,
        "flag_at": room.flag_at,
        "status": room.status,
        "moves": " ".join(room.history.moves),
        "details": _DETAILS.dump_json(details).decode(),
    }


def all_columns(room: Room) -> dict[str, Any]:
    setup = room.game.setup
    return {
        "id": room.id,
        "origin": room.origin,
        "attended_at": room.active_at,
        "game": setup.game,
        "size": setup.size,
        "rules": setup.rules,
        "sideways": setup.sideways,
        **changing_columns(room),
    }


def _shared_plies(moves: list[str], known: Room | None) -> int:
    return fork_of(moves, known.history.moves) if known else 0


def _damaged(room_id: str, why: str) -> Damaged:
    warn_now_and_then(log, f"room {room_id} can't be read ({why}); `pylos delete` removes it")
    return Damaged("damaged_room", Text("This room's record is damaged, so it can't be opened."))
