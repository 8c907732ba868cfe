"""Reads a record as people type it. Anything that might be a move is played or refused, never skipped."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial

from pylos.records.cleanup import normalize
from pylos.records.comments import AMBIGUOUS, CommentStripper
from pylos.records.numbering import SEPARATORS, Places, Word, moves_and_result
from pylos.records.record import Record
from pylos.records.results import DRAW, NO_RESULT, read_result
from pylos.records.tags import game_in, read_tags
from pylos.refusals import Malformed, Refusal
from pylos.rules.game import Game
from pylos.rules.history import History, Replay
from pylos.rules.notation import CELL
from pylos.rules.set_up import start_from
from pylos.text import Text, quoted
from pylos.typed import MAX_NAME, one_line

MAX_LINES = 10_000
_CONTROLS = re.compile("[\x00-\x08\x0e-\x19]")
_HAS_A_MOVE = re.compile(rf"(?<![a-wyz0-9]){CELL}(?![a-wyz0-9])|^(?:fill|tomb)\b|^[0-9]+[.)](?![0-9])")
_HAS_A_WORD = re.compile(
    r"(?<![0-9a-z])[a-z]{3}|[a-z]{2,} [a-z]|[^\W\d_a-z]|^[0-9]+[-./][0-9]+[-./][0-9]+|^\W*$"
)


def is_text(text: str) -> bool:
    return len(_CONTROLS.findall(text[:2000])) < 3


def read_record(text: str) -> Record:
    if not is_text(text):
        raise Malformed("not_text", Text("This is not a text file. A record is plain text, like 1. 1b2 1c3."))
    # Old Windows editors end a file with Ctrl-Z.
    lines = [line.replace("\ufeff", "").strip() for line in text.rstrip("\x1a\r\n").splitlines()]
    if len(lines) - lines.count("") > MAX_LINES:
        raise Malformed("too_many_lines", Text("A record can have at most %(n)s lines.", n=MAX_LINES))
    tags, movetext = _split(lines)
    if not movetext and not tags.keys() & {"game", "size", "rules", "position"}:
        why = Text("There are no moves in this record. Moves look like 1b2, 1a1-2b2 or 1b2x1a1.")
        raise Malformed("empty_record", why)
    history, written = _play(game_in(tags), normalize(tags.get("position", "")), movetext)
    tagged = normalize(tags.get("result", "")).replace("draw", DRAW).strip("?") or NO_RESULT
    if written not in (NO_RESULT, tagged) and tagged != NO_RESULT:
        raise Malformed("bad_result", Text("The Result tag and the result after the moves differ."))
    result = read_result(
        history, written if tagged == NO_RESULT else tagged, normalize(tags.get("reason", ""))
    )
    # White and Black are accepted for Light and Dark, as in chess.
    tags = {"light": tags.get("white", ""), "dark": tags.get("black", "")} | tags
    names = tuple(one_line(tags.get(colour, ""))[:MAX_NAME].strip() for colour in history.game.colours)
    return Record(history, names, one_line(tags.get("date", ""))[:MAX_NAME] or "?", result)


def _split(lines: list[str]) -> tuple[dict[str, str], list[tuple[int, str]]]:
    """Returns the tags, and the lines that hold moves, each with its line number."""
    tags: dict[str, str] = {}
    movetext: list[tuple[int, str]] = []
    comments = CommentStripper()
    for number, line in enumerate(lines, 1):
        if not line:
            continue
        with _at_line(number):
            found, rest = ([], line) if comments.is_inside else read_tags(line)
            if found and not tags and all(_is_prose(text) or _is_title(text) for _, text in movetext):
                movetext.clear()  # the earlier lines were a title that mentions a cell
            for name, value in found:
                if tags.setdefault(name, value) != value or (movetext and name not in ("result", "reason")):
                    raise Malformed(
                        "bad_tag", Text("A record holds one game, with each tag once, above the moves.")
                    )
        may_be_title = not movetext and not tags.keys() & {"game", "size"}
        # A title's brackets need not match.
        if may_be_title and not comments.is_inside and "{" not in rest and _is_title(normalize(rest)):
            continue
        rest = normalize(comments.strip_line(rest, number))
        if not (may_be_title and _is_title(rest)) and SEPARATORS.sub("", rest):
            movetext.append((number, rest))
    comments.check_closed()
    return tags, movetext


def _is_title(text: str) -> bool:
    return bool(_HAS_A_WORD.search(text)) and not _HAS_A_MOVE.search(text)


def _is_prose(text: str) -> bool:
    return len(re.findall("[a-z]{3,}", text)) > len(re.findall(CELL, text))


def _places_as_played(start: History, words: list[Word]) -> Places:
    """A round is short when Dark moves first, and when a colour has no spheres left."""
    replay = Replay(start)
    turns = [replay.position.turn]
    with suppress(Refusal):
        for word in words:
            replay.play(word.text.rstrip(".!?").partition(AMBIGUOUS)[0])
            turns.append(replay.position.turn)
    places = [(0, int(turns[0] > 0))]
    for played in range(1, len(words) + 1):
        if played == len(turns):  # An illegal move is named when the moves are played.
            turns.append((turns[-1] + 1) % start.game.seats)
        rounds, into_round = places[-1]
        places.append((rounds + 1, 0) if turns[played] <= turns[played - 1] else (rounds, into_round + 1))
    return places.__getitem__


def _play(game: Game, position_tag: str, movetext: list[tuple[int, str]]) -> tuple[History, str]:
    start = History.of(game, start=start_from(game, position_tag))
    moves, result, error = moves_and_result(movetext, game.seats, partial(_places_as_played, start))
    replay = Replay(start)
    for number, word in moves:
        move, _, bracketed = (word.rstrip(".!?") or word).partition(AMBIGUOUS)
        with _at_line(number, move):
            # A variation can't begin on a cell that holds the mover's sphere, so that may be a take-back.
            cell, position = game.pyramid.cell_named.get(bracketed), replay.position
            if bracketed and (
                cell is None or position.spheres[position.turn] >> cell & 1 or bracketed in move
            ):
                why = Text("The bracket after it may be a take-back. Write one like 1b2x1a1.")
                raise Malformed("doubtful_bracket", why)
            replay.play(move)
    if error:
        raise Malformed("bad_number", error)
    return replay.history(), result.text if result else NO_RESULT


@contextmanager
def _at_line(number: int, word: str | None = None) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        why = refusal.text
        if word and refusal.code != "malformed_move":
            why = Text("%(move)s: %(why)s", move=quoted(word), why=why)
        raise type(refusal)(refusal.code, Text("Line %(n)s: %(why)s", n=number, why=why)) from None
