"""What "Play now" makes of two people."""

import random
from dataclasses import replace

from app.live.rooms import Rooms, dated
from app.people.person import Person
from app.refusals import Forbidden
from app.rooms import seats
from app.rooms.clock import new_clock
from app.rooms.room import Room, Terms
from app.rooms.tokens import new_room_id
from app.rules.family import game_of
from app.rules.history import History
from app.store import pairing
from app.text import Text

CLOCK = new_clock((300, 300), 3)
FIRST_MOVE = 30


async def seek(rooms: Rooms, person: Person, origin: int | None, join: bool = True) -> tuple[bool, str | None]:
    """Whether they are in the queue, and the game that it gave them."""
    if person.bot:
        raise Forbidden("no_bots", Text("Bots are not paired. They can be challenged, and join open rooms."))

    def room_for(*both: Person) -> Room:
        now, terms = rooms.now(), Terms(rated=True, first_move=FIRST_MOVE)
        room = seats.new_room(new_room_id(), History.of(game_of()), now, clock=CLOCK, terms=terms)
        for player in random.sample(both, 2):
            room = seats.sit(room, now, player.id, player.name, person=player)
        return dated(replace(room, origin=origin))

    return await rooms.store.write(pairing.seek, person, rooms.now(), room_for, join)
