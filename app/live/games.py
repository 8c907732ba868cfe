"""What people do in rooms, where that needs more than the room itself: blocks, presence or solved tables."""

import time
from contextlib import suppress
from dataclasses import replace
from functools import partial

from sqlalchemy import Connection

from app import access
from app.access import Viewer
from app.fairness import current_client
from app.live.inboxes import Inboxes
from app.live.names import Names
from app.live.presence import PresenceTracker
from app.live.rooms import Rooms
from app.live.workers import Workers
from app.refusals import Conflict, Forbidden, NotFound, Unidentified
from app.rooms import challenges, chat, computer, endings, listing, offers, one_device, seats
from app.rooms.changes import Command
from app.rooms.commands import COMMANDS
from app.rooms.room import Room
from app.rooms.spec import RoomSpec
from app.rooms.terms import Invited
from app.settings import Settings
from app.store import blocks, games, people, rivals
from app.store.store import Store
from pylos.computer.levels import PERFECT, Opponent
from pylos.refusals import Malformed
from pylos.rules.game import Game
from pylos.text import Text, quoted


class Games:
    def __init__(
        self,
        store: Store,
        rooms: Rooms,
        inboxes: Inboxes,
        presence: PresenceTracker,
        workers: Workers,
        names: Names,
        settings: Settings,
    ) -> None:
        self._store, self._rooms, self._inboxes = store, rooms, inboxes
        self._presence, self._workers, self._settings = presence, workers, settings
        self._names = names

    async def open(self, spec: RoomSpec, viewer: Viewer, token_hash: str | None = None) -> Room:
        """A program's seats are held by a new token as well as by its person."""
        person, holder = viewer.person, token_hash or viewer.holder
        assert holder
        for name in (spec.name, *spec.names):
            access.check_name(viewer, name)
        invited = None if spec.opponent is None else await self._invite(spec, viewer, spec.opponent)
        room = spec.build(self._store.now(), holder, person, invited)
        access.check_may_open(viewer, room)
        await self._check_level(room.game, spec.computer)
        if person and invited:
            room = challenges.as_they_met(room, await self._last_game(person.id, invited.person))
        if person and spec.computer and (last := await self._last_game(person.id)):
            room = computer.continuing(room, last, person.id)
        return await self._rooms.add(replace(room, origin=current_client.get().origin))

    async def challenge(self, spec: RoomSpec, viewer: Viewer) -> Room:
        """A second press, or one that crosses the opponent's own challenge, leads to the one that waits."""
        me = viewer.holder
        assert me
        own = (await self._inboxes.read(me)).rooms.values()
        waiting = challenges.between(own, spec.opponent or "") if spec.opponent != me else []
        same = next((room for room in waiting if spec.is_met_by(room, me)), None)
        return same or await self.open(spec, viewer)

    async def sit(self, room_id: str, viewer: Viewer, token_hash: str, name: str, seat: int | None) -> Room:
        access.check_name(viewer, name)
        sit = partial(seats.sit, holder=token_hash, name=name, seat=seat, person=viewer.person)
        return await self._take_a_seat(room_id, viewer, sit)

    async def sit_on_a_page(self, room_id: str, viewer: Viewer, seat: int | None, saw_unlisted: bool) -> Room:
        """A room that was listed only after their page was drawn is unlisted again."""
        person = viewer.person
        assert person

        def sit(room: Room, now: float) -> Room:
            after = seats.sit(room, now, person.id, person.name, seat, person)
            after = listing.unlisted(after) if saw_unlisted and after is not room else after
            return one_device.share_if_filled(room, after, person.id)

        return await self._take_a_seat(room_id, viewer, sit)

    async def _take_a_seat(self, room_id: str, viewer: Viewer, sit: Command) -> Room:
        def command(room: Room, now: float) -> Room:
            access.check_may_sit(viewer, room)
            return listing.unlisted(sit(room, now)) if viewer.is_banned else sit(room, now)

        return await self._rooms.change(room_id, command)

    async def seat_computer(
        self, room_id: str, holder: str | None, opponent: Opponent, seat: int | None = None
    ) -> Room:
        await self._check_level((await self._rooms.get(room_id)).game, opponent)
        return await self._rooms.change(
            room_id, partial(computer.seat_computer, holder=holder, opponent=opponent, seat=seat)
        )

    async def run(self, room_id: str, viewer: Viewer, name: str) -> Room:
        """Carry out a claim, or one of the commands in `COMMANDS`."""
        holder = viewer.holder
        if name in ("claim-win", "claim-draw"):
            return await self._rooms.change(
                room_id, partial(self._claim, holder=holder, draw=name == "claim-draw")
            )
        if name not in COMMANDS:
            raise unknown_command(name)
        if name == "list":
            access.check_not_banned(viewer)
        if name in ("offer-rematch", "offer-handicap", "accept-rematch"):
            room = await self._rooms.get(room_id)
            for person in room.people if room.seats_of(holder) else ():
                access.check_may_play_again(
                    viewer if person == holder else await self.viewer_for(person), room
                )
        return await self._rooms.change(room_id, lambda room, now: COMMANDS[name].policy(room, now, holder))

    async def say(self, room_id: str, viewer: Viewer, text: str, name: str) -> Room:
        person = viewer.person
        assert person
        access.check_name(viewer, name)

        def command(room: Room, now: float) -> Room:
            access.check_may_write(viewer, room)
            return chat.say(room, viewer.holder, person.id, text, name, time.time())

        return await self._rooms.change(room_id, command)

    async def viewer_for(self, person_id: str) -> Viewer:
        """For somebody who is not asking just now, or who asks with a seat's token."""

        def read(connection: Connection) -> Viewer:
            person = people.fetch_many(connection, [person_id]).get(person_id)
            return Viewer(self._names.words, person_id, person, blocks.of(connection, person_id))

        return await self._store.read(read)

    async def dismiss(self, room_id: str, person: str) -> None:
        """Take a room out of an inbox. A challenge or a rematch is declined, and a result counts as seen."""
        with suppress(Conflict, NotFound):
            await self._rooms.change(room_id, partial(offers.dismiss, holder=person))
            await self._inboxes.mark_seen(person, room_id)

    def may_claim(self, room: Room, held: tuple[int, ...]) -> bool:
        if not (room.clock and held) or room.turn in held:
            return False
        last_seen = self._presence.last_seen(room.id, room.turn)
        return endings.may_claim(room, self._store.now(), held, last_seen, self._settings.claim_after_seconds)

    def _claim(self, room: Room, now: float, holder: str | None, draw: bool) -> Room:
        last_seen = self._presence.last_seen(room.id, room.turn)
        return endings.claim(room, now, holder, draw, last_seen, self._settings.claim_after_seconds)

    async def _last_game(self, person: str, opponent: str | None = None) -> Room | None:
        wanted = games.GameFilter(person, person, None if opponent else "finished", opponent)
        versions, _ = await self._store.read(games.read, wanted, 1)
        return next(iter(await self._rooms.get_many(versions)), None)

    async def _invite(self, spec: RoomSpec, viewer: Viewer, opponent_id: str) -> Invited:
        access.check_not_banned(viewer)
        if len(spec.seats) != 1:
            raise Malformed("bad_challenge", Text("Whoever makes a challenge takes one seat in it."))
        if not (challenger := viewer.person):
            raise Unidentified("no_person", Text("A challenge needs a person's token."))
        opponent = await self._store.read(people.fetch, opponent_id)
        relation = await self._store.read(rivals.relation, challenger.id, opponent.id)
        if opponent.id != challenger.id and not access.accepts_challenges(opponent, relation):
            raise Forbidden(
                "no_challenges", Text("You can't challenge this person. Send them a room's link.")
            )
        own = (await self._inboxes.read(challenger.id)).games if self._settings.rate_limits else []
        return challenges.invite(challenger, opponent, own)

    async def _check_level(self, game: Game, opponent: Opponent | None) -> None:
        if opponent == Opponent(PERFECT) and not await self._workers.is_solved(game.setup):
            raise Malformed(
                "not_solved",
                Text("Perfect needs `pylos solve` for that size and rule set. Choose a level from 1 to 5."),
            )


def unknown_command(name: str) -> Malformed:
    return Malformed("unknown_command", Text("There is no command %(command)s.", command=quoted(name)))
