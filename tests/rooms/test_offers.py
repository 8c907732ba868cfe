import pytest

from app.rooms import endings, moves, offers, rematch
from app.rooms.clock import new_clock
from app.web.room.views.announcements import offer_in_words
from pylos.rules.game import Outcome
from tests.rooms.making import HOLDERS, after, refusal, room_with


def agreed(room, kind, asker="ada", other="bob"):
    return offers.accept(offers.make(room, 0, asker, kind), 0, other, kind)


def declined(room, kind):
    return offers.decline(offers.make(room, 0, "ada", kind), 0, "bob", kind)


def test_a_draw_needs_the_other_side():
    room = offers.make(room_with("1a1 1b1"), 0, "ada", "draw")
    assert offers.make(room, 0, "ada", "draw") is room
    assert refusal(offers.accept, room, 0, "ada", "draw") == "own_offer"
    assert refusal(offers.accept, room, 0, "stranger", "draw") == "no_seat"
    assert refusal(offers.accept, room, 0, "bob", "undo") == "no_offer"
    assert offers.accept(room, 0, "bob", "draw").result == Outcome(None, "agreement")
    assert offers.make(room, 0, "bob", "draw").result == Outcome(None, "agreement")


@pytest.mark.parametrize(("kind", "moves_after"), [("draw", "1c1 1d1"), ("undo", "1c1")])
def test_an_offer_lapses_with_a_move_and_says_so(kind, moves_after):
    room = after(offers.make(room_with("1a1 1b1"), 0, "ada", kind), moves_after)
    assert refusal(offers.accept, room, 0, "bob", kind) == "no_offer"
    assert "lapsed" in str(offer_in_words(room, (0,)))
    assert after(room, "1a4").offer is None


def test_a_draw_may_be_offered_with_a_move():
    room = after(offers.make(room_with("1a1 1b1"), 0, "ada", "draw"), "1c1")
    assert offers.accept(room, 0, "bob", "draw").result == Outcome(None, "agreement")


def test_a_request_to_undo_says_what_goes_and_two_that_cross_accept_nothing():
    room = offers.make(room_with("1a1 1b1"), 0, "ada", "undo")
    assert str(offer_in_words(room, (1,))) == "Ada asks to undo their move and the reply."
    assert refusal(offers.make, room, 0, "bob", "undo") == "offer_pending"
    assert offers.make(room, 0, "ada", "undo") is room


def test_offers_made_in_vain_must_wait_longer_each_time():
    room = declined(room_with("1a1 1b1"), "undo")
    assert refusal(offers.make, room, 0, "ada", "undo") == "offered_recently"
    room = after(declined(after(room, "1c1 1d1"), "undo"), "1a4 1b4")
    assert refusal(offers.make, room, 0, "ada", "undo") == "offered_recently"
    assert offers.make(after(room, "1c4 1d4"), 0, "ada", "undo").offer.state == "open"


def test_withdrawing_an_offer_does_not_make_room_for_another():
    room = offers.decline(offers.make(room_with("1a1 1b1"), 0, "ada", "draw"), 0, "ada", "draw")
    assert refusal(offers.make, room, 0, "ada", "draw") == "offered_recently"


@pytest.mark.parametrize(("played", "left"), [("1a1 1b1 1c1", 2), ("1a1 1b1 1c1 1d1", 2), ("1a1", 0)])
def test_an_undo_goes_back_to_before_the_askers_last_move(played, left):
    room = agreed(room_with(played), "undo")
    assert (room.ply, room.turn, room.undos) == (left, 0, 1)


def test_a_late_retry_cannot_replay_an_undone_move():
    assert refusal(moves.play, agreed(room_with("1a1"), "undo"), 0, "ada", "1a1", 0, 0) == "stale_undos"


def test_moves_already_played_cannot_be_undone():
    assert refusal(offers.make, room_with("1b1", opening="1a1"), 0, "ada", "undo") == "nothing_to_undo"


def test_abort_is_for_before_both_have_moved():
    assert endings.abort(room_with("1a1"), 0, "bob").result == Outcome(None, "aborted")
    assert refusal(endings.abort, room_with("1a1 1b1"), 0, "bob") == "too_late_to_abort"


def test_a_rematch_swaps_colours_and_carries_score_and_odds():
    room = room_with("1b1 1c1", new_clock((60, 30), 2), opening="1a1")
    assert refusal(offers.make, room, 0, "ada", "rematch") == "no_rematch"
    second = rematch.rematch_of(agreed(endings.resign(room, 0, "bob"), "rematch"), 0)
    assert [(player.name, player.score) for player in second.players] == [("Bob", 0), ("Ada", 1)]
    assert (second.history.moves, second.clock.left, second.status) == (("1a1",), (30, 60), "playing")
    assert rematch.scores(agreed(second, "draw")) == [0.5, 1.5]
    assert rematch.scores(endings.abort(second, 0, "ada")) == [0, 1]


def test_a_rematch_can_be_asked_for_twice():
    room = declined(declined(endings.resign(room_with(), 0, "ada"), "rematch"), "rematch")
    assert refusal(offers.make, room, 0, "ada", "rematch") == "offered_recently"
    assert agreed(room, "rematch", "bob", "ada").rematch_id


def test_strat_o_sphere_has_no_draws_or_undos_and_a_rematch_needs_all_four():
    room = room_with("1a1", game="stratosphere")
    assert {refusal(offers.make, room, 0, "ada", kind) for kind in ("draw", "undo")} == {"not_in_this_game"}
    room = endings.resign(room, 0, "cy")
    assert room.result == Outcome(None, "resignation")
    for holder in HOLDERS:
        assert not room.rematch_id
        room = offers.make(room, 0, holder, "rematch")
    assert room.rematch_id
