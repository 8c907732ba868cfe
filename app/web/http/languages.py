"""Which language a visitor reads. English is the source; the others are catalogues in `locale/`."""

import re
from collections.abc import Mapping
from datetime import date
from functools import cache, lru_cache
from pathlib import Path
from typing import Annotated

from babel.dates import format_date
from babel.messages.pofile import read_po
from fastapi import Depends
from starlette.requests import HTTPConnection

LANGUAGES = {"en": "English", "it": "Italiano"}
COOKIE = "pylos_language"
LOCALE = Path(__file__).with_name("locale")

_PREFERENCE = re.compile(r"\s*([a-z]+)[-a-z0-9]*\s*(?:;\s*q=([01](?:\.[0-9]*)?))?\s*")


@cache
def catalogue(language: str) -> Mapping[str, str]:
    if language == "en":
        return {}
    with (LOCALE / f"{language}.po").open("rb") as file:
        return {str(m.id): str(m.string) for m in read_po(file) if m.id and m.string and not m.fuzzy}


def date_in(language: str, stored: str) -> str:
    return format_date(date.fromisoformat(stored), locale=language)


def language_of(connection: HTTPConnection) -> str:
    chosen = connection.cookies.get(COOKIE, "")
    return chosen if chosen in LANGUAGES else _preferred(connection.headers.get("accept-language", "")[:200])


async def _named_language(connection: HTTPConnection, lang: str = "") -> str:
    return lang if lang in LANGUAGES else language_of(connection)


Language = Annotated[str, Depends(_named_language)]
"""For a picture or a frame, whose address may name its language, since it is fetched without cookies."""


@lru_cache(maxsize=256)
def _preferred(accept_language: str) -> str:
    matches = filter(None, map(_PREFERENCE.fullmatch, accept_language.lower().split(",")))
    offered = [(match[1], float(match[2] or 1)) for match in matches if match[1] in LANGUAGES]
    language, weight = max(offered, key=lambda match: match[1], default=("en", 1))
    return language if weight else "en"
