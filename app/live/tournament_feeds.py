"""The tournaments that sockets are watching, and the boards that a projector or a host follows."""

from typing import NamedTuple

from app.live.feeds import Feeds, Watcher
from app.live.tasks import Tasks
from app.live.tournaments import Tournaments
from app.rooms.room import Room
from app.store.events import TournamentChanged
from app.store.store import Store
from app.tournaments.tournament import Tournament

ROWS_AT_ONCE = 400


class TournamentFeeds(Feeds[Tournament]):
    poll_every, rest = 3.0, 0.1

    def __init__(self, store: Store, tasks: Tasks, tournaments: Tournaments) -> None:
        super().__init__(tasks)
        self._tournaments = tournaments
        store.events.on(TournamentChanged, lambda event: self.invalidate(event.id))

    async def read(self, key: str) -> Tournament:
        return await self._tournaments.get(key)

    def pace(self, value: Tournament) -> int:
        """Standings updates are limited to about 4,000 rows a second."""
        return 1 + ROWS_AT_ONCE // max(1, len(value.entrants))

    def is_urgent(self, watcher: Watcher, before: Tournament, after: Tournament) -> bool:
        """The host hears at once, and so does a player whom it concerns. New rooms come by the inbox."""
        number = after.number_of(watcher.holder)
        if after.is_hosted_by(watcher.holder) or number != before.number_of(watcher.holder):
            return True
        if number is None:
            return False
        at = after.playing.get(number)
        is_on_wood = at is not None and at != before.playing.get(number) and not after.matches[at].room
        return is_on_wood or before.entrants[number] != after.entrants[number]


class Boards(NamedTuple):
    tournament: Tournament
    shown: list[int]
    """The matches of this round, or in an arena those that are on."""
    rooms: dict[str, Room]
    now: float


class BoardFeeds(Feeds[Boards]):
    poll_every = 0.4

    def __init__(self, store: Store, tasks: Tasks, tournaments: Tournaments) -> None:
        super().__init__(tasks)
        self._store, self._tournaments = store, tournaments

    async def read(self, key: str) -> Boards:
        tournament = await self._tournaments.get(key)
        has_rounds = tournament.format.has_rounds and not tournament.is_over
        shown = list(tournament.matches_of(tournament.round)) if has_rounds else tournament.running
        return Boards(tournament, shown, await self._tournaments.rooms(tournament, shown), self._store.now())
