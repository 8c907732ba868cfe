"""Decodes text, and undoes what editors, word processors and spreadsheets do to it."""

import codecs
import re
import unicodedata

# UTF-32's little-endian mark starts with UTF-16's, so it is tried first.
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_TO_ASCII = str.maketrans(
    dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2015\u2212\u00ad\u2192", "-")
    | dict.fromkeys("\u00d7\u2715\u2716\u2a2f", "x")
    | dict.fromkeys("\ufeff\u200b\u200c\u200d\u200e\u200f\u2060", "")
    | {"\u2044": "/"}
)


def decode(data: bytes) -> str:
    for mark, encoding in _BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return data.decode(encoding, errors="replace")
    # Moves are ASCII, so UTF-16 without a mark shows as a NUL in every other byte.
    even, odd = data[::2].count(0), data[1::2].count(0)
    if max(even, odd) > len(data) / 4:
        return data.decode("utf-16-be" if even > odd else "utf-16-le", errors="replace")
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        return data.removeprefix(codecs.BOM_UTF8).decode("cp1252", errors="replace")


def normalize(text: str) -> str:
    """Returns `text` in lower case, with ASCII dashes and `x`, single spaces, and no space in a move."""
    text = " ".join(unicodedata.normalize("NFKC", text).translate(_TO_ASCII).lower().split())
    return re.sub(r"(?<=\d) ?(?:(x)|(-)[->]?) ?(?=\d)", r"\1\2", text)
