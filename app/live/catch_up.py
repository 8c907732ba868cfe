"""Learning of changes that were made elsewhere: by another process, or by `pylos delete`."""

from contextlib import suppress

from app.live.background.chores import Chores
from app.live.channels import Channels
from app.live.hall import Hall
from app.live.lobby import Lobby
from app.refusals import NotFound
from app.store import queries

COMPARE_EVERY = 3.0


class CatchUp:
    def __init__(self, hall: Hall, channels: Channels, lobby: Lobby, chores: Chores) -> None:
        self._hall, self._channels, self._lobby, self._chores = hall, channels, lobby, chores
        self._reading: set[str] = set()

    def changed(self, room_id: str, version: int, somebody_joined: bool) -> None:
        self._hall.expect(room_id, version)
        self._lobby.notice_id(room_id)
        wanted = room_id in self._channels or (somebody_joined and self._lobby.is_watched)
        if wanted and room_id not in self._reading:
            self._reading.add(room_id)
            self._chores.start(self._read(room_id))

    def deleted(self, room_id: str) -> None:
        self._channels.close(room_id)
        self._lobby.notice_id(room_id)

    async def compare(self) -> None:
        """Holds every watched room against the database, so that no lost notice matters for long."""
        watched = self._channels.versions()
        stored = await self._hall.store.read(queries.versions, list(watched)) if watched else {}
        for room_id, version in watched.items():
            if room_id not in stored:
                self.deleted(room_id)
            elif stored[room_id] > version:
                self.changed(room_id, stored[room_id], somebody_joined=False)
        self._lobby.notice_id("")

    async def after_a_gap(self) -> None:
        self._lobby.notice_everything()
        await self.compare()

    async def _read(self, room_id: str) -> None:
        try:
            with suppress(NotFound):
                # Reading publishes a room that is news to the hall; this also covers one that is not.
                self._channels.publish(await self._hall.room(room_id))
        finally:
            self._reading.discard(room_id)
