"""The parts beside the board. Each is rendered from a small value, and sent when that value changes."""

from typing import NamedTuple

from app.dates import moment
from app.rooms import chat
from app.rooms.fair_play import is_a_contest
from app.rooms.room import ChatMessage, Room, SeatRating
from app.rules.game import Plan
from app.text import Text
from app.web.board.colours import colour_name
from app.web.room.views.announcements import move_in_words
from app.web.room.views.audience import Audience
from app.web.room.views.controls import after_buttons, game_buttons, offer_box
from app.web.room.views.players import Named, as_text, name_plates, names_in, player_name
from app.web.room.views.remarks import all_time_score, remark_of
from app.web.room.views.status import YOUR_MOVE, StatusText, series_score, status_of

Parts = dict[str, tuple[str, NamedTuple]]
"""Each part's name, template and value."""


class StatusBox(NamedTuple):
    status: StatusText
    phase: str
    turn: int | None
    seated: bool
    must_fill: bool
    score: str | None
    rating: SeatRating | None
    deadline: float | None


class Company(NamedTuple):
    others: tuple[Named, ...]
    """The other players who have a profile."""
    score: Text | None


class WaysOut(NamedTuple):
    room_id: str
    is_a_contest: bool


class Sentence(NamedTuple):
    id: str
    words: Text | None


class Discard(NamedTuple):
    is_left: bool | None
    is_yours: bool


class FreeSeats(NamedTuple):
    seats: tuple[tuple[int, str, Text], ...]
    seated: bool
    duel: bool


class NoButtons(NamedTuple):
    pass


class ChatRow(NamedTuple):
    number: int
    name: Text | None
    watching: bool
    words: Text | str
    at: str | None


def turn_parts(room: Room, audience: Audience, plan: Plan | None) -> Parts:
    """List the parts that any move may change."""
    seats, phase = audience.seats, room.status
    status, offer, move = status_of(room, seats, plan), offer_box(room, seats), move_in_words(room)
    turn = room.turn if room.is_on else None
    own = room.players[seats[0]] if phase == "finished" and len(seats) == 1 else None
    rating = own.rating if own and own.rating and own.rating.change is not None else None
    box = StatusBox(
        status,
        phase,
        turn,
        bool(seats),
        bool(plan and plan.fills),
        series_score(room, seats),
        rating,
        room.flag_at if room.is_slow else None,
    )
    undone = room.offer and (room.offer.kind, room.offer.state) == ("undo", "accepted")
    parts: Parts = {
        "status": ("room/status.html", box),
        "offer": ("room/offer.html", offer),
        "buttons": _buttons(room, audience),
        "heard-move": ("room/sentence.html", Sentence("heard-move", None if undone else move)),
        "heard-offer": ("room/sentence.html", Sentence("heard-offer", offer.words)),
        "heard-status": ("room/sentence.html", Sentence("heard-status", _announcement(room, status))),
        "remark": ("room/remark.html", remark_of(room, seats)),
        "last-move": ("room/sentence.html", Sentence("last-move", move)),
    }
    if not room.game.duel:
        is_left = room.game.discard_left(room.history.position) if phase == "playing" else None
        parts["discard"] = "room/discard.html", Discard(is_left, bool(plan and "tomb" in plan.special_moves))
    return parts


def seat_parts(room: Room, seats: tuple[int, ...]) -> Parts:
    """List the parts that change only with the players or the status."""
    is_open = room.status == "waiting" and not room.invited and not (seats and room.terms.rated)
    game, free = room.game, room.empty_seats if is_open else []
    choices = tuple((seat, game.colours[seat], colour_name(game, seat)) for seat in free)
    parts: Parts = {
        f"player-{plate.seat}": ("board/player.html", plate) for plate in name_plates(room, seats)
    }
    others = tuple(named for named in names_in(room, but=seats) if named.person)
    return parts | {
        "seats": ("room/seats.html", FreeSeats(choices, bool(seats), game.duel)),
        "company": ("room/company.html", Company(others, all_time_score(room, seats))),
        "ways-out": ("room/ways_out.html", WaysOut(room.id, is_a_contest(room))),
    }


def chat_rows(room: Room, audience: Audience) -> list[ChatRow]:
    if not (room.terms.public_chat or audience.seats or audience.supervises):
        return []
    return [
        ChatRow(
            line.number,
            _speaker(room, line),
            line.seat is None,
            chat.PHRASES.get(line.text, line.text),
            moment(line.at) if line.at else None,
        )
        for line in chat.heard_by(room, audience.seats)
    ]


def _speaker(room: Room, line: ChatMessage) -> Text | None:
    # Somebody who spoke and then gave up their seat keeps their own name.
    if line.seat is not None and (player := room.players[line.seat]) and player.name == line.name:
        return player_name(room, line.seat)
    if line.seat is not None and not line.name:
        return colour_name(room.game, line.seat)
    return as_text(line.name) if line.name else None


def _buttons(room: Room, audience: Audience) -> tuple[str, NamedTuple]:
    if room.result:
        return "room/after_buttons.html", after_buttons(room, audience)
    if audience.seats and room.status == "playing":
        return "room/game_buttons.html", game_buttons(room, audience.seats)
    return "room/no_buttons.html", NoButtons()


def _announcement(room: Room, status: StatusText) -> Text | None:
    if room.result:
        stop = "" if status.headline.template.endswith("!") else "."
        return Text("%(headline)s%(stop)s %(hint)s", headline=status.headline, stop=stop, hint=status.hint)
    return YOUR_MOVE if status.mood == "mine" else None
