"""A room's page, its seats and its socket."""

from contextlib import suppress
from typing import Annotated

from fastapi import APIRouter, Form, Query, Request, Response, WebSocket

from app.live.attendance import Presence
from app.live.channels import Channel
from app.live.hall import Hall
from app.refusals import NotFound, Refusal
from app.rooms import chat, seats
from app.rooms.room import Room
from app.web import visitors
from app.web.commands import levels_for, may_claim
from app.web.drawing.camera import stage_of
from app.web.languages import language_of
from app.web.pages.answers import answer, audience_of, camera_of, carry_out, go_to
from app.web.problems import from_htmx
from app.web.rendering import page
from app.web.site import share_link, site_of
from app.web.sockets import follow_room
from app.web.views import setups
from app.web.views.cards import card_of
from app.web.views.clocks import faces_of
from app.web.views.frames import Frame, frame_of, presence_fragments, sync_fragment
from app.web.views.invitation import Invitation
from app.web.views.room import Audience, RoomView, room_url, stamp_of

router = APIRouter(include_in_schema=False)


@router.api_route("/r/{room_id}", methods=["GET", "HEAD"])
async def room_page(
    request: Request,
    room_id: str,
    ply: Annotated[int | None, Query(ge=0)] = None,
    draft: str = "",
    at: str = "",
    hint: str = "",
) -> Response:
    site, holder = site_of(request), visitors.visitor_of(request)
    room = await site.hall.room(room_id)
    audience = audience_of(request, room)
    if (
        ply is None
        and not from_htmx(request)
        and (latest := await _latest_rematch(site.hall, room)) is not room
    ):
        return go_to(request, room_url(latest.id, audience.camera))
    site.attendance.glimpse(room, holder)
    view = RoomView(room, audience, ply=ply)
    if (draft or hint) and at == stamp_of(room):
        with suppress(Refusal):
            view = RoomView(room, audience, draft, hint=hint)
    frame = Frame(view) if view.draft or view.past or view.hint else frame_of(room, audience)
    if from_htmx(request):
        return answer(request, room, frame=frame)
    return page(
        request,
        "room/page.html",
        view=view,
        fragments=frame.fragments,
        sync=sync_fragment(room, site.hall.now()),
        clocks=faces_of(room, site.hall.now()),
        presence=site.attendance.presence(room_id).including(audience.seats),
        may_claim=may_claim(site, room, audience.seats),
        is_member=holder in room.members,
        stages=[
            stage_of(room.game.setup.size, audience.camera._replace(angled=angled))
            for angled in (False, True)
        ],
        invitation=Invitation(share_link(request, room_id)),
        card=card_of(room),
        rule_lines=setups.lines_of(room.game.setup, room.clock),
        levels=await levels_for(site, room.game) if room.status == "waiting" else [],
        max_line=chat.MAX_LINE,
    )


async def _latest_rematch(hall: Hall, room: Room) -> Room:
    with suppress(NotFound):
        while room.sequel:
            room = await hall.room(room.sequel)
    return room


@router.post("/r/{room_id}/sit")
async def sit(
    request: Request,
    room_id: str,
    name: Annotated[str | None, Form()] = None,
    seat: Annotated[int | None, Form()] = None,
) -> Response:
    holder = visitors.known_visitor(request)
    response = await carry_out(
        request, room_id, lambda room, now: seats.sit(room, now, holder, name or "", seat)
    )
    if name:
        visitors.remember_name(request, response, name)
    return response


@router.websocket("/r/{room_id}/live")
async def live(socket: WebSocket, room_id: str) -> None:
    site = site_of(socket)
    holder, camera, language = visitors.visitor_of(socket), camera_of(socket), language_of(socket)
    seen: Frame | None = None
    seen_presence: tuple[Presence, bool] | None = None

    def news(channel: Channel) -> str:
        nonlocal seen, seen_presence
        room, html = channel.room, ""
        if not seen or seen.version != room.version:
            frame = frame_of(room, Audience(room.seats_of(holder), camera, language))
            html, seen = f"{sync_fragment(room, site.hall.now())}{frame.since(seen)}", frame
        held = seen.audience.seats
        presence = channel.presence.including(held), bool(held) and may_claim(site, room, held)
        if presence != seen_presence:
            seen_presence = presence
            html += presence_fragments(*presence, room.game.seats, language)
        return html

    await follow_room(socket, room_id, holder, news, heartbeat=True)
