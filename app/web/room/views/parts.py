"""The parts of a room's page beside the board, by name."""

from functools import partial

from markupsafe import Markup

from app.access import Shown
from app.rooms.fair_play import is_a_contest
from app.rooms.listing import may_list
from app.web.board.colours import colour_name
from app.web.http.rendering import fragment
from app.web.room.views.announcements import move_in_words
from app.web.room.views.audience import Audience
from app.web.room.views.controls import after_buttons, game_buttons, offer_box
from app.web.room.views.lead import lead_parts
from app.web.room.views.players import far_and_near, name_plates, names_in
from app.web.room.views.remarks import remark_of
from app.web.room.views.status import StatusText, series_score, status_of, threat_in_words
from app.web.room.views.story import story_of
from app.web.room.views.turns import last_turn_in_words
from pylos.rules.game import Plan
from pylos.text import Text

_IS_PUBLIC = Text("Anybody can find this game, and watch.")


def turn_parts(
    room: Shown, audience: Audience, plan: Plan | None, threats: tuple[int, ...]
) -> dict[str, Markup]:
    """Render the parts that any move may change."""
    seats, phase, part = audience.seats, room.status, partial(fragment, audience.language)
    status, offer, move = status_of(room, seats, plan), offer_box(room, seats), move_in_words(room)
    warning = threat_in_words(room, threats)
    own = room.players[seats[0]] if phase == "finished" and len(seats) == 1 else None
    undone = room.offer and (room.offer.kind, room.offer.state) == ("undo", "accepted")
    sentences = {
        "announce-move": None if undone else move,
        "announce-offer": offer.words,
        "announce-status": _announcement(room, status),
        "last-move": last_turn_in_words(room, seats),
    }
    parts = {name: part("room/sentence.html", id=name, words=words) for name, words in sentences.items()}
    parts["status"] = part(
        "room/status.html",
        status=status,
        phase=phase,
        warning=warning,
        savings=story_of(room, seats).summary,
        is_far=room.terms.one_device and room.is_on and room.turn in far_and_near(room, seats)[0],
        colour=room.game.colours[room.turn] if room.terms.one_device and room.is_on else None,
        turn=room.turn if room.is_on else None,
        seated=bool(seats),
        must_fill=bool(plan and plan.fills),
        score=series_score(room, seats),
        rating=own.rating if own and own.rating and own.rating.change is not None else None,
        deadline=room.flag_at if room.is_slow else None,
    )
    parts["offer"] = part("room/offer.html", offer)
    parts["remark"] = part("room/remark.html", remark_of(room, seats))
    if room.result:
        parts["buttons"] = part("room/after_buttons.html", after_buttons(room, audience))
    elif seats and phase == "playing":
        parts["buttons"] = part("room/game_buttons.html", game_buttons(room, seats))
    else:
        parts["buttons"] = part("room/no_buttons.html")
    if not seats:
        parts |= lead_parts(room, audience.language)
    if not room.game.duel:
        is_left = room.game.discard_left(room.history.position) if phase == "playing" else None
        is_yours = bool(plan and "tomb" in plan.special_moves)
        parts["discard"] = part("room/discard.html", is_left=is_left, is_yours=is_yours)
    return parts


def seat_parts(room: Shown, audience: Audience) -> dict[str, Markup]:
    """Render the parts that change only with the players or the status."""
    game, seats, part = room.game, audience.seats, partial(fragment, audience.language)
    is_open = room.status == "waiting" and not room.invited and not (seats and room.terms.rated)
    free = tuple((seat, game.colours[seat], colour_name(game, seat)) for seat in room.empty_seats if is_open)
    others = tuple(named for named in names_in(room, but=seats) if named.seat is not None)
    listing = {"is_listed": room.is_listed, "may_switch": room.is_listed or may_list(room, seats)}
    listing |= {
        "was_listed": room.was_listed,
        "is_open": room.visibility == "open" and bool(room.empty_seats),
    }
    has_spectators = (
        seats and room.status == "playing" and not (room.terms.tournament or room.terms.one_device)
    )
    return {
        **{f"player-{plate.seat}": part("board/player.html", plate) for plate in name_plates(room, seats)},
        "seats": part(
            "room/seats.html", seats=free, seated=bool(seats), duel=game.duel, is_listed=room.is_listed
        ),
        "story": part("room/story.html", story=story_of(room, seats), query=audience.viewpoint.query(ply="")),
        "company": part("room/company.html", others=others, room_id=room.id),
        "reporting": part("room/reporting.html", others=others, room_id=room.id),
        "is-public": part(
            "room/sentence.html", id="is-public", words=_IS_PUBLIC if seats and room.is_listed else None
        ),
        "listing": part("room/listing.html", is_waiting=False, is_seated=bool(seats), **listing),
        "listing-waiting": part("room/listing.html", is_waiting=True, is_seated=bool(seats), **listing),
        "to-watch": part("room/to_watch.html", room_id=room.id if has_spectators else None),
        "sharing": part("room/sharing.html", room_id=room.id, last_ply=room.ply if room.result else None),
        "position-links": part("room/position_links.html", room_id=room.id, is_a_contest=is_a_contest(room)),
    }


def _announcement(room: Shown, status: StatusText) -> Text | None:
    if room.result:
        stop = "" if status.headline.template.endswith("!") else "."
        return Text("%(headline)s%(stop)s %(hint)s", headline=status.headline, stop=stop, hint=status.hint)
    return status.headline if status.mood == "mine" else None
