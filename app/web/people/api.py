"""People as JSON."""

import time
from contextlib import nullcontext
from dataclasses import replace
from typing import Annotated

from fastapi import APIRouter, Query, Request, WebSocket
from pydantic import BaseModel, Field
from pydantic_core import to_json
from typing_extensions import TypedDict

from app import access
from app.people.codes import new_token
from app.people.devices import PROGRAM, Device
from app.people.person import Person
from app.rooms.offers import owes_an_answer
from app.rooms.room import Room, Status
from app.rooms.tokens import hash_secret
from app.store import people
from app.web.http.bodies import SEATED, Body, problems
from app.web.http.guards.access import Access
from app.web.http.paging import After, Limit, format_cursor
from app.web.http.site import site_of
from app.web.http.sockets import LiveSocket
from app.web.http.visitors import register, required_person, viewer_of
from app.web.people.history import games_of
from app.web.room.replies import Games, listed_game
from app.web.room.requests import Name
from pylos.typed import clean_name

router = APIRouter(prefix="/api")


class NewPerson(Body):
    name: Name = None
    bot: bool | None = Field(None, description="A program. It shows a badge, and anybody may challenge it.")


class Changes(Body):
    name: Name = None
    open_to_all: bool | None = Field(None, description="Whether strangers may challenge this person.")


class GamesQuery(BaseModel):
    status: Status | None = None
    opponent: str | None = None
    limit: Limit = 20
    after: After = None


class PersonsToken(TypedDict):
    id: str
    token: str


class RatingState(TypedDict):
    value: float
    deviation: float
    games: int


class PersonState(TypedDict):
    id: str
    name: str
    bot: bool
    rating: RatingState | None


class OwnState(PersonState):
    name_is_hidden: bool
    banned: bool


def _own_state(request: Request, person: Person) -> OwnState:
    is_hidden = viewer_of(request).words.hides(person.name)
    return {**_state(person), "name_is_hidden": is_hidden, "banned": person.is_banned}


def _state(person: Person) -> PersonState:
    state: PersonState = {"id": person.id, "name": person.name, "bot": person.bot, "rating": None}
    if rating := person.rating and person.rating.as_of(time.time()):
        state["rating"] = {
            "value": round(rating.value, 2),
            "deviation": round(rating.deviation, 2),
            "games": rating.games,
        }
    return state


@router.post("/people", status_code=201, responses=problems(429))
@Access.ANYBODY
async def make_a_person(request: Request, body: NewPerson | None = None) -> PersonsToken:
    """The token lasts, holds every seat that this person takes, and is shown only here."""
    body, token = body or NewPerson(), new_token()
    name = clean_name(body.name or "")
    access.check_name(viewer_of(request), name)
    person, _ = await register(request, Device(hash_secret(token), PROGRAM), name, bool(body.bot))
    return {"id": person.id, "token": token}


@router.get("/me", responses=problems(401), openapi_extra=SEATED)
@Access.PERSON
async def read_myself(request: Request) -> OwnState:
    return _own_state(request, required_person(request))


@router.post("/me", responses=problems(401), openapi_extra=SEATED)
@Access.PERSON
async def change_myself(request: Request, body: Changes) -> OwnState:
    """Games keep the name that they were played under."""
    person = required_person(request)
    name = person.name if body.name is None else clean_name(body.name)
    access.check_name(viewer_of(request), name)
    is_open = person.open_to_all if body.open_to_all is None else body.open_to_all
    await site_of(request).people.change(person.id, name=name, open_to_all=is_open)
    return _own_state(request, replace(person, name=name))


@router.delete("/me", status_code=204, responses=problems(401), openapi_extra=SEATED)
@Access.PERSON
async def forget_me(request: Request) -> None:
    """Removes the person with their names, chat and devices. Games that are on are resigned or called off."""
    await site_of(request).people.forget(required_person(request).id)


@router.get("/people/{id}", responses=problems(404))
@Access.LINK
async def read_a_person(request: Request, id: str) -> PersonState:
    return _state(access.person_seen_by(viewer_of(request), await site_of(request).read(people.fetch, id)))


@router.get("/me/games", responses=problems(401), openapi_extra=SEATED)
@Access.PERSON
async def list_my_games(request: Request, query: Annotated[GamesQuery, Query()]) -> Games:
    """Lists the latest first. A WebSocket at /api/me/live sends those that are on, and challenges."""
    return await _games(request, required_person(request), query)


@router.get("/people/{id}/games", responses=problems(404))
@Access.LINK
async def list_a_persons_games(request: Request, id: str, query: Annotated[GamesQuery, Query()]) -> Games:
    """Lists their public games, and with a person's token also those that the two played together."""
    return await _games(request, await site_of(request).read(people.fetch, id), query)


async def _games(request: Request, person: Person, query: GamesQuery) -> Games:
    rooms, end = await games_of(request, person, query.opponent, query.after, query.limit, query.status)
    return {"games": [listed_game(room, person.id) for room in rooms], "next": format_cursor(end)}


@router.post("/people/{id}/block", status_code=204, responses=problems(401, 404), openapi_extra=SEATED)
@Access.PERSON
async def block_a_person(request: Request, id: str) -> None:
    """Neither of you can write to, challenge or be paired with the other. They can't sit in your rooms."""
    await site_of(request).people.block(required_person(request).id, id)


@router.delete("/people/{id}/block", status_code=204, responses=problems(401, 404), openapi_extra=SEATED)
@Access.PERSON
async def unblock_a_person(request: Request, id: str) -> None:
    await site_of(request).people.unblock(required_person(request).id, id)


@router.websocket("/me/live")
@Access.PERSON
async def live(socket: WebSocket) -> None:
    def lists() -> dict[str, list[Room]]:
        inbox = live.inbox
        rematches = [room for room in inbox.rooms.values() if room.result and owes_an_answer(room, person.id)]
        return {"games": inbox.games, "challenges": inbox.challenges, "rematches": rematches}

    def versions() -> object:
        return [{room.id: room.version for room in rooms} for rooms in lists().values()]

    def text() -> str:
        for room in live.inbox.games:
            live.site.visits.note_arrival(room, person.id)
        viewer = live.viewer
        listed = {
            name: [listed_game(access.seen_by(viewer, room), person.id) for room in rooms]
            for name, rooms in lists().items()
        }
        return to_json(listed).decode()

    async with LiveSocket.accepted(socket) as live:
        person = required_person(socket)
        await live.watch_inbox()
        with live.site.visits.bot_online(person.id) if person.bot else nullcontext():
            await live.serve_json(versions, text)
