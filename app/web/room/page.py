"""A room's page and its socket."""

import time
from contextlib import suppress
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response, WebSocket
from fastapi.responses import HTMLResponse
from markupsafe import Markup

from app.dates import moment
from app.live.attendance import Presence
from app.live.channels import Channel
from app.refusals import Refusal
from app.rooms import chat, computer
from app.rooms.room import Room
from app.rooms.seats import is_host
from app.store import inboxes
from app.web.board.camera import projection_of
from app.web.board.view import definitions
from app.web.http import visitors
from app.web.http.languages import language_of
from app.web.http.problems import from_htmx
from app.web.http.rendering import NO_STORE, fragment, redirect_to, page
from app.web.http.badge import Badge, badge_of
from app.web.http.site import share_link, site_of
from app.web.http.sockets import accepted, follow_room, is_from_another_release, own_inbox, within_budget
from app.web.room.answers import answer, audience_of
from app.web.room.claims import may_claim
from app.web.room.computer import levels_for
from app.web.room.insiders import Insider, insider_of, moved_on
from app.web.room.next_game import NextGame
from app.web.room.views import setups
from app.web.room.views.audience import Audience, position_key, viewpoint_of
from app.web.room.views.cards import card_of
from app.web.room.views.clocks import readings_of
from app.web.room.views.controls import may_hint
from app.web.room.views.frames import OUTDATED, Frame, board_of, frame_of, heading, presence_parts
from app.web.room.views.invitation import Invitation
from app.web.room.views.players import far_and_near, tournament_label, player_name
from app.web.room.views.standing import standing_of

router = APIRouter(include_in_schema=False)


@router.get("/r/{room_id}")
async def room_page(
    request: Request,
    room_id: str,
    ply: Annotated[int | None, Query(ge=0)] = None,
    taps: str = "",
    hint: str = "",
    at: str = "",
) -> Response:
    site, holder = site_of(request), visitors.visitor_of(request)
    inbox = visitors.caller_of(request).inbox
    own = inbox.rooms.get(room_id) if inbox else None  # the desk has just been read
    room = own if own and site.rooms.is_current(own) else await site.rooms.get(room_id)
    insider = await insider_of(site, room, holder)
    audience = audience_of(request, room)._replace(supervises=insider.part == "host")
    site.note_visit(room, holder)
    if inbox and room.result and room.id in inbox.unseen:
        await site.rooms.store.write(inboxes.note_seen, [(inbox.person, room.id)])
    unread = inbox.unread(room) if inbox else 0
    if inbox and unread:
        await site.rooms.store.write(inboxes.note_read, {(inbox.person, room.id): room.chat_count})
    if from_htmx(request):
        if ply is None:
            return answer(request, room)
        return HTMLResponse(board_of(room, audience, ply=ply).whole(), headers=NO_STORE)
    if ply is None and (latest := await site.rooms.latest(room)) is not room:
        return redirect_to(request, audience.viewpoint.url(latest.id))

    frame, now = frame_of(room, audience), site.now()
    board, hinted = frame.board, None
    if ply is not None and ply < room.ply:
        board = board_of(room, audience, ply=ply)
    elif at == position_key(room):
        with suppress(Refusal):
            if (begun := board_of(room, audience, taps.split())).turn and not begun.turn.move:
                board = begun
            if hint and may_hint(room, audience.seats):
                hinted = room.game.play(board.position, hint).move
    cameras = {audience.viewpoint.camera(built) for built in (False, True)}
    return page(
        request,
        "room/page.html",
        room=room,
        here=room.id,
        seats=audience.seats,
        viewpoint=audience.viewpoint,
        board=board,
        hint=hinted,
        parts=frame.parts | {f"clock-{each.seat}": frame.clock(each, now) for each in readings_of(room)},
        heading=heading(room, now),
        standing=standing_of(room, audience.seats),
        sides=far_and_near(room.game.seats, audience.seats),
        presence=site.attendance.presence(room_id).including(audience.seats),
        may_claim=may_claim(site, room, audience.seats),
        is_invited=room.invited is not None and room.invited.person == holder,
        is_member=bool(audience.seats) or is_host(room, holder),
        is_host=is_host(room, holder),
        alone=computer.is_the_only_opponent(room, audience.seats),
        definitions=definitions(projection_of(room.game.setup.size, camera) for camera in sorted(cameras)),
        invitation=Invitation(share_link(request, room_id)),
        card=card_of(room),
        rule_lines=setups.lines_of(room.game.setup, room.clock, room.terms.rated),
        levels=setups.named(await levels_for(site, room.game)) if room.status == "waiting" else {},
        phrases=chat.PHRASES,
        label=tournament_label(room) if insider.part else None,
        from_the_host=_from_the_host(audience.language, insider) if room.terms.tournament else "",
        chat=_chat_for(room, audience) if site.settings.chat else "off",
        next_game=fragment(
            audience.language, "room/next_game.html", NextGame(room.id, badge_of(inbox, room.id).moves)
        ),
        deadline=moment(room.flag_at + time.time() - now) if room.is_slow and room.flag_at else None,
        unread=unread,
        max_line=chat.MAX_LINE,
    )


def _from_the_host(language: str, insider: Insider) -> Markup:
    return fragment(language, "room/from_the_host.html", insider)


def _chat_for(room: Room, audience: Audience) -> str:
    """As a tournament sets it; `read` for its host."""
    if not (tournament := room.terms.tournament):
        return "on"
    if audience.seats or tournament.chat == "off":
        return tournament.chat
    return "read" if audience.supervises else "off"


@router.websocket("/r/{room_id}/live")
async def live(socket: WebSocket, room_id: str) -> None:
    site = site_of(socket)
    holder, viewpoint, language = visitors.visitor_of(socket), viewpoint_of(socket), language_of(socket)
    outdated = is_from_another_release(socket)
    seen: Frame | None = None
    seen_presence: tuple[Presence, bool] | None = None
    seen_sign: Badge | None = None

    def update(channel: Channel) -> str:
        nonlocal seen, seen_presence, seen_sign
        room, parts = channel.room, list[str]()
        if outdated:
            return OUTDATED
        if not seen or seen.room.version != room.version:
            # Most changes leave everybody where they sat.
            if seen and seen.room.players is room.players:
                audience = seen.audience
            else:
                audience = Audience(room.seats_of(holder), viewpoint, language, insider.part == "host")
                if not seen and insider.words:
                    parts.append(_from_the_host(language, insider))
                elif seen and seen.audience.seats and not audience.seats and room.terms.tournament:
                    name = player_name(room, seen.audience.seats[0])
                    parts.append(_from_the_host(language, moved_on(room.terms.tournament.id, name)))
            frame = frame_of(room, audience)
            parts.append(frame.push(seen, site.now))
            seen = frame
        held = seen.audience.seats
        presence = channel.presence.including(held), bool(held) and may_claim(site, room, held)
        if presence != seen_presence:
            seen_presence = presence
            parts.append(presence_parts(*presence, room.game.seats, language))
        if inbox.person:
            site.inboxes.note_seen(inbox, room)
            if not watcher.is_hidden:
                site.inboxes.note_read(inbox, room)
            if (badge := badge_of(inbox, room_id)) != seen_sign:
                if not seen_sign or badge.moves != seen_sign.moves:
                    parts.append(fragment(language, "room/next_game.html", NextGame(room_id, badge.moves)))
                seen_sign = badge
                parts.append(fragment(language, "http/badge.html", badge))
        return "".join(parts)

    async with accepted(socket) as watcher, own_inbox(socket, watcher) as inbox:
        # A seat in it is on the desk, which spares a player this read.
        room = inbox.rooms.get(room_id) or await within_budget(site.rooms.get(room_id))
        insider = await insider_of(site, room, holder)
        await follow_room(socket, watcher, room_id, update, heartbeat=True)
