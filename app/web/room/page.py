"""A room's page."""

import time
from contextlib import suppress
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import HTMLResponse

from app import access
from app.dates import moment
from app.live.rivalry_feeds import rivalry_key
from app.rooms import chat, computer
from app.rooms.room import Room
from app.rooms.seats import is_host
from app.web.board.view import definitions
from app.web.http import visitors
from app.web.http.badge import badge_of
from app.web.http.guards.access import Access
from app.web.http.languages import in_language
from app.web.http.problems import from_htmx
from app.web.http.rendering import NO_STORE, fragment, page, redirect_to
from app.web.http.site import site_of
from app.web.room.next_game import next_game_part
from app.web.room.opponents import opponent_for
from app.web.room.pictures import room_preview_url
from app.web.room.responses import audience_of, respond
from app.web.room.sight import followed, in_public
from app.web.room.tournament_role import TournamentRole, came_from_its_tournament, role_of
from app.web.room.views import setups
from app.web.room.views.audience import Audience, position_key
from app.web.room.views.cards import card_of
from app.web.room.views.clocks import readings_of
from app.web.room.views.controls import may_hint
from app.web.room.views.frames import board_of, clock_part, frame_of, sync_part
from app.web.room.views.invitation import invitation_to
from app.web.room.views.lead import lead_parts
from app.web.room.views.next_step import next_step_part
from app.web.room.views.players import far_and_near, standings_url, tournament_label
from app.web.room.views.previews import players_of, summary_of
from app.web.room.views.primer import primer_for
from app.web.room.views.remarks import computer_part, rivalry_parts
from app.web.room.views.status import status_of
from app.web.room.views.tips import tip_for
from app.web.room.views.turns import past_move_part
from pylos.refusals import Refusal
from pylos.rules.family import game_of
from pylos.rules.pylos import RULE_SETS

router = APIRouter(include_in_schema=False)


@router.get("/r/{room_id}")
@Access.LINK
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
    own = inbox.rooms.get(room_id) if inbox else None  # The inbox has just been read.
    stored = own if own and site.rooms.is_current(own) else await site.rooms.get(room_id)
    role = await role_of(site, stored, visitors.viewer_of(request))
    audience = audience_of(request, stored, role.name == "host")
    site.visits.note(stored, holder)
    if inbox and inbox.has_unseen_result(stored):
        await site.inboxes.mark_seen(inbox.person, room_id)
    unread = inbox.unread(stored) if inbox else 0
    if inbox and unread:
        await site.inboxes.mark_read(inbox.person, room_id, stored.chat_count)
    if from_htmx(request):
        if ply is None:
            return respond(request, stored, supervises=audience.sight.supervises)
        shown = access.shown(stored, audience.sight)
        past_move = past_move_part(shown, ply, audience)
        lead = {} if audience.seats else lead_parts(shown, audience.language, ply)
        return HTMLResponse(
            "".join((board_of(stored, audience, ply=ply).whole(), past_move, *lead.values())),
            headers=NO_STORE,
        )
    if ply is None and (latest := await followed(request, stored)) is not stored:
        return redirect_to(request, audience.viewpoint.url(latest.id))

    frame, now = frame_of(stored, audience), site.now()
    room, public = frame.room, in_public(request, stored)
    board, hinted = frame.board, None
    if ply is not None and ply < room.ply:
        board = board_of(room, audience, ply=ply)
    elif at == position_key(room):
        with suppress(Refusal):
            if (begun := board_of(room, audience, taps.split())).turn and not begun.turn.move:
                board = begun
            if hint and may_hint(room, audience.seats):
                hinted = room.game.play(board.position, hint).move
    key = rivalry_key(room, audience.seats)
    rivalry = rivalry_parts(room, audience, await site.rivalry_feeds.read(key) if key else None)
    projections = audience.viewpoint.projections(room.game.setup.size)
    is_member = bool(audience.seats) or is_host(room, holder)
    primer = primer_for(room.game.setup.rules) if room.status == "waiting" and not is_member else None
    unusual = (
        setups.unusual_lines(room.game.setup, room.clock, bool(room.set_up))
        if room.status == "waiting"
        else []
    )
    me, has_a_next_step = visitors.person_of(request), computer.leads_to_the_next_step(room, audience.seats)
    return page(
        request,
        "room/page.html",
        room=room,
        here=room.id,
        seats=audience.seats,
        viewpoint=audience.viewpoint,
        board=board,
        hint=hinted,
        past_move=past_move_part(room, board.ply if board.past else 0, audience),
        tip=hinted and tip_for(room, hinted),
        coach=_coach_for(room, audience.seats),
        primer=primer,
        parts=frame.parts
        | rivalry
        | (lead_parts(room, audience.language, board.ply) if board.past and not audience.seats else {})
        | {f"clock-{each.seat}": clock_part(each, now) for each in readings_of(room)},
        sync=sync_part(room, now),
        status_text=status_of(public, audience.seats),
        sides=far_and_near(room, audience.seats),
        presence=site.presence.of(room_id).including(audience.seats),
        may_claim=site.games.may_claim(room, audience.seats),
        is_invited=room.invited is not None and room.invited.person == holder,
        is_member=is_member,
        has_blocked=access.has_blocked_somebody_in(visitors.viewer_of(request), stored),
        is_host=is_host(room, holder),
        alone=computer.may_help(room, audience.seats),
        definitions=definitions([*projections, *(primer.projections if primer else ())]),
        is_searching=bool(
            room.computer_seats
            and audience.seats
            and holder
            and await site.pairing.is_searching_meanwhile(holder)
        ),
        preview=room_preview_url(request, public, board.ply),
        summary=summary_of(public),
        players=[status_of(public, ()).headline] if room.status == "waiting" else players_of(public),
        may_delete=access.may_delete(holder, stored),
        invitation=invitation_to(request, in_language(f"/r/{room_id}", audience.language)),
        card=card_of(room),
        basics=setups.basics_of(room.game.setup),
        rule_lines=setups.lines_of(room.game.setup, room.clock, room.terms.rated),
        is_unusual=bool(unusual or room.terms.rated or room.game.setup.size != game_of().setup.size)
        and room.game.duel,
        unusual_lines=unusual,
        has_usual_rules=room.game.setup == game_of().setup,
        opponents=await site.workers.opponents_for(room.game.setup) if room.status == "waiting" else (),
        own_opponent=opponent_for(me),
        setups=setups,
        next_step=next_step_part(audience.language, me.progress if me and has_a_next_step else None),
        phrases=chat.PHRASES,
        tournament_label=tournament_label(room if role.name else public),
        knows_the_tournament=bool(role.name) or came_from_its_tournament(request, room),
        standings_url=standings_url(room),
        from_the_host=fragment(audience.language, "room/from_the_host.html", role),
        computer_down=computer_part(audience.language, room, site.workers.why_it_waits(room.game.setup)),
        chat=_chat_for(room, audience, role) if site.settings.chat else "off",
        next_game=next_game_part(audience.language, room, badge_of(inbox, room.id)),
        deadline=moment(room.flag_at + time.time() - now) if room.is_slow and room.flag_at else None,
        unread=unread,
        max_line=chat.MAX_LINE,
    )


def _coach_for(room: Room, seats: tuple[int, ...]) -> str | None:
    """Return `on` or `off` for how the coach starts, or `None` in a game that has none."""
    rules = RULE_SETS.get(room.game.setup.rules or "")
    if not (rules and rules.squares and computer.may_help(room, seats)):
        return None
    return "on" if any(each and each.level in computer.COACHED_LEVELS for each in room.players) else "off"


def _chat_for(room: Room, audience: Audience, role: TournamentRole) -> str:
    """Return `on`, `phrases` or `off` as the terms say, or `read` for a host who may only read."""
    if role.name == "removed" or (audience.sight.is_challenged and not audience.seats):
        return "off"
    if audience.seats or room.terms.public_chat or room.terms.chat == "off":
        return room.terms.chat
    return "read" if audience.sight.supervises else "off"
