"""A room's chat, as one audience sees it."""

from collections.abc import Set

from markupsafe import Markup

from app.dates import moment
from app.rooms import chat
from app.rooms.room import ChatMessage, Room
from app.text import Text
from app.web.board.colours import colour_name
from app.web.http.rendering import fragment, render
from app.web.room.views.audience import Audience
from app.web.room.views.players import as_text, player_name


def muted_in(room: Room, avoided: Set[str]) -> frozenset[str]:
    """Only those who have spoken are kept, so that most visitors still share one rendering."""
    return frozenset(line.person for line in room.chat if line.person and line.person in avoided)


def chat_parts(room: Room, audience: Audience) -> dict[str, Markup]:
    seats, may_read = audience.seats, room.terms.public_chat or audience.seats or audience.supervises
    held_back = chat.held_back_from(room, seats)
    messages = [
        message_part(room, message, audience.language, is_own=message.seat in seats)
        for message in (chat.visible_to(room, seats) if may_read else ())
        if message not in held_back and message.person not in audience.muted
    ]
    others = [(seat,) for seat, player in enumerate(room.players) if player and seat not in seats]
    has_spectators_chat = room.terms.separate_chats and any(line.seat is None for line in room.chat)
    notes = fragment(
        audience.language,
        "room/chat_notes.html",
        holds_back=any(line.person not in audience.muted for line in held_back),
        allows_more=bool(seats) and room.terms.strangers and not chat.wants_only_phrases(room, seats),
        is_held_back=any(line.seat in seats for other in others for line in chat.held_back_from(room, other)),
        spectators_url=f"/r/{room.id}/spectators" if seats and room.result and has_spectators_chat else None,
    )
    return {"chat": render(audience.language, "room/chat.html", lines=messages), "chat-notes": notes}


def message_part(room: Room, message: ChatMessage, language: str, is_own: bool = False) -> Markup:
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


def _speaker(room: Room, message: ChatMessage) -> Text | None:
    # Somebody who spoke and then gave up their seat keeps their own name.
    if message.seat is not None and (player := room.players[message.seat]) and player.name == message.name:
        return player_name(room, message.seat)
    if message.seat is not None and not message.public_name:
        return colour_name(room.game, message.seat)
    return as_text(message.name) if message.public_name else None
