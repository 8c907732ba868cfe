"""A room's page, its seats and its socket."""

from contextlib import suppress
from typing import Annotated

from fastapi import APIRouter, Form, Request, Response, WebSocket

from app.live.channels import Channel, Presence
from app.refusals import Refusal
from app.rooms import seats
from app.web import visitors
from app.web.drawing.camera import stage_of
from app.web.languages import language_of
from app.web.pages.answers import audience_of, camera_of, carry_out
from app.web.rendering import page
from app.web.site import share_link, site_of
from app.web.sockets import follow_room
from app.web.views import setups
from app.web.views.cards import card_of
from app.web.views.frames import Frame, frame_of, presence_fragments, sync_fragment, sync_markup
from app.web.views.invitation import Invitation
from app.web.views.room import Audience, RoomView, stamp_of

router = APIRouter(include_in_schema=False)


@router.api_route("/r/{room_id}", methods=["GET", "HEAD"])
async def room_page(request: Request, room_id: str, draft: str = "", at: str = "") -> Response:
    site = site_of(request)
    room = await site.hall.room(room_id)
    audience, setup = audience_of(request, room), room.game.setup
    view = RoomView(room, audience)
    if draft and at == stamp_of(room):
        with suppress(Refusal):
            view = RoomView(room, audience, draft)
    return page(
        request,
        "room/page.html",
        view=view,
        fragments=(Frame(view) if view.draft else frame_of(room, audience)).fragments,
        sync=sync_markup(room),
        presence=site.channels.presence(room_id).including(audience.seats),
        stages={stage_of(setup.size, audience.camera._replace(angled=True)), view.scene.stage},
        invitation=Invitation(share_link(request, room_id)),
        card=card_of(room),
        rule_lines=setups.lines_of(setup),
    )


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
    holder, camera, language = visitors.visitor_of(socket), camera_of(socket), language_of(socket)
    seen: Frame | None = None
    seen_presence: Presence | None = None

    def news(channel: Channel) -> str:
        nonlocal seen, seen_presence
        room, html = channel.room, ""
        if not seen or seen.version != room.version:
            frame = frame_of(room, Audience(room.seats_of(holder), camera, language))
            html, seen = sync_fragment(room) + frame.since(seen), frame
        if seen_presence != channel.presence:
            seen_presence = channel.presence
            html += presence_fragments(
                seen_presence.including(seen.audience.seats), room.game.seats, language
            )
        return html

    await follow_room(socket, room_id, holder, news, heartbeat=True)
