"""Reading a record as people type it. Whatever might be a move is played or refused, never skipped."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from app.records.record import Record
from app.records.results import DRAW, OPEN, read_result
from app.records.spelling import plain
from app.records.tags import game_in, read_tags
from app.refusals import Malformed, Refusal
from app.rooms.typed import MAX_NAME, one_line
from app.rules.history import History
from app.rules.notation import CELL
from app.text import Text, quoted

_SEPARATORS = re.compile("[ ,;|\"'“”\u2018’•`]+")
_NUMBER = re.compile(r"[0-9]{1,4}(?:\.+|[):])|\.\.\.")
_RESULT = re.compile(r"[01](?:-[01])+|1/2-1/2|\*")
_HAS_A_MOVE = re.compile(rf"(?<![a-wyz0-9]){CELL}(?![a-wyz0-9])|^(?:fill|tomb)\b|^[0-9]+[.)](?![0-9])")
_HAS_A_WORD = re.compile(
    r"(?<![0-9a-z])[a-z]{3}|[a-z]{2,} [a-z]|[^\W\d_a-z]|^[0-9]+[-./][0-9]+[-./][0-9]+|^\W*$"
)


def read_record(text: str) -> Record:
    # Old Windows editors end a file with Ctrl-Z.
    lines = [line.replace("\ufeff", "").strip() for line in text.rstrip("\x1a\r\n").splitlines()]
    tags, movetext = _split(lines)
    if not movetext and not tags.keys() & {"game", "size", "rules"}:
        raise Malformed("empty_record", Text("There are no moves in this record."))
    history, written = _play(History.of(game_in(tags)), movetext)
    given = plain(tags.get("result", "")).replace("draw", DRAW).strip("?") or OPEN
    if written not in (OPEN, given) and given != OPEN:
        raise Malformed("bad_result", Text("The Result tag and the result after the moves differ."))
    result = read_result(history, written if given == OPEN else given, plain(tags.get("reason", "")))
    # As in chess.
    tags = {"light": tags.get("white", ""), "dark": tags.get("black", "")} | tags
    names = tuple(one_line(tags.get(colour, ""))[:MAX_NAME].strip() for colour in history.game.colours)
    return Record(history, names, one_line(tags.get("date", ""))[:MAX_NAME] or "?", result)


def _split(lines: list[str]) -> tuple[dict[str, str], list[tuple[int, str]]]:
    """The tags, and the numbered lines that hold moves."""
    tags: dict[str, str] = {}
    movetext: list[tuple[int, str]] = []
    for number, line in enumerate(lines, 1):
        if not line:
            continue
        with _at_line(number):
            found, rest = read_tags(line)
            if found and not tags and all(_is_prose(text) or _is_title(text) for _, text in movetext):
                movetext.clear()  # a title that mentions a cell
            for name, value in found:
                if tags.setdefault(name, value) != value or (movetext and name not in ("result", "reason")):
                    raise Malformed(
                        "bad_tag", Text("A record holds one game, with each tag once, above the moves.")
                    )
        rest = plain(re.sub(r"\{[^{}]*\}", " ", rest))
        is_title = not movetext and not tags.keys() & {"game", "size"} and _is_title(rest)
        if not is_title and _SEPARATORS.sub("", rest):
            movetext.append((number, rest))
    return tags, movetext


def _is_title(text: str) -> bool:
    return bool(_HAS_A_WORD.search(text)) and not _HAS_A_MOVE.search(text)


def _is_prose(text: str) -> bool:
    return len(re.findall("[a-z]{3,}", text)) > len(re.findall(CELL, text))


def _play(history: History, movetext: list[tuple[int, str]]) -> tuple[History, str]:
    written = None
    for number, line in movetext:
        for word in _SEPARATORS.split(line.removeprefix("- ")):
            if numbered := _NUMBER.match(word):
                word = word[numbered.end() :]
            # A bare number counts as a move number only if it is the right one: 111 may be a mistyped 1a1.
            if word in ("", str(history.ply // history.game.seats + 1), str(history.ply + 1)):
                continue
            with _at_line(number, word):
                if written:
                    raise Malformed("bad_result", Text("Nothing may follow the result."))
                if _RESULT.fullmatch(word):
                    written = word
                else:
                    history = history.play(word.rstrip(".!?") or word)
    return history, written or OPEN


@contextmanager
def _at_line(number: int, word: str | None = None) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        why = refusal.text
        if word and refusal.code != "malformed_move":
            why = Text("%(move)s: %(why)s", move=quoted(word), why=why)
        raise type(refusal)(refusal.code, Text("Line %(n)s: %(why)s", n=number, why=why)) from None
