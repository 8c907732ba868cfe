"""Which language a visitor reads. English is the source; the others are catalogues in `locale/`."""

import gettext
import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from functools import cache, lru_cache
from pathlib import Path
from typing import Annotated

from babel import Locale, UnknownLocaleError
from babel.dates import format_date
from babel.messages.pofile import read_po
from babel.numbers import get_decimal_symbol
from fastapi import Depends
from starlette.requests import HTTPConnection

from pylos.text import ENGLISH, Catalogue

COOKIE = "pylos_language"
LOCALE = Path(__file__).with_name("locale")
_CODES = "en", *(path.stem for path in LOCALE.glob("*.po"))
LANGUAGES = {code: str(Locale(code).display_name).capitalize() for code in sorted(_CODES)}
"""Each language's own name, by its code."""

_PREFERENCE = re.compile(r"\s*([a-z]+)[-a-z0-9]*\s*(?:;\s*q=([01](?:\.[0-9]*)?))?\s*")


@cache
def catalogue(language: str) -> Catalogue:
    if language == "en":
        return ENGLISH
    with (LOCALE / f"{language}.po").open("rb") as file:
        messages = read_po(file, language)
    forms = {_forms(each.id)[0]: _forms(each.string) for each in messages if each.id and not each.fuzzy}
    complete = {english: own for english, own in forms.items() if all(own)}
    return Catalogue(complete, gettext.c2py(messages.plural_expr), get_decimal_symbol(language))


def _forms(text: str | Sequence[str] | None) -> tuple[str, ...]:
    return (text,) if isinstance(text, str) else tuple(text or ("",))


def date_in(language: str, stored: str) -> str:
    return format_date(date.fromisoformat(stored), locale=language)


def language_of(connection: HTTPConnection) -> str:
    chosen = connection.cookies.get(COOKIE, "")
    if chosen in LANGUAGES:
        return chosen
    if (accepted := connection.headers.get("accept-language", "*")) != "*":
        return _preferred(accepted[:200])
    return named if (named := connection.query_params.get("lang", "")) in LANGUAGES else "en"


def locale_of(connection: HTTPConnection, language: str) -> Locale:
    """Return the browser's own if it names a region, which its computer's spreadsheet follows too."""
    first = re.match(
        r"\s*([a-z]{2,3})(?:-[a-z]{4})?-([a-z]{2}|\d{3})\b",
        connection.headers.get("accept-language", ""),
        re.I,
    )
    for own in (first[1], "und") if first else ():
        with suppress(ValueError, UnknownLocaleError):
            if first and (found := Locale.parse(f"{own}_{first[2]}")).territory == first[2].upper():
                return found
    return Locale(language)


def in_language(link: str, language: str) -> str:
    """Add the sender's language to a link, for its preview."""
    return link if language == "en" else f"{link}{'&' if '?' in link else '?'}lang={language}"


def links_language(connection: HTTPConnection) -> str:
    """A preview is in its sender's language, since some chat apps always ask for English."""
    named = connection.query_params.get("lang", "") if b"lang=" in connection.scope["query_string"] else ""
    return named if named in LANGUAGES else language_of(connection)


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
