"""A room's chat, from the page and as JSON."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response

from app.live.site import Site
from app.refusals import Forbidden
from app.rooms import bans, chat
from app.rooms.room import Room
from app.rooms.seats import check_member
from app.text import Text
from app.tournaments.entries import REMOVED
from app.web.http import visitors
from app.web.http.bodies import problems
from app.web.http.guards import rates
from app.web.http.guards.limits import Limits
from app.web.http.languages import language_of
from app.web.http.rendering import page
from app.web.http.site import site_of
from app.web.http.visitors import visitor_of
from app.web.room.replies import Said, message_state
from app.web.room.requests import NewLine
from app.web.room.responses import respond_to
from app.web.room.tournament_role import role_of
from app.web.room.views.chat import message_part

router = APIRouter()

_LIMITS = Limits(rates.CHAT, rate_per_sender=rates.SPEAKER)


def _check_chat_is_on(site: Site) -> None:
    if not site.settings.chat:
        raise Forbidden("turned_off", Text("Chat is turned off on this server."))


async def _say(request: Request, room: Room, holder: str | None, text: str, name: str) -> Room:
    site = site_of(request)
    bans.check(visitors.person_of(request))
    if (await role_of(site, room, holder)).name == "removed":
        raise Forbidden("removed", REMOVED)
    return await site.games.say(room, holder, text, name)


@router.post("/r/{room_id}/chat", include_in_schema=False)
@_LIMITS
async def say(
    request: Request, room_id: str, text: Annotated[str, Form()] = "", name: Annotated[str, Form()] = ""
) -> Response:
    _check_chat_is_on(site_of(request))
    holder, speaker = visitors.visitor_of(request), name or visitors.name_of(request)
    # A spectator becomes a person by speaking, so that they can have their words forgotten.
    is_new, room = not visitors.person_of(request), await site_of(request).rooms.get(room_id)
    if holder and (name or is_new) and not room.seats_of(holder):
        holder = (await visitors.ensure_person(request)).id
    return await respond_to(request, room_id, _say(request, room, holder, text, speaker))


async def _speaker(request: Request, room_id: str) -> tuple[Room, str | None]:
    """A request with no token is a spectator's, and one with a wrong token is refused."""
    _check_chat_is_on(site_of(request))
    holder = visitor_of(request)
    room = await site_of(request).rooms.get(room_id)
    if not room.terms.public_chat:
        if not room.seats_of(holder) and (await role_of(site_of(request), room, holder)).name != "host":
            raise chat.closed_to_outsiders()
    elif holder:
        check_member(room, holder)
    return room, holder


@router.get("/r/{room_id}/spectators", include_in_schema=False)
async def spectators_chat(request: Request, room_id: str) -> Response:
    _check_chat_is_on(site_of(request))
    room = await site_of(request).rooms.get(room_id)
    lines = chat.of_spectators(room, room.seats_of(visitor_of(request)))
    shown = [message_part(room, line, language_of(request)) for line in lines]
    return page(request, "room/spectators.html", lines=shown, from_room=room.id)


@router.get("/api/rooms/{id}/chat", responses=problems(401, 403, 404, 409))
async def read_the_chat(request: Request, id: str, spectators: bool = False) -> list[Said]:
    """Gives the lines that the token's seat hears. With `spectators`, gives theirs, once the game is over."""
    room, holder = await _speaker(request, id)
    heard = chat.of_spectators if spectators else chat.visible_to
    return [message_state(message) for message in heard(room, room.seats_of(holder))]


@router.post("/api/rooms/{id}/chat", status_code=201, responses=problems(401, 403, 404, 409, 429))
@_LIMITS
async def say_something(request: Request, id: str, body: NewLine) -> Said:
    """Sends a message: as a player with a seat's token, and otherwise as a spectator."""
    bans.check(visitors.person_of(request))
    room, holder = await _speaker(request, id)
    room = await _say(request, room, holder, body.text, body.name or "")
    return message_state(room.chat[-1])
