"""Reading a pasted class list. It only proposes: the host sees every line before anything is added."""

import csv
import io
import re
from collections.abc import Collection
from typing import NamedTuple

from pylos.typed import one_line

_A_NAME = re.compile(
    r"((first|last|given|family|full|pupil'?s?|student'?s?) ?)?names?|surname|forename"
    r"|pupils?|students?|players?"
    r"|(vor|nach|familien|ruf)name|namen|schüler(in|innen)?|pr[ée]noms?|noms?( de famille)?|élèves?"
    r"|(cog)?nom[ei]|alunn[oai]|nombres?|((primer|segundo) )?apellidos?|alumn[oa]s?"
)
_BETWEEN_HEADINGS = re.compile(r" ?[,/&] ?| (?:and|und|et|e|y) ")
_LIST_MARK = re.compile(r"^ *(\d{1,3}[.)]? +|\d{1,3}[.)]|[-•*–] +)(?=\D)", re.MULTILINE)
_NO_NAME = re.compile(r"[\d@]")


class ClassList(NamedTuple):
    rows: list[list[str]]
    """They are equally long, and none is empty."""
    headings: int
    """How many rows at the top seem to be no pupils."""
    columns: list[int]
    """Those that seem to make up the names."""

    def names(self, columns: Collection[int]) -> list[str]:
        return [one_line(" ".join(cell for at, cell in enumerate(row) if at in columns)) for row in self.rows]


def is_a_list(typed: str) -> bool:
    """One comma may stand between a surname and a first name."""
    return len(typed.strip().splitlines()) > 1 or "\t" in typed.strip() or _is_in_one_line(typed)


def _is_in_one_line(text: str) -> bool:
    return len(text.strip().splitlines()) == 1 and "\t" not in text and (";" in text or text.count(",") > 1)


def read(pasted: str) -> ClassList:
    rows = [cells for row in _cells(pasted) if any(cells := list(map(one_line, row)))]
    width = max(map(len, rows), default=0)
    rows = [row + [""] * (width - len(row)) for row in rows]
    used = [at for at in range(width) if any(row[at] for row in rows)]
    rows = [[row[at] for at in used] for row in rows]
    for at, row in enumerate(rows[: min(4, len(rows) - 1)]):
        if columns := [column for column, cell in enumerate(row) if _heads_names(cell)]:
            return ClassList(rows, at + 1, columns)
    wordy = [at for at in range(len(used)) if 2 * sum(_may_be_a_name(row[at]) for row in rows) > len(rows)]
    return ClassList(rows, 0, wordy[:2] or list(range(len(used))))


def _cells(pasted: str) -> list[list[str]]:
    text = re.sub("\r\n?|[\v\f\x85\u2028\u2029]", "\n", pasted.replace("\0", "").lstrip("\ufeff"))
    if _is_in_one_line(text):
        text = re.sub("<[^<>]*>", "", text).replace(";" if ";" in text else ",", "\n")
    lines = [line for line in text.split("\n") if line.strip()]
    between = next((mark for mark in ";," if 2 * sum(mark in line for line in lines) > len(lines)), "\t")
    between = "\t" if "\t" in text else between
    if 2 * len(_LIST_MARK.findall(text)) > len(lines):
        text = _LIST_MARK.sub("", text)
    try:
        return list(csv.reader(io.StringIO(text), delimiter=between, strict=True))
    except csv.Error:  # A quotation mark that was only typed must not swallow the lines after it.
        return list(csv.reader(io.StringIO(text), delimiter=between, quoting=csv.QUOTE_NONE))


def _heads_names(cell: str) -> bool:
    return all(
        map(_A_NAME.fullmatch, _BETWEEN_HEADINGS.split(cell.casefold().replace("_", " ").rstrip(" :")))
    )


def _may_be_a_name(cell: str) -> bool:
    return bool(cell) and not _NO_NAME.search(cell)
