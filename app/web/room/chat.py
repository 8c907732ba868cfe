"""A room's chat, from the page and as JSON."""

from typing import Annotated

from fastapi import APIRouter, Form, Query, Request, Response

from app import access
from app.access import Viewer
from app.live.site import Site
from app.people.devices import PROGRAM, Device
from app.refusals import Forbidden
from app.rooms.room import Room
from app.rooms.seats import check_member
from app.tournaments.entries import REMOVED
from app.web.http import visitors
from app.web.http.bodies import SEATED, problems
from app.web.http.guards import rates
from app.web.http.guards.access import Access
from app.web.http.guards.limits import Limits
from app.web.http.languages import language_of
from app.web.http.problems import from_htmx
from app.web.http.rendering import page
from app.web.http.site import site_of
from app.web.http.visitors import viewer_of
from app.web.room.replies import Said, message_state
from app.web.room.requests import NewLine
from app.web.room.responses import respond_to
from app.web.room.sight import sight_in
from app.web.room.tournament_role import role_of
from app.web.room.views.chat import message_part
from pylos.text import Text

router = APIRouter()

_LIMITS = Limits(rates.CHAT, rate_per_sender=rates.SPEAKER)


def _check_chat_is_on(site: Site) -> None:
    if not site.settings.chat:
        raise Forbidden("turned_off", Text("Chat is turned off on this server."))


async def _say(request: Request, room: Room, speaker: Viewer, text: str, name: str) -> Room:
    site = site_of(request)
    access.check_not_banned(speaker)
    if (await role_of(site, room, speaker)).name == "removed":
        raise Forbidden("removed", REMOVED)
    return await site.games.say(room.id, speaker, text, name)


@router.post("/r/{room_id}/chat", include_in_schema=False)
@Access.LINK
@_LIMITS
async def say(
    request: Request, room_id: str, text: Annotated[str, Form()] = "", name: Annotated[str, Form()] = ""
) -> Response:
    """A spectator becomes a person by writing, so that they can be blocked, and forgotten."""
    _check_chat_is_on(site_of(request))
    room, person = await site_of(request).rooms.get(room_id), visitors.person_of(request)
    if not person or (name and not room.seats_of(person.id)):
        person = await visitors.ensure_person(request)
    response = await respond_to(request, room_id, _say(request, room, viewer_of(request), text, person.name))
    if from_htmx(request):
        visitors.set_cookies(request, response)
    return response


@router.get("/r/{room_id}/spectators", include_in_schema=False)
@Access.LINK
async def spectators_chat(
    request: Request, room_id: str, has_asked: Annotated[bool, Query(alias="all")] = False
) -> Response:
    _check_chat_is_on(site_of(request))
    room = await site_of(request).rooms.get(room_id)
    sight = await sight_in(request, room)
    access.check_may_hear_spectators(room, sight)
    lines = access.spectators_chat(room, sight, has_asked or not (sight.seats or sight.is_challenged))
    return page(
        request,
        "room/spectators.html",
        lines=[message_part(access.shown(room, sight), line, language_of(request)) for line in lines],
        holds_back=len(access.spectators_chat(room, sight, has_asked=True)) > len(lines),
        from_room=room.id,
    )


async def _behind_the_token(request: Request, room: Room, is_writing: bool) -> Viewer:
    """A seat's token speaks for the person in that seat. One without a person gets their own by writing."""
    site, viewer = site_of(request), viewer_of(request)
    if viewer.person or not (viewer.holder or is_writing):
        return viewer
    check_member(room, viewer.holder)
    assert viewer.holder
    player = next((room.players[seat] for seat in room.seats_of(viewer.holder)), None)
    if player and player.person:
        theirs = await site.games.viewer_for(player.person)
        return viewer._replace(person=theirs.person, blocks=theirs.blocks)
    device = Device(viewer.holder, PROGRAM)
    owner, _ = await site.devices.owner(device)
    if is_writing and not owner:
        owner = await visitors.register(request, device, "")
    return viewer._replace(person=owner.person, blocks=owner.blocks) if owner else viewer


@router.get("/api/rooms/{id}/chat", responses=problems(401, 403, 404, 409))
@Access.LINK
async def read_the_chat(request: Request, id: str, spectators: bool = False) -> list[Said]:
    """Gives a seat the players' lines, and anybody else the spectators'.

    With `spectators`, a seat gets theirs, once the game is over.
    """
    _check_chat_is_on(site_of(request))
    room = await site_of(request).rooms.get(id)
    access.check_has_a_chat(room, await sight_in(request, room))
    sight = await sight_in(request, room, await _behind_the_token(request, room, is_writing=False))
    if spectators:
        access.check_may_hear_spectators(room, sight)
    lines = (
        access.spectators_chat(room, sight, has_asked=True) if spectators else access.shown(room, sight).chat
    )
    return list(map(message_state, lines))


@router.post(
    "/api/rooms/{id}/chat", status_code=201, responses=problems(401, 403, 404, 409, 429), openapi_extra=SEATED
)
@Access.LINK
@_LIMITS
async def say_something(request: Request, id: str, body: NewLine) -> Said:
    """Sends a message: as a player with a seat's token, and as a spectator with a person's."""
    _check_chat_is_on(site_of(request))
    room = await site_of(request).rooms.get(id)
    speaker = await _behind_the_token(request, room, is_writing=True)
    name = speaker.person.name if speaker.person and body.name is None else body.name or ""
    return message_state((await _say(request, room, speaker, body.text, name)).chat[-1])
