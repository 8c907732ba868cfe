"""The queue behind "Play now", and the game that it makes for two people."""

import random
from dataclasses import replace

from app import access
from app.fairness import current_client
from app.people.person import Person
from app.refusals import Forbidden
from app.rooms import seats
from app.rooms.clock import new_clock
from app.rooms.room import Room
from app.rooms.terms import Terms
from app.rooms.tokens import new_room_id
from app.store import pairing
from app.store.store import Store
from pylos.rules.family import game_of
from pylos.rules.history import History
from pylos.text import Text

CLOCK = new_clock((300, 300), 3)
TERMS = Terms(rated=True, first_move=30, strangers=True)


class PairingQueue:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def seek(self, person: Person, join: bool = True, busy: bool | None = False) -> pairing.Search:
        access.check_not_banned(person)
        if person.bot:
            raise Forbidden(
                "no_bots", Text("Bots are not paired. They can be challenged, and join open rooms.")
            )
        now, origin = self._store.now(), current_client.get().origin

        def room_for(one: Person, other: Person) -> Room:
            room = seats.new_room(new_room_id(), History.of(game_of()), now, "listed", CLOCK, terms=TERMS)
            for player in random.sample((one, other), 2):
                room = seats.sit(room, now, player.id, player.name, person=player)
            return replace(room, origin=origin)

        return await self._store.write(pairing.seek, person, now, room_for, join, busy)

    async def is_searching_meanwhile(self, person: str) -> bool:
        return await self._store.read(pairing.is_searching_meanwhile, person, self._store.now())

    async def leave(self, person: str) -> str | None:
        """Return their game if they were paired first."""
        return await self._store.write(pairing.leave, person)
