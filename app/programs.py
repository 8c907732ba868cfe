"""The commands for people who write players: `pylos match` and `pylos bot`."""

import json
import math
import os
import sys
from pathlib import Path
from typing import Any

import pylos


def play_a_match(as_json: bool, save: Path | None, **options: Any) -> None:
    if save and (save.is_file() or any(save.glob("game-*.txt"))):
        sys.exit(f"pylos: {save} is a file, or has games already. Name a new folder.")
    try:
        result = pylos.match(**options)
    except ValueError as error:
        sys.exit(f"pylos: {error}")
    print(json.dumps(_figures(result), indent=2) if as_json else result)
    if save:
        try:
            result.save(save)
        except OSError as error:
            sys.exit(f"pylos: the games can't be saved: {error}")
    if not result.is_complete:
        sys.exit(130)


def _figures(result: pylos.MatchResult) -> dict[str, object]:
    elo, *interval = (
        round(each) if math.isfinite(each) else None for each in (result.elo, *result.elo_interval)
    )
    named = "wins", "draws", "losses", "score", "by_colour", "seed", "is_complete"
    faults = [
        {"game": each.number, "player": each.player, "cause": each.cause, "moves": each.game.moves}
        for each in result.faults
    ]
    return {name: getattr(result, name) for name in named} | {
        "elo": elo,
        "elo_interval": interval,
        "faults": faults,
    }


def run_a_bot(player: str, url: str, name: str | None, token_file: Path | None) -> None:
    from app.bot import Bot, CannotPlay
    from pylos.player_files import describe
    from pylos.players import player_named

    for module in [each for each in sys.modules if each.partition(".")[0] == "app"]:
        del sys.modules[module]  # The player may have an `app.py` of its own.
    try:
        choose = player_named(player)
    except Exception as error:  # It is the user's own code.
        sys.exit(f"pylos: {describe(error).removeprefix('ValueError: ')}")
    is_a_file = Path(player).is_file()
    try:
        bot = Bot(choose, url, str(Path(player).resolve()) if is_a_file else player, token_file)
        bot.run(name, Path(player).stem if is_a_file else player)
    except (CannotPlay, OSError) as error:
        sys.exit(f"pylos: {error}")
    except KeyboardInterrupt:
        os._exit(130)  # Python aborts on its way out if a player's thread is reading the keyboard.
