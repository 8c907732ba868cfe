"""What each `pylos` command does, and how it tells the host of a failure."""

import asyncio
import signal
import sqlite3
import sys
import threading
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple, TypeVar

from pydantic import ValidationError
from sqlalchemy import Engine
from sqlalchemy.exc import DBAPIError

from app.hosting.serve import CannotServe, serve
from app.live.followups import Followups
from app.live.inboxes import Inboxes
from app.live.moderation import Moderation
from app.live.people import People
from app.live.rooms import Rooms, no_such_room
from app.live.tasks import Tasks
from app.live.tournaments import Tournaments
from app.people.codes import id_in
from app.refusals import NotFound, Unavailable
from app.rooms.tokens import is_room_id
from app.settings import Settings
from app.store import admin, people
from app.store.backup import Backups, back_up, restore
from app.store.database import UnusableDatabase, connect, exclusive_use, file_of, is_shared, name_of
from app.store.opening import backups_of, check_is_current, explained
from app.store.series import games_of
from app.store.store import DatabaseDamaged, Store
from pylos.computer.tables import SolvedTables
from pylos.rules.pylos import Pylos

T = TypeVar("T")


def _solve(settings: Settings, size: int, rules: str) -> None:
    from pylos.computer.solver.solve import CannotSolve, solve  # Numba is slow to import.

    stopping, game = threading.Event(), Pylos(size, rules, sideways=False)

    def stop_soon(number: int, _frame: object) -> None:
        stopping.set()
        signal.signal(number, signal.SIG_DFL)
        print("Saving a checkpoint after this ply. Interrupt again to stop at once.", file=sys.stderr)

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, stop_soon)
    try:
        if not solve(game, settings.tables_dir, partial(print, flush=True), stopping.is_set):
            sys.exit("pylos: stopped. Run the same command to resume.")
    except (CannotSolve, MemoryError) as error:
        sys.exit(f"pylos: {error}")
    table = SolvedTables(settings.tables_dir).table(game.setup)
    if not table:
        sys.exit("pylos: the table can't be read back.")
    outcome, plies = table.value(game.start)
    verb = "wins" if outcome == "win" else "loses"
    print("The game is a draw." if plies is None else f"The first player {verb} in {plies} plies.")


def _back_up(settings: Settings, file: Path) -> None:
    back_up(_file_in(connect(settings.database_url, create=False), "pg_dump"), file)
    print(f"Backed up to {file.resolve()}")


def _file_in(engine: Engine, instead: str) -> Path:
    if is_shared(engine):
        raise UnusableDatabase(f"this command copies SQLite databases. For PostgreSQL, use {instead}.")
    return file_of(engine)


def _restore(settings: Settings, file: Path) -> None:
    database = _file_in(engine := connect(settings.database_url), "psql")
    backups = Backups(database, settings.backup_dir, settings.backup_days)
    if not (found := next((each for each in (file, backups.folder / file) if each.is_file()), None)):
        last = backups.last()
        sys.exit(f"pylos: there is no file {file.resolve()}.{f' The last backup is {last}.' if last else ''}")
    if database.exists() and found.samefile(database):
        sys.exit(f"pylos: {database} is the database itself. Name a backup.")
    with exclusive_use(engine, "Stop it first."):
        kept = restore(found.resolve(), database)
    print(f"Restored {database} from {found.resolve()}")
    if kept:
        print(f"What was there is now {kept}. Delete it once all is well.")
    else:
        print("There was no database there. If the site runs from another folder, restore it in that one.")


class _Services(NamedTuple):
    store: Store
    rooms: Rooms
    followups: Followups


def _with_store(settings: Settings, work: Callable[[_Services], Awaitable[T]], missing: str) -> T:
    async def run() -> T:
        store = Store(engine)
        followups = Followups(store, rooms := Rooms(store))
        try:
            result = await work(_Services(store, rooms, followups))
            await followups.wipe(may_take_long=False)
            return result
        finally:
            await store.close()

    engine = connect(settings.database_url, create=False)
    with explained(backups_of(engine, settings)):
        check_is_current(engine)
    try:
        return asyncio.run(run())
    except NotFound:
        sys.exit(f"pylos: there is no {missing}")
    except DatabaseDamaged:
        backups = backups_of(engine, settings)
        sys.exit(f"pylos: {name_of(engine)} is damaged. {backups and backups.way_back()}")
    except Unavailable:
        sys.exit("pylos: the database is busy. Try again; a running server finishes what was begun.")


def _forget(settings: Settings, person: str) -> None:
    person_id = id_in(person)

    async def forget(services: _Services) -> None:
        store, rooms, followups = services
        found = await store.read(people.fetch_merged_too, person_id)
        await People(store, rooms, Inboxes(store, Tasks(), rooms), followups).forget(found.id)

    _with_store(settings, forget, f"person {person_id!a}")
    print("Forgot person", person_id)


def _moderate(settings: Settings, work: Callable[[Moderation], Awaitable[T]], missing: str = "") -> T:
    return _with_store(
        settings, lambda services: work(Moderation(services.store, services.followups)), missing
    )


def _admin(settings: Settings, end_sessions: bool) -> None:
    if end_sessions:
        _moderate(settings, Moderation.end_sessions)
        print("Ended every session and link of the host's page.")
        return

    async def make_link(services: _Services) -> tuple[str, admin.LastServer]:
        secret = await Moderation(services.store, services.followups).make_link()
        return f"/admin/enter/{secret}", await services.store.read(admin.last_server)

    path, server = _with_store(settings, make_link, "")
    print(f"{settings.public_url or server.address or 'http://127.0.0.1:8000'}{path}")
    tell = partial(print, file=sys.stderr)
    if server.is_running and server.shared_address not in (None, server.address) and not settings.public_url:
        tell(f"Or, from another device: {server.shared_address}{path}")
    tell("This link works once, within 10 minutes. Keep it to yourself.")
    if not server.is_running:
        tell("No server is running on this database. Start it, and then open the link.")


def _ban(settings: Settings, person: str) -> None:
    _moderate(settings, partial(Moderation.ban, person_id=id_in(person)), f"person {id_in(person)!a}")
    print("Banned person", id_in(person))


def _unban(settings: Settings, person: str) -> None:
    _moderate(settings, partial(Moderation.unban, person_id=id_in(person)), f"person {id_in(person)!a}")
    print("Lifted the ban on person", id_in(person))


def _delete(settings: Settings, room: str, series: bool, tournament: bool) -> None:
    own = id_in(room)
    if tournament:
        _with_store(
            settings,
            lambda services: Tournaments(*services, with_arrival=lambda room: room).delete(own),
            f"tournament {own!a}",
        )
        print("Deleted tournament", own)
        return

    async def delete(services: _Services) -> list[str]:
        store = services.store
        if not (games := await store.read(games_of, own) if is_room_id(own) else []):
            raise no_such_room()
        if series:
            await Moderation(store, services.followups).delete_series(own)
        else:
            await services.rooms.delete(own)
        return games

    games = _with_store(settings, delete, f"room {own!a}")
    print("Deleted room", ", ".join(games) if series else own)
    if kept := [] if series else [game for game in games if game != own]:
        print(f"Its rematches have the same names and chat, and --series deletes them too: {', '.join(kept)}")


_COMMANDS: dict[str, Callable[..., None]] = {
    "serve": serve,
    "solve": _solve,
    "backup": _back_up,
    "restore": _restore,
    "delete": _delete,
    "forget": _forget,
    "admin": _admin,
    "ban": _ban,
    "unban": _unban,
}


def run(command: str, options: dict[str, object]) -> None:
    try:
        _COMMANDS[command](Settings(), **options)
    except ValidationError as invalid:
        error = invalid.errors()[0]
        sys.exit(f"pylos: PYLOS_{str(error['loc'][0]).upper()}: {error['msg'].removeprefix('Value error, ')}")
    except (DBAPIError, sqlite3.Error) as error:
        sys.exit(f"pylos: the database can't be used: {getattr(error, 'orig', error)}")
    except (UnusableDatabase, CannotServe, OSError) as error:
        sys.exit(f"pylos: {error}")
