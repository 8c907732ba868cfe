"""The `pylos` command."""

import argparse
import sqlite3
import sys
from pathlib import Path

from pydantic import ValidationError
from sqlalchemy.exc import DBAPIError

from app.rooms.tokens import is_room_id
from app.serve import CannotServe, serve
from app.settings import Settings
from app.store.backup import back_up
from app.store.database import UnusableDatabase, connect
from app.store.migrate import migrate
from app.store.removals import delete_room


def _port(text: str) -> int:
    if not (text.isascii() and text.isdigit() and int(text) < 65536):
        raise argparse.ArgumentTypeError(f"{text!r} is not a port from 0 to 65535")
    return int(text)


def _back_up(settings: Settings, given: argparse.Namespace) -> None:
    back_up(connect(settings.database_url, create=False), given.file)
    print(f"Backed up to {given.file}")


def _delete(settings: Settings, given: argparse.Namespace) -> None:
    room_id = given.room.partition("?")[0].strip("/ ").rpartition("/")[2]
    engine = connect(settings.database_url, create=False)
    migrate(engine)
    with engine.begin() as connection:
        if not (is_room_id(room_id) and delete_room(connection, room_id)):
            sys.exit(f"pylos: there is no room {room_id!a}")
    print(f"Deleted room {room_id}")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="pylos", description="Play Pylos in the browser. Settings are PYLOS_* environment variables."
    )
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    command = commands.add_parser("serve", help="migrate the database and serve the site")
    command.add_argument(
        "--host", default="127.0.0.1", help="0.0.0.0 lets other devices in (default: %(default)s)"
    )
    command.add_argument("--port", type=_port, default=8000, help="0 picks a free one (default: %(default)s)")
    command.set_defaults(run=lambda settings, given: serve(settings, given.host, given.port))

    command = commands.add_parser("backup", help="copy a SQLite database, even while it is being served")
    command.add_argument("file", type=Path, metavar="FILE", help="the copy, which must not exist yet")
    command.set_defaults(run=_back_up)

    command = commands.add_parser("delete", help="delete a room with its moves and chat, for good")
    command.add_argument("room", metavar="ROOM", help="its id or its link")
    command.set_defaults(run=_delete)
    return parser


def main() -> None:
    given = _parser().parse_args()
    try:
        given.run(Settings(), given)
    except ValidationError as invalid:
        error = invalid.errors()[0]
        sys.exit(f"pylos: PYLOS_{str(error['loc'][0]).upper()}: {error['msg'].removeprefix('Value error, ')}")
    except (DBAPIError, sqlite3.Error) as error:
        sys.exit(f"pylos: the database can't be used: {getattr(error, 'orig', error)}")
    except (UnusableDatabase, CannotServe, OSError) as error:
        sys.exit(f"pylos: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
