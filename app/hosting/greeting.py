"""What the server tells its host in the terminal."""

import io
import sys
from pathlib import Path

import segno

from app.addresses import Addresses, reach_of
from app.settings import Settings
from app.store.backup import Backup, Backups, about_backups

_ANYWHERE = "To play a friend anywhere, add --share to the command."


def say(*lines: str) -> None:
    print(*lines, sep="\n", flush=True)


def about_the_database(
    name: str, is_new: bool, games: int | None, backups: Backups | None, lost: Backup | None
) -> list[str]:
    if is_new:
        lines = [f"This is a new, empty site. Its games will be kept in {name}"]
        if backups and lost:
            lines.append(f"Did you expect games? {backups.way_back(lost)}")
        elif backups:
            lines.append("If you expected games, start it in their folder, or set PYLOS_DATABASE_URL.")
    else:
        count = "The games are" if games is None else "1 game is" if games == 1 else f"{games:,} games are"
        lines = [f"{count} kept in {name}"]
    return [*lines, about_backups(backups)]


def about_the_address(settings: Settings, addresses: Addresses) -> list[str]:
    if addresses.has_a_tunnel:
        return ["Asking Cloudflare for an address that works anywhere…"]
    if settings.public_url:
        return [f"Shared links start with {settings.public_url}"]
    if not (found := addresses.on_the_network):
        if addresses.is_everywhere:
            return ["This computer is on no network, so only it can open the site."]
        return [
            "Only this computer can open it.",
            _ANYWHERE,
            "For a friend on this Wi-Fi, add --host 0.0.0.0.",
        ]
    first, *others = found
    is_public = reach_of(first) == "anywhere"
    lines = ["", f"{'Anybody' if is_public else 'Anybody on this network'} can open {first}", qr_code(first)]
    if others:
        lines.append(f"If that doesn't open, try {' or '.join(others)}")
    if Path("/.dockerenv").exists() or Path("/run/.containerenv").exists():
        lines.append("That is this container's address. Others need its machine's: set PYLOS_PUBLIC_URL.")
    return lines if is_public else [*lines, _ANYWHERE]


def about_the_tunnel(address: str, is_first: bool) -> list[str]:
    return [
        "" if is_first else "\nThe address has changed, so the links that you have sent no longer work.",
        f"Anybody, anywhere, can open {address}",
        qr_code(address),
        "It may take a few seconds to answer. Its traffic passes through Cloudflare.",
        "The address is new at each start. To give a friend their games back, see People on the host's page.",
    ]


def qr_code(address: str) -> str:
    segno.make(address, micro=False).terminal(drawn := io.StringIO(), compact=True, border=2)
    lines = drawn.getvalue().splitlines()
    if sys.stdout.isatty() and sys.platform != "win32":  # It is drawn for a dark terminal.
        lines = [f"\033[97;40m{line}\033[0m" for line in lines]
    return "\n".join(lines)
