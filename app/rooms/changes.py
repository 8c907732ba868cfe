"""Turning a command into the changes that are to be stored. Every change to a room is made by `apply`."""

import time
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from app.dates import day_of
from app.rooms.endings import flag
from app.rooms.rematch import rematch_of
from app.rooms.room import Room

Command = Callable[[Room, float], Room]
"""It takes a room and the time, and returns the changed room, or the same object if nothing changes."""


class Change(NamedTuple):
    before: Room | None
    after: Room

    @property
    def begins(self) -> bool:
        return self.after.status == "playing" and (not self.before or self.before.status == "waiting")

    @property
    def ends(self) -> bool:
        return bool(self.before and self.after.result and not self.before.result)

    @property
    def affects_people(self) -> bool:
        """False for a move or a chat message in a game that goes on, which touches no person's rows."""
        before, after = self
        if not before or after.result:
            return True
        return before.players is not after.players or before.visibility != after.visibility


def unchanged(room: Room, now: float) -> Room:
    """The command that does nothing, so that applying it only lets a due flag fall."""
    return room


def create(room: Room) -> Change:
    now = int(time.time())
    return Change(None, room if room.date else replace(room, date=day_of(now), made_at=now))


def apply(room: Room, command: Command, now: float) -> list[Change]:
    """A flag that is due falls before the command runs. An agreed rematch adds its new room."""
    after = command(flag(room, now), now)
    if after is room:
        return []
    after = replace(after, version=room.version + 1)
    if after.rematch_id and not room.rematch_id:
        rematch = rematch_of(after, now)
        return [Change(room, replace(after, rematch_is_listed=rematch.is_listed)), create(rematch)]
    return [Change(room, after)]
