"""Tells which names are obscene or insulting in one of the site's languages. docs/club.md has its limits."""

import hashlib
import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache

from glin_profanity import normalize_unicode

from app.people import word_lists as lists

_ANYWHERE = re.compile(lists.ANYWHERE.replace(" ", "|"))
_DISGUISES = [str.maketrans("0134578@$!", f"o{one}eastbasi") for one in "il"]
_CAPITAL = re.compile("(?<=[a-z])(?=[A-Z])")
_WORD = re.compile("[a-z0-9@$!]*[a-z][a-z0-9@$!]*")
_SPELT_OUT = re.compile(r"(?<=\b\w) (?=\w\b)")
_STRETCHED = re.compile(r"(\w)\1{2,}")
_SIGN = re.compile(r"[^\w\s'’.-]")
_DRESSED_UP = re.compile(r"(?:SQUARED|CIRCLED|PARENTHESIZED|INDICATOR|SMALL CAPITAL)(?: .*)? ([A-Z])$")
_INVISIBLE = "Mn", "Me", "Cf", "Cn"
_LONGEST_PHRASE = 6


class Words:
    """The filter with the host's own words. It never changes, so a rendering can be cached on it."""

    def __init__(
        self, blocked: Iterable[str] = (), allowed: Iterable[str] = (), reset: Iterable[str] = ()
    ) -> None:
        """`reset` has the fingerprints of the names that the host has reset."""
        self._reset = frozenset(reset)
        added = {_plain(word).strip() for word in blocked}
        # "c++" is looked for as it stands, since its letters alone are somebody's initial.
        self._with_signs = [word for word in added if _SIGN.search(word)]
        self._added = {words_in(word) for word in added.difference(self._with_signs)} - {""}
        phrases = (words_in(each).replace(" ", r"[\W_]*") for each in (*lists.NAMES, *allowed))
        either = "|".join(sorted(filter(None, phrases), key=len, reverse=True))
        self._allowed = re.compile(f"(?<![a-z])(?:{either})(?![a-z])")
        self.hides = lru_cache(maxsize=8192)(self._hides)

    def shown(self, name: str) -> str:
        """Return the name as strangers see it, which is empty if it is hidden."""
        return "" if name and self.hides(name) else name

    def was_reset(self, name: str) -> bool:
        return bool(name and self._reset) and fingerprint(name) in self._reset

    def _hides(self, name: str) -> bool:
        plain = {_plain(each, gap) for each in (name, _CAPITAL.sub(" ", name)) for gap in ("", " ")}
        texts = {self._allowed.sub("#", text) for text in plain}
        readings = {
            _STRETCHED.sub(left, reading)
            for text in texts
            for reading in _readings(text)
            for left in (r"\1", r"\1\1", r"\g<0>")
        }
        return (
            any(word in text for word in self._with_signs for text in texts)
            or any(map(_ANYWHERE.search, readings))
            or any(map(self._is_an_insult, {phrase for each in readings for phrase in _phrases(each)}))
        )

    def _is_an_insult(self, phrase: str) -> bool:
        forms = _singulars(phrase)
        roots = {root for form in forms for root in _roots(form)}
        listed = forms | roots
        return not (
            _listed().isdisjoint(listed)
            and self._added.isdisjoint(listed)
            and roots.isdisjoint(lists.INNOCENT_ALONE)
        )


def words_in(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", _plain(text)))


def fingerprint(name: str) -> str:
    """Return a hash that is the same however the name is spaced, accented or capitalised."""
    letters = words_in(name).replace(" ", "") or "".join(_plain(name).split())
    return hashlib.sha256(letters.encode(errors="replace")).hexdigest()


def _plain(text: str, gap: str = "") -> str:
    """Drop accents and case, and read look-alikes as Latin. What is invisible becomes `gap`."""
    if text.isascii():
        return text.casefold()
    letters = (_letter(each, gap) for each in unicodedata.normalize("NFC", text))
    return str(normalize_unicode("".join(letters))).casefold()


def _letter(character: str, gap: str) -> str:
    if unicodedata.category(character) in _INVISIBLE:
        return gap
    boxed = _DRESSED_UP.search(unicodedata.name(character, ""))
    return boxed[1] if boxed else character


@cache
def _listed() -> frozenset[str]:
    usual = set(map(words_in, lists.from_the_library())).difference(lists.INNOCENT, lists.INNOCENT_ALONE)
    return frozenset(usual.union(*map(str.split, lists.MISSING), lists.MISSING_PHRASES) - {""})


def _readings(text: str) -> Iterator[str]:
    yield words_in(text)
    yield _SPELT_OUT.sub("", words_in(text))
    yield words_in(re.sub("[0-9]", " ", text))
    for disguise in _DISGUISES:
        words = _WORD.findall(text)
        yield " ".join(word.translate(disguise) for word in words)
        yield " ".join(word.rstrip("0123456789!").translate(disguise) for word in words)


def _phrases(reading: str) -> Iterator[str]:
    words = reading.split()
    for start in range(len(words)):
        for end in range(start + 1, min(start + _LONGEST_PHRASE, len(words)) + 1):
            yield " ".join(words[start:end])


def _singulars(word: str) -> set[str]:
    return {word, *(word.removesuffix(many) + one for many, one in lists.PLURALS if word.endswith(many))}


def _roots(word: str) -> set[str]:
    """Find what is left of a compound without its usual other half."""
    halves = (*map(word.removeprefix, lists.BEFORE), *map(word.removesuffix, lists.AFTER))
    return {half.strip() for half in halves if half != word}
