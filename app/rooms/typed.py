"""Names and other lines that people type for others to read."""

import re

from app.refusals import Malformed
from app.text import Text

MAX_NAME = 40

# Controls, lone surrogates, invisible fillers, and the marks that would reverse the text around them.
_UNPRINTABLE = re.compile(
    "[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff"
    "\u115f\u1160\u200b\u2800\u3164\ufeff\uffa0\u202a-\u202e\u2066-\u2069]"
)


def one_line(text: str) -> str:
    return " ".join(_UNPRINTABLE.sub(" ", text).split())


def clean_name(name: str) -> str:
    name = one_line(name)
    if len(name) > MAX_NAME:
        raise Malformed("name_too_long", Text("A name can have at most %(n)s characters.", n=MAX_NAME))
    return name
