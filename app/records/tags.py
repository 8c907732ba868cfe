"""The tags at the head of a record."""

import re

from app.records.spelling import plain
from app.refusals import Malformed
from app.rules.family import game_of
from app.rules.game import Game
from app.text import Text, quoted

_QUOTES = "\"'“”„\u2018’«»"
_TAG = re.compile(r'\[\s*+(\w++)[\s,;:=]*+(?:"((?:[^"\\]|\\.)*+)"\s*+|([^\]]*+))\][\s,;]*+')
_TYPED_TAG = re.compile(r"(game|size|rules|sideways|light|dark|date|result)\s*+[:=](.*)", re.IGNORECASE)
_SWITCH = {
    "yes": True,
    "true": True,
    "on": True,
    "1": True,
    "no": False,
    "false": False,
    "off": False,
    "0": False,
}


def read_tags(line: str) -> tuple[list[tuple[str, str]], str]:
    """The tags that a line starts with, and the rest of it."""
    if line.startswith('"[') and (cell := line.rstrip(",; \t")).endswith(']"'):
        line = cell[1:-1].replace('""', '"')  # as a spreadsheet quotes it
    if typed := _TYPED_TAG.fullmatch(line):
        name, value = typed[1].lower(), typed[2].strip(",; \t")
        # "Game: Ada against Grace" is a title.
        if name != "game" or _game_name(value) in ("pylos", "stratosphere"):
            return [(name, value)], ""
    tags, at = [], 0
    while tag := _TAG.match(line, at):
        value = tag[3].strip().strip(_QUOTES) if tag[2] is None else tag[2]
        tags.append((tag[1].lower(), re.sub(r'\\([\\"“”])', r"\1", value)))
        at = tag.end()
    if line.startswith("[", at):
        raise Malformed(
            "bad_tag", Text('%(text)s is not a tag. Tags look like [Size "4"].', text=quoted(line[at:]))
        )
    return tags, line[at:]


def game_in(tags: dict[str, str]) -> Game:
    size, sideways = plain(tags.get("size", "")), plain(tags.get("sideways", "")) or "no"
    width = re.fullmatch(r"([0-9]{1,3})(?:x\1)?", size)
    if size and not width:
        raise Malformed("bad_tag", Text("The size %(size)s is not a number.", size=quoted(size)))
    if sideways not in _SWITCH:
        raise Malformed("bad_tag", Text("Sideways must be yes or no, not %(value)s.", value=quoted(sideways)))
    return game_of(
        _game_name(tags.get("game", "")) or None,
        int(width[1]) if width else None,
        plain(tags.get("rules", "")) or None,
        _SWITCH[sideways],
    )


def _game_name(value: str) -> str:
    return plain(value).replace("-", "").replace(" ", "")
