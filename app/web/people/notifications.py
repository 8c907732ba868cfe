"""What a notification says. It is worded when it is sent, from the game as it then stands."""

from contextlib import suppress

from app import access
from app.access import Shown
from app.live.site import Site
from app.push.messages import Message
from app.refusals import Damaged, NotFound
from app.rooms.clock import DAY
from app.rooms.notifications import Kind, Notification, running_low_at
from app.store import reports
from app.web.http.badge import BEGUN, OFFER, YOUR_MOVE, is_pressing
from app.web.http.rendering import translate
from app.web.room.views.announcements import move_in_words
from app.web.room.views.controls import offer_box
from app.web.room.views.players import names_in, tournament_label, tournament_name
from app.web.room.views.setups import clock_label, title_of
from app.web.room.views.status import status_of
from pylos.text import Text

LASTS, A_ROUND_LASTS = 7 * DAY, 1800

Words = tuple[Text, list[Text | None]]
"""A title, and the sentences under it."""


async def compose(site: Site, notification: Notification, language: str) -> Message | None:
    with suppress(NotFound, Damaged):
        of_its_kind = {Kind.WOODEN: _of_a_wooden_board, Kind.REPORT: _of_a_report}
        return await of_its_kind.get(notification.kind, _of_a_room)(site, notification, language)
    return None


async def _of_a_room(site: Site, notification: Notification, language: str) -> Message | None:
    room, now = await site.rooms.get(notification.subject), site.now()
    seats = room.seats_of(notification.person)
    is_here = site.room_feeds.is_looked_at(room.id, notification.person)
    if is_here or site.presence.is_looking_elsewhere(room.id, seats):
        return None
    viewer = await site.games.viewer_for(notification.person)
    # A lock screen must not show the names of a tournament's pupils.
    shown = access.in_public(viewer.words, room) if room.terms.tournament else access.seen_by(viewer, room)
    if not (words := _words(shown, notification, now)):
        return None
    title, sentences = words
    body = " ".join(translate(language, each) for each in sentences if each)
    is_mine = room.flag_at is not None and (room.turn in seats or is_pressing(room))
    lasts = max(1, round((room.flag_at or 0) - now)) if is_mine else LASTS
    # A dozing phone holds back any other for minutes, while somebody waits at the board.
    can_wait = notification.kind == Kind.RESULT or (room.is_slow and notification.kind == Kind.MOVE)
    return Message(translate(language, title), body, f"/r/{room.id}", lasts, not can_wait)


def _words(room: Shown, notification: Notification, now: float) -> Words | None:
    seats = room.seats_of(notification.person)
    others = [each.name for each in names_in(room, but=seats, by_colour=False)]
    other = others[0] if len(others) == 1 else title_of(room.game.setup)
    against = Text("Against %(name)s.", name=other) if len(others) == 1 else None
    if label := tournament_label(room):
        against = Text("%(name)s.", name=label)
    offer, is_my_move = offer_box(room, seats), room.is_turn_of(seats)
    offered = offer.words if offer.to_answer else None
    if offered and label:
        offered = OFFER
    if room.invited and room.invited.person == notification.person:
        terms = title_of(room.game.setup)
        if room.clock:
            terms = Text("%(game)s · %(clock)s", game=terms, clock=clock_label(room.clock))
        return Text("%(name)s challenges you", name=other), [terms]
    if not seats or room.status == "waiting":
        return None
    if notification.kind == Kind.LOW_TIME:
        is_low = is_my_move and (running_low_at(room) or now + 1) <= now
        return (Text("Your time is running low"), [against]) if is_low else None
    if offered and (room.result or notification.kind == Kind.OFFER):
        return offered, [against if label else None, YOUR_MOVE if is_my_move else None]
    if room.result:
        headline, why, _ = status_of(room, seats)
        is_named = not label and str(other) in str(why)
        return (
            (headline, [None if is_named else against, None if label else why])
            if notification.kind == Kind.RESULT and not room.rematch_id
            else None
        )
    if notification.kind in (Kind.SEATED, Kind.BEGUN) and not room.turns:
        title = (
            Text("%(name)s took the seat", name=other)
            if notification.kind == Kind.SEATED and against
            else BEGUN
        )
        return title, [against if title is BEGUN else None, status_of(room, seats).headline]
    if not is_my_move:
        return None
    if label or len(others) > 1 or not room.ply or (room.offer and room.offer.state == "accepted"):
        return YOUR_MOVE, [against, offered or move_in_words(room)]
    return YOUR_MOVE, [
        Text("%(colour)s played %(move)s.", colour=other, move=room.history.moves[-1]),
        offered,
    ]


async def _of_a_wooden_board(site: Site, notification: Notification, language: str) -> Message | None:
    tournament = await site.tournaments.get(notification.subject)
    if tournament.number_of(notification.person) not in tournament.playing:
        return None
    if site.tournament_feeds.is_looked_at(tournament.id, notification.person):
        return None
    body = Text("%(name)s: you play on a wooden board.", name=tournament_name(tournament.name))
    return Message(
        translate(language, BEGUN), translate(language, body), f"/t/{tournament.id}", A_ROUND_LASTS, True
    )


async def _of_a_report(site: Site, notification: Notification, language: str) -> Message | None:
    """It says nothing of the report, since anybody may see a locked phone."""
    if not (count := await site.read(reports.count_waiting)):
        return None
    title = Text("Reports that wait for you: %(n)s", n=count)
    body = Text("Open the host's page. If it no longer opens, “pylos admin” gives you a new link.")
    return Message(translate(language, title), translate(language, body), "/admin", LASTS, True)
