"""The `pylos` command. It imports little, since every worker process imports it again."""

import argparse
import sys
from collections.abc import Callable
from importlib.metadata import version
from io import TextIOWrapper
from pathlib import Path

from pylos.computer.solver.shapes import SIZES
from pylos.rules.family import GAMES
from pylos.rules.pylos import RULE_SETS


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
    _add_for_programs(commands.add_parser)
    return parser


def _add_for_programs(add: Callable[..., argparse.ArgumentParser]) -> None:
    player = "random, a level like level:3 or level:3.2, or a Python file that has choose(game)"
    command = add("match", help="play two programs against each other")
    command.add_argument("first", metavar="A", help=player)
    command.add_argument("second", metavar="B", help="the same; the figures are for A")
    command.add_argument("--games", type=int, default=100, help="(default: %(default)s)")
    command.add_argument("--seed", type=int, help="the same one gives the same games")
    command.add_argument("--json", action="store_true", dest="as_json", help="print the result as JSON")
    command.add_argument("--save", type=Path, metavar="FOLDER", help="write a record of each game")
    command.add_argument("--seconds", type=float, default=10, help="for a move (default: %(default)s)")
    command.add_argument("--opening", type=int, metavar="PLIES", help="random plies that begin each game")
    command.add_argument("--processes", type=int, help="(default: the cores)")
    command.add_argument("--game", choices=GAMES, default="pylos", help="(default: %(default)s)")
    command.add_argument("--size", type=int, help="3, 4, 7 or 8 (default: 4)")
    command.add_argument("--rules", choices=RULE_SETS, help="(default: classic)")
    command.add_argument("--sideways", action="store_true", help="a sphere may move on its own upper level")
    command.add_argument("--handicap", type=int, default=0, metavar="SPHERES", help="A gets 1 to 3 of B's")

    command = add("bot", help="put a program on a site, where it takes challenges")
    command.add_argument("player", metavar="PLAYER", help=player)
    command.add_argument("--url", default="http://127.0.0.1:8000", help="the site (default: %(default)s)")
    command.add_argument("--name", help="(default: the file's)")
    command.add_argument("--token-file", type=Path, metavar="FILE", help="where it keeps its token")


def main() -> None:
    given = vars(_parser().parse_args())
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # For a file, Windows' default has no QR code.
    try:
        if (command := given.pop("command")) in ("match", "bot"):
            from app.programs import play_a_match, run_a_bot

            (play_a_match if command == "match" else run_a_bot)(**given)
        else:
            from app.commands import run

            run(command, given)
    except KeyboardInterrupt:
        sys.exit(130)
