"""The tags at the head of a record."""

import re
from difflib import SequenceMatcher

from pylos.records.cleanup import normalize
from pylos.refusals import Malformed
from pylos.rules.family import GAMES, game_of
from pylos.rules.game import Game, Handicap
from pylos.rules.notation import CELL
from pylos.rules.pylos import RULE_SETS
from pylos.text import Text, quoted

MAX_TAGS = 500
_QUOTES = "\"'“”„\u2018’«»"
_TAG = re.compile(r'\[\s*+(\w++)[\s,;:=]*+(?:"((?:[^"\\]|\\.)*+)"\s*+|([^\]]*+))\][\s,;]*+')
_TYPED_TAG = re.compile(r"(\w++)(?:\s*+([:=])|\s++)(.*)")
_SETTINGS = ("game", "size", "rules", "sideways", "handicap")
_NAMES = ("light", "dark", "white", "black", "blue", "orange")
_TRANSLATED = {
    word: english
    for english, words in {
        "size": "dimensione taille größe tamaño",
        "rules": "regole règles regeln reglas",
        "light": "chiaro clair hell claro",
        "dark": "scuro foncé dunkel oscuro",
        "result": "risultato résultat ergebnis resultado",
    }.items()
    for word in words.split()
}
_TYPED_NAMES = (*_SETTINGS, *_NAMES, "date", "result")
_NEXT_TYPED_TAG = re.compile(rf"[\s,;](?=(?:{'|'.join((*_TYPED_NAMES, *_TRANSLATED))}) ?[:=])", re.IGNORECASE)
# These resemble our tags, but they are real words that other programs use as tags.
_NOT_TYPOS = ("site", "side", "name", "same", "time", "games")
_SIZE = re.compile(r"([0-9]{1,3})(?:x\1)?")
_HANDICAP = re.compile(r"(light|white|chiaro|dark|black|scuro)[\s:,+]*+([0-9])(?: spheres?)?")
_BOOLEANS = {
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
    """Returns the tags at the start of a line, and the rest of the line."""
    if line.startswith('"[') and (cell := line.rstrip(",; \t")).endswith(']"'):
        line = cell[1:-1].replace('""', '"')  # a spreadsheet quoted the whole cell
    if _TYPED_TAG.match(line) and all(
        typed := [_typed_tag(part) for part in _NEXT_TYPED_TAG.split(line, 12)]
    ):
        return [tag for tag in typed if tag], ""
    tags, at = [], 0
    while tag := _TAG.match(line, at):
        value = tag[3].strip().strip(_QUOTES) if tag[2] is None else tag[2]
        tags.append((_TRANSLATED.get(tag[1].lower(), tag[1].lower()), re.sub(r'\\([\\"“”])', r"\1", value)))
        at = tag.end()
    if line.startswith("[", at):
        raise Malformed(
            "bad_tag", Text('%(text)s is not a tag. Tags look like [Size "4"].', text=quoted(line[at:]))
        )
    return tags, line[at:]


def _typed_tag(text: str) -> tuple[str, str] | None:
    if not (typed := _TYPED_TAG.fullmatch(text.strip())):
        return None
    name, has_a_colon, value = typed[1].lower(), typed[2], typed[3].strip(",; \t")
    name = _TRANSLATED.get(name, name)
    if has_a_colon and name in _NAMES and re.match(rf"{CELL}(?![a-wyz0-9])", normalize(value)):
        why = Text(
            "%(text)s has moves where a name belongs. Write them in the order played.", text=quoted(text)
        )
        raise Malformed("bad_tag", why)
    # "Game: Ada against Grace" is a title.
    if has_a_colon and name in _TYPED_NAMES and name != "game":
        return name, value
    meant = len(value) < 20 and (name if name in _SETTINGS else has_a_colon and _intended_tag(name, value))
    return (name, value) if meant and _is_valid_for(meant, value) else None


def _is_valid_for(name: str, value: str) -> bool:
    if name == "handicap":
        return _HANDICAP.fullmatch(normalize(value)) is not None
    value = _game_name(value)
    if name == "size":
        return _SIZE.fullmatch(value) is not None
    return value in {"game": GAMES, "rules": RULE_SETS, "sideways": _BOOLEANS}[name]


def _intended_tag(name: str, value: str) -> str | None:
    """Returns the setting, such as the size, of which `name` may be a misspelling."""
    for meant in _SETTINGS if name not in _NOT_TYPOS and len(name) < 20 else ():
        likeness = SequenceMatcher(None, name, meant).ratio()
        is_a_typo = likeness >= 0.75 and abs(len(name) - len(meant)) <= 1
        if name != meant and (
            is_a_typo or ((likeness >= 0.6 or meant in name) and _is_valid_for(meant, value))
        ):
            return meant
    return None


def game_in(tags: dict[str, str]) -> Game:
    if len(tags) > MAX_TAGS:
        raise Malformed("bad_tag", Text("A record can have at most %(n)s tags.", n=MAX_TAGS))
    for name, value in tags.items():
        if (meant := _intended_tag(name, value)) and meant not in tags:
            why = Text(
                "There is no tag %(tag)s. Did you mean %(meant)s?", tag=quoted(name), meant=meant.title()
            )
            raise Malformed("bad_tag", why)
    size, sideways = normalize(tags.get("size", "")), normalize(tags.get("sideways", "")) or "no"
    width = _SIZE.fullmatch(size)
    if size and not width:
        raise Malformed("bad_tag", Text("The size %(size)s is not a number.", size=quoted(size)))
    if sideways not in _BOOLEANS:
        raise Malformed("bad_tag", Text("Sideways must be yes or no, not %(value)s.", value=quoted(sideways)))
    return game_of(
        _game_name(tags.get("game", "")) or None,
        int(width[1]) if width else None,
        normalize(tags.get("rules", "")) or None,
        _BOOLEANS[sideways],
        _handicap_in(normalize(tags.get("handicap", ""))),
    )


def _handicap_in(value: str) -> Handicap | None:
    if value in ("", "0", "no", "none", "-", "?"):
        return None
    if not (found := _HANDICAP.fullmatch(value)):
        why = Text(
            'A handicap names who gets the spheres, like "dark +2", not %(value)s.', value=quoted(value)
        )
        raise Malformed("bad_tag", why)
    return Handicap(int(found[1] in ("dark", "black", "scuro")), int(found[2]))


def _game_name(value: str) -> str:
    return normalize(value).replace("-", "").replace(" ", "")
