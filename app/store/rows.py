"""A room as a row, and back. What is written here must stay readable in every later release."""

import logging
from collections.abc import Mapping
from operator import attrgetter
from typing import Any, NamedTuple

from pydantic import TypeAdapter
from sqlalchemy import RowMapping
from typing_extensions import TypedDict

from app.logs import warn_now_and_then
from app.refusals import Damaged, Refusal
from app.rooms.clock import Clock
from app.rooms.room import Asked, Line, Offer, Pass, Player, Room, Terms
from app.rules.family import game_of
from app.rules.game import Outcome
from app.rules.history import History, Replay
from app.text import Text

log = logging.getLogger("pylos.store")


class Write(NamedTuple):
    before: Room | None
    after: Room

    @property
    def is_eventful(self) -> bool:
        """More than a move or a line in a game that goes on."""
        return not self.before or self.before.players is not self.after.players or bool(self.after.result)

    @property
    def ends(self) -> bool:
        return bool(self.before and self.after.result and not self.before.result)


class Details(TypedDict, total=False):
    """The fields of a room that no query looks into, stored together as JSON."""

    players: tuple[Player | None, ...]
    date: str
    host: str | None
    host_person: str | None
    terms: Terms
    given: int
    undos: int
    aided: bool
    rivalry: tuple[float, ...] | None
    ending: Outcome | None
    clock: Clock | None
    paused_at: float | None
    dark_came: bool
    offer: Offer | None
    asked: tuple[Asked, ...]
    passes: tuple[Pass, ...]
    said: int
    prequel: str | None
    sequel: str | None


_DETAILS, _NAMES, _PLAIN = TypeAdapter(Details), tuple(Details.__annotations__), Terms()
_values_of = attrgetter(*_NAMES)


def details_of(room: Room) -> str:
    """Without the empty ones, which are a room's defaults."""
    details: Any = {name: value for name, value in zip(_NAMES, _values_of(room), strict=True) if value}
    if room.terms == _PLAIN:
        del details["terms"]
    return _DETAILS.dump_json(details).decode()


def changing_columns(room: Room) -> dict[str, Any]:
    return {
        "version": room.version,
        "active_at": room.active_at,
        "turns": room.turns,
        "computer_to_move": room.computer_to_move,
        "flag_at": room.flag_at,
        "status": room.status,
        "moves": " ".join(room.history.moves),
        "details": details_of(room),
    }


def all_columns(room: Room) -> dict[str, Any]:
    return {
        "id": room.id,
        "visibility": room.visibility,
        "origin": room.origin,
        "attended_at": room.active_at,
        **room.game.setup._asdict(),
        **changing_columns(room),
    }


def plies_to_replay(row: RowMapping, known: Room | None) -> int:
    moves = row["moves"].split()
    return len(moves) - _shared_plies(moves, known)


def room_from(row: Mapping[Any, Any], chat: tuple[Line, ...], known: Room | None = None) -> Room:
    """The moves that it shares with an earlier version, `known`, are not replayed."""
    try:
        game, moves = game_of(row["game"], row["size"], row["rules"], row["sideways"]), row["moves"].split()
        shared = _shared_plies(moves, known)
        replay = Replay(known.history.until(shared) if known else History.of(game))
        for move in moves[shared:]:
            replay.play(move)
        details = _DETAILS.validate_json(row["details"])
        if len(details.get("players", ())) != game.seats:
            raise ValueError("its players don't fit its seats")
    except (Refusal, ValueError) as error:
        why = error.code if isinstance(error, Refusal) else type(error).__name__
        warn_now_and_then(log, f"room {row['id']} can't be read ({why}); `pylos delete` removes it")
        raise Damaged("damaged_room", Text("This room's record is damaged, so it can't be opened.")) from None
    return Room(
        id=row["id"],
        history=replay.history(),
        visibility=row["visibility"],
        active_at=row["active_at"],
        turns=row["turns"],
        version=row["version"],
        origin=row["origin"],
        # A line may have been said between the two reads.
        chat=tuple(line for line in chat if line.number <= details.get("said", 0)),
        **details,
    )


def without_moves(row: RowMapping) -> Room | None:
    """For changing its details, which needs no replay. `None` if it is damaged."""
    try:
        return room_from({**row, "moves": ""}, ())
    except Damaged:
        return None


def _shared_plies(moves: list[str], known: Room | None) -> int:
    ours = known.history.moves if known else ()
    differing = (ply for ply, (one, other) in enumerate(zip(moves, ours, strict=False)) if one != other)
    return next(differing, min(len(moves), len(ours)))
