"""A room's chat, from the page and as JSON."""

import time
from typing import Annotated

from fastapi import APIRouter, Form, Request, Response

from app.refusals import Forbidden
from app.rooms import chat
from app.rooms.room import Room
from app.rooms.seats import check_member
from app.text import Text
from app.web.http import visitors
from app.web.http.bodies import problems
from app.web.http.site import Site, site_of
from app.web.http.visitors import visitor_of
from app.web.room.answers import carry_out
from app.web.room.challenges import check_may_address
from app.web.room.insiders import insider_of
from app.web.room.replies import Said, said
from app.web.room.requests import NewLine

router = APIRouter()


def _check_chat_is_on(site: Site) -> None:
    if not site.settings.chat:
        raise Forbidden("turned_off", Text("Chat is turned off on this server."))


@router.post("/r/{room_id}/chat", include_in_schema=False)
async def say(
    request: Request, room_id: str, text: Annotated[str, Form()] = "", name: Annotated[str, Form()] = ""
) -> Response:
    _check_chat_is_on(site_of(request))
    holder, speaker = visitors.visitor_of(request), name or visitors.name_of(request)
    # A spectator becomes a person by speaking, so that they can have their words forgotten.
    is_new, room = not visitors.person_of(request), await site_of(request).rooms.get(room_id)
    if holder and (name or is_new) and not room.seats_of(holder):
        holder = (await visitors.known_person(request)).id
    await check_may_address(site_of(request), room, holder)
    return await carry_out(
        request, room_id, lambda room, _: chat.say(room, holder, text, speaker, time.time())
    )


async def _speaker(request: Request, room_id: str) -> tuple[Room, str | None]:
    """No token is a spectator, but a wrong one is a mistake."""
    _check_chat_is_on(site_of(request))
    holder = visitor_of(request)
    room = await site_of(request).rooms.get(room_id)
    if room.terms.tournament:
        if not room.seats_of(holder) and (await insider_of(site_of(request), room, holder)).part != "host":
            raise chat.closed_to_outsiders()
    elif holder:
        check_member(room, holder)
    return room, holder


@router.get("/api/rooms/{id}/chat", responses=problems(401, 403, 404))
async def read_the_chat(request: Request, id: str) -> list[Said]:
    """With a seat's token, spectators' lines are left out until the game is over."""
    room, holder = await _speaker(request, id)
    return [said(line) for line in chat.heard_by(room, room.seats_of(holder))]


@router.post("/api/rooms/{id}/chat", status_code=201, responses=problems(401, 403, 404, 409, 429))
async def say_something(request: Request, id: str, body: NewLine) -> Said:
    """As a player with a seat's token, otherwise as a spectator."""
    room, holder = await _speaker(request, id)
    await check_may_address(site_of(request), room, holder)
    room = await site_of(request).rooms.change(
        id, lambda room, _: chat.say(room, holder, body.text, body.name or "", time.time())
    )
    return said(room.chat[-1])
