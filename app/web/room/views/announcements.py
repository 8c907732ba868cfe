"""Offers as sentences, and moves in notation for a screen reader."""

from functools import lru_cache, reduce

from app.access import Shown
from app.rooms.room import Offer
from app.web.board.pieces import LastTurn, last_turn_of
from app.web.room.views.players import short_name
from app.web.room.views.turns import turn_in_words
from pylos.rules.game import Game, Step
from pylos.text import Text, joined

_ANSWERED = {
    ("draw", "declined"): Text("The draw was declined."),
    ("undo", "declined"): Text("The undo was declined."),
    ("rematch", "declined"): Text("The rematch was declined."),
    ("draw", "lapsed"): Text("The offer of a draw lapsed with that move."),
    ("undo", "lapsed"): Text("The request to undo lapsed with that move."),
    ("undo", "accepted"): Text("The move was undone."),
    ("rematch", "accepted"): Text("The rematch has begun."),
}


def move_in_words(room: Shown) -> Text | None:
    if not room.ply:
        return None
    turn = last_turn_of(room.history)
    return _with_notation(room.game, turn, short_name(room, turn.seat), room.history.moves[-1] == "fill")


@lru_cache(maxsize=1024)
def _with_notation(game: Game, turn: LastTurn, who: Text, filled: bool) -> Text:
    names = game.pyramid.names
    (source, target), *rest = turn.steps
    if target is None:
        return Text("%(who)s discarded a sphere.", who=who)
    if filled:
        return Text("%(who)s filled the level.", who=who)
    if source is None:
        words = Text("%(who)s placed on %(cell)s.", who=who, cell=names[target])
    else:
        words = Text(
            "%(who)s moved %(source)s to %(cell)s.", who=who, source=names[source], cell=names[target]
        )
    if turn.squares:
        words = joined(words, turn_in_words(game, turn._replace(steps=(Step(None, target), *rest)), who))
    taken = ", ".join(names[step.source] for step in rest if step.source is not None)
    return Text("%(move)s Taken back: %(cells)s.", move=words, cells=taken) if taken else words


def offer_in_words(room: Shown, seats: tuple[int, ...]) -> Text | None:
    offer = room.offer
    if not offer or room.terms.one_device:
        return None
    if offer.state != "open":
        return _ANSWERED.get((offer.kind, offer.state))
    words = _on_offer(room, offer, seats)
    return joined(words, Text("It is public too.")) if offer.kind == "rematch" and room.is_listed else words


def _on_offer(room: Shown, offer: Offer, seats: tuple[int, ...]) -> Text:
    is_mine, who = bool(set(seats) & set(offer.agreed)), short_name(room, offer.seat)
    if offer.kind == "draw":
        return Text("You have offered a draw.") if is_mine else Text("%(who)s offers a draw.", who=who)
    if offer.kind == "rematch" and not room.game.duel:
        names = (short_name(room, seat) for seat in range(room.game.seats) if seat not in offer.agreed)
        awaited = reduce(
            lambda first, second: Text("%(first)s, %(second)s", first=first, second=second), names
        )
        return Text("Rematch? Still to accept: %(names)s.", names=awaited)
    if offer.kind == "rematch" and room.favoured is not None:
        if is_mine:
            return Text("You have offered a rematch with a handicap.")
        if room.favoured in seats:
            return Text("%(who)s offers a rematch, and one sphere to you.", who=who)
        if room.favoured == offer.seat:
            return Text("%(who)s asks for a rematch with one sphere more.", who=who)
        return Text("%(who)s offers a rematch with a handicap.", who=who)
    if offer.kind == "rematch":
        return Text("You have offered a rematch.") if is_mine else Text("%(who)s offers a rematch.", who=who)
    if room.turn == offer.seat:
        if is_mine:
            return Text("You have asked to undo your move and the reply.")
        return Text("%(who)s asks to undo their move and the reply.", who=who)
    if is_mine:
        return Text("You have asked to undo your move.")
    return Text("%(who)s asks to undo their last move.", who=who)
