"""A room's chat, as one audience sees it."""

from markupsafe import Markup

from app import access
from app.access import Shown
from app.dates import moment
from app.rooms import chat
from app.rooms.room import ChatMessage, Room
from app.web.board.colours import colour_name
from app.web.http.rendering import fragment, render
from app.web.room.views.audience import Audience
from app.web.room.views.players import as_text, player_name
from pylos.text import Text


def chat_parts(stored: Room, room: Shown, audience: Audience) -> dict[str, Markup]:
    """The notes tell of lines that `room` leaves out, so they need it as it is stored too."""
    sight, seats = audience.sight, audience.seats
    messages = [message_part(room, line, audience.language, is_own=line.seat in seats) for line in room.chat]
    others = [(seat,) for seat, player in enumerate(room.players) if player and seat not in seats]
    wrote_freely = any(line.seat in seats and line.text not in chat.PHRASES for line in room.chat)
    has_spectators = seats and access.spectators_chat(stored, sight, has_asked=True)
    notes = fragment(
        audience.language,
        "room/chat_notes.html",
        holds_back=bool(access.held_back(stored, sight)),
        allows_more=bool(seats) and room.terms.strangers and not access.wants_only_phrases(room, seats),
        is_held_back=wrote_freely and any(access.wants_only_phrases(room, other) for other in others),
        spectators_url=f"/r/{room.id}/spectators" if has_spectators else None,
    )
    return {"chat": render(audience.language, "room/chat.html", lines=messages), "chat-notes": notes}


def message_part(room: Shown, message: ChatMessage, language: str, is_own: bool = False) -> Markup:
    return fragment(
        language,
        "room/chat_message.html",
        number=message.number,
        name=_speaker(room, message),
        watching=message.seat is None,
        words=chat.PHRASES.get(message.text, message.text),
        at=moment(message.at) if message.at else None,
        report_url=None if is_own else f"/report?room={room.id}&line={message.number}",
    )


def _speaker(room: Shown, message: ChatMessage) -> Text | None:
    # Somebody who spoke and then gave up their seat keeps their own name.
    if message.seat is not None and (player := room.players[message.seat]) and player.name == message.name:
        return player_name(room, message.seat)
    if message.seat is not None and not message.name:
        return colour_name(room.game, message.seat)
    return as_text(message.name) if message.name else None
