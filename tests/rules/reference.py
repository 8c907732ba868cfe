"""Loads the games and move counts that a separate implementation of the rules produced."""

import json
from pathlib import Path

from pylos.rules.family import game_of


def rows(name):
    lines = (Path(__file__).parent / "cases" / name).read_text().splitlines()
    return [json.loads(line) for line in lines]


def options(row):
    return {key: row[key] for key in ("game", "size", "rules", "sideways") if key in row}


def game_in(row):
    return game_of(**options(row))


def label(row):
    return "-".join(str(value) for value in options(row).values())


PERFT = rows("perft.jsonl")
GAMES = rows("games.jsonl")
