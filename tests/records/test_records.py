import random

import pytest

from pylos.records.cleanup import decode
from pylos.records.read import read_record
from pylos.records.record import Record
from pylos.records.write import write_record
from pylos.refusals import Refusal
from pylos.rules.family import game_of
from pylos.rules.game import Outcome
from pylos.rules.history import History
from tests.rules.reference import GAMES, game_in, label

OPENING = "1b2 1c3 1b3 1c2 1a4 1d1 1a3 2b2 1b4x1a4 1c1 1d2 1d3 1b1 1d1-2c2"
MOVES = OPENING.split()
RECORD = Record(History.of(game_of(), MOVES), ("Zoë", "André"), "2026-01-31", Outcome(1, "resignation"))
CLEAN = write_record(RECORD)
HEAD, BODY = CLEAN.split("\n\n")
ROWS = BODY.splitlines()
NAMES = ['"]', "\\", 'a\\"b\\', '[Size "7"]', "1a1 – 1b2×", "“Al”", "{x}", "'", "名前", "1-0", ""]


def test_the_format():
    assert CLEAN.startswith(
        '[Game "pylos"]\n[Size "4"]\n[Rules "classic"]\n[Sideways "no"]\n[Light "Zoë"]\n[Dark "André"]\n'
        '[Date "2026-01-31"]\n[Result "0-1"]\n[Reason "resignation"]\n\n1. 1b2 1c3\n2. 1b3 1c2\n'
    )


@pytest.mark.parametrize("row", GAMES, ids=label)
def test_every_set_up_round_trips_whatever_the_names(row):
    history = History.of(game_in(row), row["moves"].split())
    names = tuple(random.Random(row["moves"]).sample(NAMES, history.game.seats))
    for record in (Record(history, names, "?", history.outcome), Record(history.until(9), names, "?", None)):
        assert read_record(write_record(record)) == record


@pytest.mark.parametrize(
    "result",
    [Outcome(0, "time"), Outcome(1, "left"), Outcome(0, "recorded")]
    + [Outcome(None, reason) for reason in ("agreement", "left", "aborted", "abandoned", "recorded")],
)
def test_every_ending_round_trips(result):
    assert read_record(write_record(RECORD._replace(result=result))).result == result


@pytest.mark.parametrize(
    "data",
    [
        *(
            CLEAN.encode(code)
            for code in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
        ),
        *(CLEAN.replace("\n", end).encode() for end in ("\r\n", "\r", "\n\n \n", ",,\n", "\u2028")),
        f"{HEAD}\n{BODY.replace('-', '–').replace('x', '×').replace(' ', chr(0xA0))}".encode("cp1252"),
        f"Our game: the 1b2 opening\n=========\n\n{CLEAN}\x1a".encode(),
        f"{HEAD.replace(chr(10), ' ')} {' '.join(MOVES).upper()} 0–1".encode(),
        CLEAN.replace("Light", "White").replace("Dark", "Black").encode(),
        CLEAN.replace(' "', " “").replace('"]', "”]").encode(),
    ],
    ids=range(16),
)
def test_records_as_people_save_them(data):
    assert read_record(decode(data)) == RECORD


@pytest.mark.parametrize(
    "text",
    [
        *(between.join(MOVES) for between in (" ", ", ", ";", "\t", "\n", '","')),
        f"```text\n{BODY}```",
        BODY.replace(". ", "."),
        BODY.replace(". ", ") "),
        BODY.replace("-", " — ").replace("x", " x "),
        "Move;Light;Dark\n" + BODY.replace(". ", ";").replace(" ", ";"),
        "1st round, 4x4\n2026-01-31\nGame: Ada against Bob\n" + BODY,
        "".join(f"{number}. {move}!? {{so}}\n" for number, move in enumerate(MOVES, 1)),
        "".join(f"- {move}\n" for move in MOVES),
        "".join(f"{ply // 2 + 1}{'...' if ply % 2 else '.'} {move}\n" for ply, move in enumerate(MOVES)),
        "".join(f"({ply}) {move} " for ply, move in enumerate(MOVES, 1)),
        "".join(
            f"{left}    {right}\n"
            for left, right in zip(ROWS[:5], [*ROWS[5:], "8.", "9.", "10."], strict=True)
        ),
        "".join(
            f"{left};{right}\n".replace(". ", ";")
            for left, right in zip(ROWS[:4], [*ROWS[4:], ""], strict=True)
        ),
        "{Played at\nschool, after 1a1}\n" + BODY.replace("\n3.", " {a comment :(\n[over] {two} lines}\n3."),
        BODY.replace("\n2.", " (1... 1a1 {so)} (1... 1d4\n2. 1a1) 2. 1b1)\n2."),
        "Our game (the first\n" + BODY,
        BODY.replace("x1a4", " (x1a4)").replace("1b3 ", "1b3 (1a1, 1a2) "),
    ],
)
def test_bare_lists_as_people_type_them(text):
    assert read_record(text).history == RECORD.history


def test_typed_tags_are_not_taken_for_a_title():
    assert read_record("Size: 7×7\nRULES: Expert\n1g7").history.game is game_of(size=7, rules="expert")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1a1 1b1\n\n2b2", "Line 3: “2b2”: 2b2 needs four spheres under it."),
        ("1a1\r\nbanana\r\n1b1", "Line 2: “banana” is not a move"),
        ("la1\n1b1", "Line 1: “la1” is not a move"),
        ("1z9\n1b1", "Line 1: “1z9”"),
        ("1. e4 e5\n2. 1b1", "Line 1: “e4” is not a move"),
        ("banana 1a1\n1b1", "Line 1: “banana”"),
        ("1a1 111 1b1", "Line 1: “111”"),
        ('[Size "4"]\noops\n1a1', "Line 2: “oops”"),
        ("1a1 1-0 1b1", "Line 1: “1b1”: Nothing may follow the result"),
        ('[Size "7"\n1a1', "is not a tag"),
        ('[Size "5"]\n1a1', "55 and 91"),
        ('1a1\n[Size "7"]', "Line 2: A record holds one game"),
        (CLEAN + CLEAN, "A record holds one game"),
        (f'[Result "1-0"]\n{GAMES[0]["moves"]}', "the moves end in 0-1"),
        ('[Result "1-0"] [Reason "apex"] 1a1', "the moves stop before that"),
        ("Just a title", "no moves in this record. Moves look like 1b2"),
        ("1. 1a1\n2. 1c1 1d1", "Line 2: “2.” does not fit"),
        ("1. 1a1 1b1\n3. 1c1 1d1", "Line 2: “3.” does not fit"),
        ("1. 1a1 1b1 1c1\n2. 1d1", "Line 2: “2.” does not fit"),
        ("1. ... 1a1\n2. 1c1 1d1", "Line 1: “1.” does not fit"),
        ("1. 1a1\n2. 1b1\n4. 1c1", "Line 3: “4.” does not fit"),
        (
            "1a1 1d4 1a2 1d3 1b1 1c1 1b2 (1a1, 1a2) 1c4",
            "Line 1: “1b2”: The bracket after it may be a take-back",
        ),
        ("1) 1b2 (good 1c3\n2) 1b3 1c2", "Line 1: “(” is never closed"),
        ("Light: 1b2\nDark: 1c3\n1b3", "Line 1: “Light: 1b2” has moves where a name belongs"),
        ("1a1 1b1 111", "Line 1: “111”"),
        ("1. 1a1 1b1\n2. 1c1 1d1\n\n1. 1a4 1b4", "Line 4: the numbers start again"),
        ("1. 1a1 1b1\n2. 1c1 {good\n1d1", "Line 2: “{” is never closed"),
        ("1. 1a1 (1. 1b1 (1. 1c1) 1d1", "Line 1: “(” is never closed"),
        ('[Szie "3"]\n1a1', "Did you mean Size?"),
        ("Szie: 3\n1a1", "Did you mean Size?"),
        ('[Ruleset "expert"] 1a1', "Did you mean Rules?"),
        ('[Sideway "yes"] 1a1', "Did you mean Sideways?"),
        ("a\n" * 131_000, "at most 10000 lines"),
        ("\xff\xd8\xff\xe0\x00\x10JFIF\x00\x01 1a1", "not a text file"),
    ],
    ids=lambda text: ascii(text[:30]),
)
def test_nothing_that_might_be_a_move_is_skipped(text, cause):
    with pytest.raises(Refusal) as refused:
        read_record(text)
    assert cause in str(refused.value)


def test_chess_names_may_be_typed_and_other_programs_tags_are_ignored():
    assert read_record("White: Ann\nBlack: Bo\n1a1").names == ("Ann", "Bo")
    others = (
        '[Site "3"] [Name "Pylos"] [Round "3"] [Event "4x4"] [TimeControl "300"] [Side "1"] [GameId "77"]'
    )
    assert read_record(f"{others} 1a1").history.game is game_of()


@pytest.mark.parametrize(
    "head",
    [
        "Size 3\nRules basic\nLight: Ada  Dark: Grace",
        "Light: Ada, Size: 3; Dark: Grace Rules = basic",
        "Dimensione: 3\nRegole: basic\nChiaro: Ada\nScuro: Grace",
    ],
)
def test_typed_tags_may_lack_a_colon_share_a_line_or_be_italian(head):
    record = read_record(f"{head}\n1b2")
    assert (record.history.game, record.names) == (game_of(size=3, rules="basic"), ("Ada", "Grace"))
