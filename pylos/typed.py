"""Names and other lines that people type for others to read."""

import re
import unicodedata
from functools import lru_cache

from pylos.refusals import Malformed
from pylos.text import Text

MAX_NAME = 40
# No script needs more combining marks on one letter, and a pile of them draws over the page.
MAX_MARKS = 4
_LOOKED_AT = 1000  # Any longer name or message is refused anyway.

# Controls, lone surrogates and blank fillers.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff\u115f\u1160\u2800\u3164\uffa0]")
# Spaces of no width, and the marks that would reverse the text around them.
_WITHOUT_WIDTH = re.compile("[\u200b\ufeff\u202a-\u202e\u2066-\u2069]")


def one_line(text: str) -> str:
    """Reduce typed text to one printable line, which is empty if nothing in it can be seen."""
    text = " ".join(_UNPRINTABLE.sub(" ", _WITHOUT_WIDTH.sub("", text)).split())
    if text.isascii():
        return text
    kept, marks, is_seen = [], 0, False
    for letter in text[:_LOOKED_AT]:
        kind = unicodedata.category(letter)
        # A joiner between two marks doesn't end their pile.
        marks = marks + 1 if kind in ("Mn", "Me") else marks if kind == "Cf" else 0
        is_seen = is_seen or kind not in ("Mn", "Me", "Cf", "Zs")
        if marks <= MAX_MARKS:
            kept.append(letter)
    return "".join(kept) + text[_LOOKED_AT:] if is_seen else ""


@lru_cache(maxsize=1024)
def plain_form(name: str) -> str:
    """Two names look the same if this is equal."""
    letters = unicodedata.normalize("NFKC", name).casefold()
    return " ".join("".join(letter for letter in letters if unicodedata.category(letter) != "Cf").split())


def clean_name(name: str) -> str:
    name = one_line(name)
    if len(name) > MAX_NAME:
        raise Malformed("name_too_long", Text("A name can have at most %(n)s characters.", n=MAX_NAME))
    return name
