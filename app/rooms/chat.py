from dataclasses import replace

from app.refusals import Conflict, Forbidden
from app.rooms.room import ChatMessage, LineEdit, Room
from app.rooms.seats import held_seats, seated
from pylos.refusals import Malformed
from pylos.text import Text
from pylos.typed import clean_name, one_line

MAX_LINE = 140
KEPT = 60
"""A room shows this many messages by players, and as many by spectators, who so can't crowd them out."""
MAX_LINES = 5000
PHRASES = {
    phrase.template: phrase
    for phrase in (Text("Hello"), Text("Good luck"), Text("Well played"), Text("Thanks"))
}


def say(
    room: Room, holder: str | None, person: str, text: str, name: str = "", at: float | None = None
) -> Room:
    """Add a message. A player speaks under the seat's name and a spectator under `name`."""
    text = one_line(text)
    _check_terms(room, text)
    if not text:
        raise Malformed("empty_line", Text("Type something to say."))
    if len(text) > MAX_LINE:
        raise Malformed("line_too_long", Text("A line can have at most %(n)s characters.", n=MAX_LINE))
    seat = next(iter(room.seats_of(holder)), None)
    player = None if seat is None else room.players[seat]
    if room.chat_count >= MAX_LINES * (2 if player else 1):
        raise Conflict("chat_full", Text("This room's chat is full."))
    line = ChatMessage(
        room.chat_count + 1, seat, player.name if player else clean_name(name), text, person, at
    )
    alike = [earlier for earlier in room.chat if (earlier.seat is None) == (seat is None)]
    dropped = alike[0] if len(alike) >= KEPT else None
    return replace(
        room, chat_count=line.number, chat=(*(kept for kept in room.chat if kept is not dropped), line)
    )


def _check_terms(room: Room, text: str) -> None:
    if room.terms.chat == "off":
        raise Forbidden("turned_off", Text("Chat is turned off in this game."))
    if room.terms.chat == "phrases" and text not in PHRASES:
        phrases = ", ".join(PHRASES)
        raise Forbidden(
            "phrases_only", Text("This tournament allows only set phrases: %(all)s.", all=phrases)
        )


def of_players(room: Room) -> list[ChatMessage]:
    return [line for line in room.chat if line.seat is not None]


def of_spectators(room: Room) -> list[ChatMessage]:
    return [line for line in room.chat if line.seat is None]


def allow(room: Room, now: float, holder: str | None, is_allowed: bool = True) -> Room:
    for seat in held_seats(room, holder):
        if (player := room.players[seat]) and player.allows_chat != is_allowed:
            room = seated(room, seat, replace(player, allows_chat=is_allowed))
    return room


def edited(room: Room, edit_line: LineEdit) -> Room:
    """The result is a new object if there is any chat, since older lines than these may change."""
    return replace(room, chat=tuple(filter(None, map(edit_line, room.chat)))) if room.chat_count else room
