"""What people do in rooms, where that needs more than the room itself: blocks, presence or solved tables."""

import time
from collections.abc import Set
from contextlib import suppress
from dataclasses import replace
from functools import partial

from app.computer.levels import PERFECT
from app.fairness import current_client
from app.live.inboxes import Inboxes
from app.live.presence import PresenceTracker
from app.live.rooms import Rooms
from app.live.workers import Workers
from app.people.codes import is_person_id
from app.people.person import Person
from app.refusals import Conflict, Malformed, NotFound, Unidentified
from app.rooms import bans, challenges, chat, computer, endings, listing, offers, one_device, seats
from app.rooms.changes import Command
from app.rooms.commands import COMMANDS
from app.rooms.room import Room
from app.rooms.spec import RoomSpec
from app.rooms.terms import Invited
from app.rules.game import Game
from app.settings import Settings
from app.store import games, people, rivals
from app.store.store import Store
from app.text import Text, quoted


class Games:
    def __init__(
        self,
        store: Store,
        rooms: Rooms,
        inboxes: Inboxes,
        presence: PresenceTracker,
        workers: Workers,
        settings: Settings,
    ) -> None:
        self._store, self._rooms, self._inboxes = store, rooms, inboxes
        self._presence, self._workers, self._settings = presence, workers, settings

    async def open(self, spec: RoomSpec, holder: str, person: Person | None) -> Room:
        if spec.opponent is not None:
            bans.check(person)
        invited = None if spec.opponent is None else await self._invite(spec, person, spec.opponent)
        room = spec.build(self._store.now(), holder, person, invited)
        if bans.is_closed_to_them(room):
            bans.check(person)
        await self._check_level(room.game, spec.computer)
        if person and invited and (last := await self._last_game(person.id, invited.person)):
            room = challenges.as_they_met(room, last)
        if person and spec.computer and (last := await self._last_game(person.id)):
            room = computer.continuing(room, last, person.id)
        return await self._rooms.add(replace(room, origin=current_client.get().origin))

    async def challenge(self, spec: RoomSpec, person: Person) -> Room:
        """A second press, or one that crosses the opponent's own challenge, leads to the one that waits."""
        own = (await self._inboxes.read(person.id)).rooms.values()
        waiting = challenges.between(own, spec.opponent or "") if spec.opponent != person.id else []
        same = next((room for room in waiting if spec.is_met_by(room, person.id)), None)
        return same or await self.open(spec, person.id, person)

    async def sit(
        self, room_id: str, holder: str, name: str, seat: int | None, person: Person | None
    ) -> Room:
        return await self._take_a_seat(
            room_id, person, partial(seats.sit, holder=holder, name=name, seat=seat, person=person)
        )

    async def sit_on_a_page(self, room_id: str, seat: int | None, person: Person) -> Room:
        def sit(room: Room, now: float) -> Room:
            after = seats.sit(room, now, person.id, person.name, seat, person)
            return one_device.share_if_filled(room, after, person.id)

        return await self._take_a_seat(room_id, person, sit)

    async def _take_a_seat(self, room_id: str, person: Person | None, sit: Command) -> Room:
        if person:
            room = await self._rooms.get(room_id)
            challenges.check_may_sit(room, await self._blockers(person.id, room))
            bans.check_may_sit(room, person)
        if person and person.is_banned:
            return await self._rooms.change(room_id, lambda room, now: listing.unlisted(sit(room, now)))
        return await self._rooms.change(room_id, sit)

    async def seat_computer(
        self, room_id: str, holder: str | None, level: int, seat: int | None = None, unlist: bool = False
    ) -> Room:
        """With `unlist`, a game against only the computer leaves the home page."""

        def command(room: Room, now: float) -> Room:
            room = computer.seat_computer(room, now, holder, level, seat)
            is_alone = computer.is_the_only_opponent(room, room.seats_of(holder))
            return listing.unlisted(room) if unlist and is_alone else room

        await self._check_level((await self._rooms.get(room_id)).game, level)
        return await self._rooms.change(room_id, command)

    async def run(self, room_id: str, holder: str | None, name: str) -> Room:
        """Carry out a claim, or one of the commands in `COMMANDS`."""
        if name in ("claim-win", "claim-draw"):
            return await self._rooms.change(
                room_id, partial(self._claim, holder=holder, draw=name == "claim-draw")
            )
        if name not in COMMANDS:
            raise unknown_command(name)
        if name in ("offer-rematch", "offer-handicap", "accept-rematch"):
            room = await self._rooms.get(room_id)
            # A rematch needs every player, so a block stops it from either side.
            for person in room.people if room.seats_of(holder) else ():
                await self._check_may_address(room, person)
            if bans.is_closed_to_them(room) and await self._has_a_banned_player(room):
                raise challenges.not_welcome()
        return await self._rooms.change(room_id, lambda room, now: COMMANDS[name].policy(room, now, holder))

    async def say(self, room: Room, holder: str | None, text: str, name: str) -> Room:
        if (speaker := _person_behind(room, holder)) and is_person_id(speaker):
            bans.check((await self._store.read(people.fetch_many, [speaker])).get(speaker))
        await self._check_may_address(room, holder)
        return await self._rooms.change(
            room.id, lambda room, _: chat.say(room, holder, text, name, time.time())
        )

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

    async def _has_a_banned_player(self, room: Room) -> bool:
        players = await self._store.read(people.fetch_many, room.people)
        return any(person.is_banned for person in players.values())

    async def _last_game(self, person: str, opponent: str | None = None) -> Room | None:
        wanted = games.GameFilter(person, person, None if opponent else "finished", opponent)
        versions, _ = await self._store.read(games.read, wanted, 1)
        return next(iter(await self._rooms.get_many(versions)), None)

    async def _invite(self, spec: RoomSpec, challenger: Person | None, opponent_id: str) -> Invited:
        if len(spec.seats) != 1:
            raise Malformed("bad_challenge", Text("Whoever makes a challenge takes one seat in it."))
        if not challenger:
            raise Unidentified("no_person", Text("A challenge needs a person's token."))
        opponent = await self._store.read(people.fetch, opponent_id)
        relation = await self._store.read(rivals.relation, challenger.id, opponent.id)
        own = (await self._inboxes.read(challenger.id)).games if self._settings.rate_limits else []
        return challenges.invite(challenger, opponent, relation, own)

    async def _check_may_address(self, room: Room, holder: str | None) -> None:
        challenges.check_may_address(room, await self._blockers(_person_behind(room, holder), room))

    async def _blockers(self, person: str | None, room: Room) -> Set[str]:
        others = [other for other in (*room.people, room.host_person) if other and other != person]
        return await self._store.read(rivals.blockers, person, others) if person and others else set()

    async def _check_level(self, game: Game, level: int | None) -> None:
        if level == PERFECT and not await self._workers.is_solved(game.setup):
            raise Malformed(
                "not_solved",
                Text("Perfect needs `pylos solve` for that size and rule set. Choose a level from 1 to 5."),
            )


def _person_behind(room: Room, holder: str | None) -> str | None:
    """A seat's token speaks for the person in that seat."""
    own = [player.person for seat in room.seats_of(holder) if (player := room.players[seat])]
    return own[0] if own else holder


def unknown_command(name: str) -> Malformed:
    return Malformed("unknown_command", Text("There is no command %(command)s.", command=quoted(name)))
