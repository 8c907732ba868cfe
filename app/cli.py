"""The `pylos` command."""

import argparse
import sys

from pydantic import ValidationError
from sqlalchemy.exc import DBAPIError

from app.serve import CannotListen, serve
from app.settings import Settings
from app.store.database import UnusableDatabase


def _port(text: str) -> int:
    if not (text.isascii() and text.isdigit() and int(text) < 65536):
        raise argparse.ArgumentTypeError(f"{text!r} is not a port from 0 to 65535")
    return int(text)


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
    return parser


def main() -> None:
    given = _parser().parse_args()
    try:
        given.run(Settings(), given)
    except ValidationError as invalid:
        error = invalid.errors()[0]
        sys.exit(f"pylos: PYLOS_{str(error['loc'][0]).upper()}: {error['msg'].removeprefix('Value error, ')}")
    except DBAPIError as error:
        sys.exit(f"pylos: the database can't be used: {error.orig}")
    except (UnusableDatabase, CannotListen, OSError) as error:
        sys.exit(f"pylos: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
