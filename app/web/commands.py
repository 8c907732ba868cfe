"""What pages and JSON routes do alike, beyond applying one policy to one room."""

import asyncio

from starlette.requests import HTTPConnection

from app.computer.levels import LEVELS, PERFECT
from app.live.hall import Command
from app.records.read import read_record
from app.records.record import MAX_BYTES, replay_room
from app.records.spelling import decode
from app.refusals import Forbidden, Malformed, TooLarge
from app.rooms import computer, endings, passes
from app.rooms.room import Room
from app.rooms.tokens import holder_of, new_room_id, new_secret
from app.rules.game import Game
from app.text import Text
from app.web.site import Site, site_of


def may_claim(site: Site, room: Room, seats: tuple[int, ...]) -> bool:
    last_seen = site.attendance.last_seen(room.id, room.turn)
    return endings.may_claim(room, site.hall.now(), seats, last_seen, site.settings.claim_after_seconds)


def claim(site: Site, holder: str | None, draw: bool) -> Command:
    def command(room: Room, now: float) -> Room:
        last_seen = site.attendance.last_seen(room.id, room.turn)
        return endings.claim(room, now, holder, draw, last_seen, site.settings.claim_after_seconds)

    return command


async def issue_pass(connection: HTTPConnection, room_id: str, holder: str | None) -> str:
    """The code of a new pass."""
    code = new_secret()
    await site_of(connection).hall.change(
        room_id, lambda room, now: passes.issue(room, now, holder, holder_of(code))
    )
    return code


def pass_path(room_id: str, code: str) -> str:
    return f"/private-seat/{room_id}/{code}"


async def import_record(site: Site, data: bytes) -> Room:
    check_imports_are_on(site)
    if len(data) > MAX_BYTES:
        raise TooLarge("too_large", Text("A record can have at most %(n)s KiB.", n=MAX_BYTES // 1024))
    record = await asyncio.to_thread(lambda: read_record(decode(data)))
    return await site.hall.open(replay_room(new_room_id(), record, site.hall.now()))


def check_imports_are_on(site: Site) -> None:
    if not site.settings.imports:
        raise Forbidden("turned_off", Text("Importing records is turned off on this server."))


def check_chat_is_on(site: Site) -> None:
    if not site.settings.chat:
        raise Forbidden("turned_off", Text("Chat is turned off on this server."))


async def levels_for(site: Site, game: Game) -> list[int]:
    return [*LEVELS, PERFECT] if await site.workers.is_solved(game.setup) else list(LEVELS)


async def check_level(site: Site, game: Game, level: int) -> None:
    if level == PERFECT and not await site.workers.is_solved(game.setup):
        raise Malformed(
            "not_solved",
            Text("Perfect needs `pylos solve` for that size and rule set. Choose a level from 1 to 5."),
        )


async def against_computer(site: Site, room: Room, holder: str, level: int) -> Room:
    """A new room, with the computer in every seat that is left."""
    await check_level(site, room.game, level)
    return computer.fill_seats(room, site.hall.now(), holder, level)
