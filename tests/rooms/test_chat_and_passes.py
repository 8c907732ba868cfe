import pytest

from app import codes
from app.rooms import chat, passes
from pylos.typed import clean_name, one_line
from tests.rooms.making import refusal, room_with


def test_spectators_cannot_crowd_out_the_players():
    room = chat.say(room_with(), "ada", "ada", "hello")
    for _ in range(chat.KEPT + 5):
        room = chat.say(room, "eve", "eve", "noise")
    assert (room.chat[0].text, len(room.chat)) == ("hello", chat.KEPT + 1)


def test_a_line_is_one_line_of_up_to_140_characters():
    assert chat.say(room_with(), "ada", "ada", "a\r\nb\x00\u202e").chat[0].text == "a b"
    assert len(chat.say(room_with(), "ada", "ada", "é" * 140).chat[0].text) == 140
    assert refusal(chat.say, room_with(), "ada", "ada", "é" * 141) == "line_too_long"
    assert refusal(chat.say, room_with(), "ada", "ada", " \t") == "empty_line"


def test_a_pass_works_once_and_not_for_long():
    room = passes.issue(room_with(), 0, "bob", "code")
    assert refusal(passes.redeem, room, codes.LIFETIME, "phone", "code") == "no_such_pass"
    assert refusal(passes.redeem, passes.issue(room, 1, "bob", "newer"), 2, "phone", "code") == "no_such_pass"
    room = passes.redeem(room, 1, "phone", "code")
    assert room.seats_of("phone") == room.seats_of("bob") == (1,)
    assert refusal(passes.redeem, room, 2, "thief", "code") == "no_such_pass"


@pytest.mark.parametrize("unseen", ["\u200d", "\u00ad", "\u2060 \u200e", "\u0301\u0301", "\ufe0f"])
def test_what_cannot_be_seen_is_no_name_and_no_line(unseen):
    assert clean_name(unseen) == ""
    assert refusal(chat.say, room_with(), "ada", "ada", unseen) == "empty_line"


def test_a_pile_of_marks_is_cut_down_and_real_writing_is_kept():
    assert one_line("a" + "\u0301\u200d" * 67 + "b").count("\u0301") == 4
    for writing in ("Nguye\u0302\u0303n", "น้ำผึ้ง", "क्\u200dष", "👨\u200d👩\u200d👧", "1\ufe0f\u20e3", "שָׁלוֹם"):
        assert one_line(writing) == writing
