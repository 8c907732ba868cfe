"""The `pylos` command. It imports little, since every worker process imports it again."""

import argparse
import sys
from importlib.metadata import version
from io import TextIOWrapper
from pathlib import Path

from app.computer.solver.shapes import SIZES
from app.rules.pylos import RULE_SETS


def _port(text: str) -> int:
    if not (text.isascii() and text.isdigit() and int(text) < 65536):
        raise argparse.ArgumentTypeError(f"{text!r} is not a port from 0 to 65535")
    return int(text)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="pylos", description="Play Pylos in the browser. Settings are PYLOS_* environment variables."
    )
    parser.add_argument("--version", action="version", version=f"pylos {version('pylos')}")
    commands = parser.add_subparsers(required=True, dest="command", metavar="COMMAND")
    command = commands.add_parser("serve", help="migrate the database and serve the site")
    command.add_argument(
        "--host", default="127.0.0.1", help="0.0.0.0 lets this network in (default: %(default)s)"
    )
    command.add_argument(
        "--share",
        action="store_true",
        help="get an address that works anywhere, through Cloudflare's cloudflared",
    )
    command.add_argument("--port", type=_port, default=8000, help="0 picks a free one (default: %(default)s)")

    command = commands.add_parser("solve", help="solve a game outright, for perfect play and exact reviews")
    command.add_argument("--size", type=int, choices=SIZES, default=4, help="(default: %(default)s)")
    command.add_argument("--rules", choices=RULE_SETS, default="classic", help="(default: %(default)s)")

    command = commands.add_parser("backup", help="copy a SQLite database, even while it is being served")
    command.add_argument("file", type=Path, metavar="FILE", help="the copy, which must not exist yet")

    command = commands.add_parser("restore", help="put a backup in place of the database, and keep that too")
    command.add_argument("file", type=Path, metavar="FILE", help="the backup, which stays as it is")

    command = commands.add_parser("delete", help="delete a room with its moves and chat, for good")
    command.add_argument("room", metavar="ROOM", help="its id or its link")
    command.add_argument(
        "--tournament", action="store_true", help="ROOM is a tournament, to delete with its games"
    )
    command.add_argument(
        "--series", action="store_true", help="also the games before and after it in a series of rematches"
    )

    for name, purpose in {
        "forget": "remove a person with their names, chat and devices, for good",
        "ban": 'keep a person out of the lobby, "Play now", chat and challenges',
        "unban": "lift a person's ban",
    }.items():
        command = commands.add_parser(name, help=purpose)
        command.add_argument("person", metavar="PERSON", help="their id, or the link to their page")

    command = commands.add_parser("admin", help="print a link to the host's page, which works once")
    command.add_argument(
        "--end-sessions", action="store_true", help="instead, sign every browser out of that page"
    )
    return parser


def main() -> None:
    given = vars(_parser().parse_args())
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # For a file, Windows' default has no QR code.
    try:
        from app.commands import run

        run(given.pop("command"), given)
    except KeyboardInterrupt:
        sys.exit(130)
