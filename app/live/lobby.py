"""The rooms that the home page lists."""

from app.live.hall import Hall
from app.rooms.room import Room
from app.store import queries

SHOWN = 12
OWN_SHOWN = 30


class Lobby:
    def __init__(self, hall: Hall) -> None:
        self._hall = hall

    async def own(self, holder: str | None) -> list[Room]:
        if holder is None:
            return []
        return await self._hall.rooms(await self._hall.store.run(queries.unfinished_of, holder, OWN_SHOWN))

    async def live(self) -> list[Room]:
        return await self._hall.rooms(await self._hall.store.run(queries.latest, "playing", "listed", SHOWN))
