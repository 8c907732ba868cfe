"""Interprets move numbers, which may count rounds or plies, and may be laid out in columns."""

import re
from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

from pylos.refusals import Malformed
from pylos.text import Text, quoted

SEPARATORS = re.compile("[ ,;|\"'“”\u2018’•`]+")
_NUMBER = re.compile(r"([0-9]{1,4})(\.+|[):]|$)|\.\.\.")
_RESULT = re.compile(r"[01](?:-[01])+|1/2-1/2|\*")

Places = Callable[[int], tuple[int, int]]
"""After this many moves, how many rounds are over, and how far the next has gone."""


class Word(NamedTuple):
    line: int
    text: str


class Group(NamedTuple):
    """The moves after one number."""

    label: Word
    number: int | None
    is_reply: bool
    """Whether dots mark the first of these moves as the second of its round."""
    moves: list[Word]


def moves_and_result(
    lines: Iterable[tuple[int, str]], seats: int, as_played: Callable[[list[Word]], Places]
) -> tuple[list[Word], Word | None, Text | None]:
    """Returns the moves in order up to the first wrong number, the result, and the error if any."""
    groups, result = _groups(lines)
    groups = _in_order(groups)
    numbered = [group for group in groups if group.number is not None]
    by_plies = len(numbered) > 1 and all(len(group.moves) <= 1 and not group.is_reply for group in numbered)
    counts = (1, seats) if by_plies else (seats,)
    readings = [_matching_moves(groups, partial(_in_rounds_of, each)) for each in counts]
    if all(error for _, error in readings):
        readings.append(
            _matching_moves(groups, as_played([move for group in groups for move in group.moves]))
        )
    moves, error = max(readings, key=lambda reading: (reading[1] is None, len(reading[0])))
    return moves, result, error


def _in_rounds_of(moves_each: int, played: int) -> tuple[int, int]:
    return divmod(played, moves_each)


def _groups(lines: Iterable[tuple[int, str]]) -> tuple[list[Group], Word | None]:
    groups, result = [Group(Word(0, ""), None, False, [])], None
    for line, text in lines:
        for word in SEPARATORS.split(text.removeprefix("- ")):
            if label := _NUMBER.match(word):
                number, dots = int(label[1]) if label[1] else None, ".." in label[0]
                if number is None and not groups[-1].moves:
                    groups[-1] = groups[-1]._replace(is_reply=True)
                else:
                    groups.append(Group(Word(line, label[0]), number, dots, []))
                word = word[label.end() :]
            if word and result:
                why = Text("%(move)s: %(why)s", move=quoted(word), why=Text("Nothing may follow the result."))
                raise Malformed("bad_result", Text("Line %(n)s: %(why)s", n=line, why=why))
            if _RESULT.fullmatch(word):
                result = Word(line, word)
            elif word:
                groups[-1].moves.append(Word(line, word))
    return groups, result


def _in_order(groups: list[Group]) -> list[Group]:
    """Sorts the rows of a score sheet, which may have several columns, and drops empty rows at its end."""
    unnumbered, *rest = groups
    numbers = [group.number or 0 for group in rest]
    is_a_sheet = (
        not unnumbered.moves
        and sorted(numbers) == list(range(1, len(numbers) + 1))
        and (numbers == sorted(numbers) or all(m.line == g.label.line for g in rest for m in g.moves))
    )
    if not is_a_sheet:
        return groups
    rest.sort(key=lambda group: group.number or 0)
    while rest and not rest[-1].moves:
        rest.pop()
    return [unnumbered, *rest]


def _matching_moves(groups: list[Group], place_of: Places) -> tuple[list[Word], Text | None]:
    moves: list[Word] = []
    last_number = None
    for label, number, is_reply, own in groups:
        rounds, into_round = place_of(len(moves))
        continues = is_reply or number == last_number or not moves
        if number not in (None, rounds + 1) or (own and (not continues if into_round else is_reply)):
            return moves, _numbering_error(
                label if label.text else own[0], len(moves), number == 1 and rounds > 0
            )
        moves += own
        last_number = number
    return moves, None


def _numbering_error(label: Word, played: int, starts_again: bool) -> Text:
    if starts_again:
        return Text("Line %(n)s: the numbers start again, and a record holds one game.", n=label.line)
    return Text(
        "Line %(n)s: %(number)s does not fit as a move number. Moves before it: %(played)s. "
        "Is one missing, doubled or mistyped?",
        n=label.line,
        number=quoted(label.text),
        played=played,
    )
