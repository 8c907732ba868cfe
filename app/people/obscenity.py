"""Tells which names are obscene in one of the site's languages. docs/club.md says what this can't catch.

The lists are glin-profanity's. Its own matching is not used, since it takes Peter and Analía for obscene.
"""

import re
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache

from glin_profanity import normalize_unicode
from glin_profanity.data.dictionary import dictionary

# The lists have these, but without their accents they are also names, or everyday words in some language.
_INNOCENT = (
    "balle belino biga bite bitte bosser cammello cappella carciofo carita con concha domination drague "
    "duro fava folle gerber guanto hardcore infierno kike kimme lolita lumaca manico marica martillo mona "
    "monta mose mufti mussa pede pesce peter pipa pistola quaglia regina rosette santorum scat shota snatch "
    "spagnola tirare topa trio twinkie uccello vacca venire veuve xxx"
).split()
_MISSING = "fotzen hitler joder kys pendejo polla putas scheiss shitface wanker whore".split()
# These are part of no ordinary word, so they count even where a name has no spaces.
_ANYWHERE = re.compile(
    "fuck|bitch|nigger|faggot|asshole|bigdick|suckmy|kill ?yourself|arschloch|hurensohn|vaffanculo|hijoputa"
)
_DISGUISES = [str.maketrans("0134578@$!", f"o{one}eastbasi") for one in "il"]
_CAPITAL = re.compile("(?<=[a-z])(?=[A-Z])")
_WORD = re.compile("[a-z0-9@$!]*[a-z][a-z0-9@$!]*")
_SPELT_OUT = re.compile(r"(?<=\b\w) (?=\w\b)")
_STRETCHED = re.compile(r"(\w)\1{2,}")
_added: list[str] = []


def add_words(words: Iterable[str]) -> None:
    """Add the host's own words. Call it before serving, since pages are cached with their names."""
    _added[:] = words
    _listed.cache_clear()
    is_obscene.cache_clear()


def _plain(text: str) -> str:
    """Drop accents and case, and read look-alike letters of other scripts as Latin."""
    return str(normalize_unicode(text)).casefold()


def _words(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", _plain(text)))


@cache
def _listed() -> frozenset[str]:
    lists = map(dictionary.get_words, ("english", "italian", "french", "german", "spanish"))
    # Entries with signs in them are disguises, which are undone anyway.
    usual = {
        _words(word) for each in lists for word in each if len(word) > 2 and not set(word) & set("@$!&*")
    }
    return frozenset((usual - set(_INNOCENT)).union(_MISSING, map(_words, _added)) - {""})


def _readings(name: str) -> Iterator[str]:
    for text in {_plain(name), _plain(_CAPITAL.sub(" ", name))}:
        yield _words(text)
        yield _SPELT_OUT.sub("", _words(text))
        yield _words(re.sub("[0-9]", " ", text))
        for disguise in _DISGUISES:
            words = _WORD.findall(text)
            yield " ".join(word.translate(disguise) for word in words)
            yield " ".join(word.rstrip("0123456789!").translate(disguise) for word in words)


@lru_cache(maxsize=8192)
def is_obscene(name: str) -> bool:
    readings = {_STRETCHED.sub(left, each) for each in _readings(name) for left in (r"\1", r"\1\1", r"\g<0>")}
    phrases = (
        " ".join(words[start:end])
        for words in map(str.split, readings)
        for start in range(len(words))
        for end in range(start + 1, min(start + 6, len(words)) + 1)
    )
    return any(map(_ANYWHERE.search, readings)) or not _listed().isdisjoint(phrases)


def public_name(name: str) -> str:
    """Return the name as others see it, which is empty if it is obscene."""
    return "" if name and is_obscene(name) else name
