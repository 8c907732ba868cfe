"""Somebody else's page, with the challenge and the block."""

import time

from fastapi import APIRouter, Request, Response

from app.refusals import Malformed, Refusal
from app.rules.family import SIZES
from app.store import people, rivals
from app.store.rivals import Relation
from app.web.board.view import definitions
from app.web.http import visitors
from app.web.http.rendering import redirect_to, page
from app.web.http.site import site_of
from app.web.people.blocks import block
from app.web.people.history import page_of
from app.web.room.challenges import takes_challenges
from app.web.room.form import CLOCKS, NewRoom
from app.web.room.making import open_room
from app.web.room.views import setups
from app.web.room.views.players import person_name, points

router = APIRouter(include_in_schema=False)


@router.get("/p/{person_id}")
async def profile(
    request: Request, person_id: str, opponent: str | None = None, after: str | None = None
) -> Response:
    if visitors.visitor_of(request) == person_id:
        return redirect_to(request, "/me")
    return await _page(request, person_id, NewRoom.last_used(request), None, opponent, after)


async def _page(
    request: Request,
    person_id: str,
    form: NewRoom,
    fault: Refusal | None,
    opponent: str | None = None,
    after: str | None = None,
) -> Response:
    store, me = site_of(request).rooms.store, visitors.person_of(request)
    person = await store.read(people.fetch, person_id)
    relation = await store.read(rivals.relation, me.id, person.id) if me else Relation(None, False, False)
    return page(
        request,
        "people/profile.html",
        status=422 if fault else 200,
        person=person,
        name=person_name(person.name),
        relation=relation,
        rating=person.rating and person.rating.as_of(time.time()),
        may_challenge=takes_challenges(person, relation),
        history=await page_of(request, person, opponent, after),
        opponent=opponent,
        form=form.model_copy(update={"game": "pylos", "open": False}),
        fault=fault,
        setups=setups,
        sizes=SIZES,
        clocks=CLOCKS,
        points=points,
        definitions=definitions([]),
    )


@router.post("/p/{person_id}/challenge")
async def challenge(request: Request, person_id: str) -> Response:
    site, form = site_of(request), await NewRoom.sent_with(request)
    try:
        me = await visitors.known_person(request)
        spec, rooms = form.spec(me.name, person_id), (await site.inboxes.read(me.id)).rooms.values()
        # A second press, or one that crossed the other's own challenge, leads to the one that waits.
        waiting = (
            room for room in rooms if room.invited and person_id != me.id and person_id in room.members
        )
        room = next(filter(spec.is_met_by, waiting), None) or await open_room(site, spec, me.id, me)
    except Malformed as refusal:
        return await _page(request, person_id, form, refusal)
    await form.remember(site, me)
    return redirect_to(request, f"/r/{room.id}")


@router.post("/p/{person_id}/block")
async def block_them(request: Request, person_id: str) -> Response:
    await block(site_of(request), visitors.required_person(request), person_id)
    return redirect_to(request, f"/p/{person_id}")


@router.post("/p/{person_id}/unblock")
async def unblock_them(request: Request, person_id: str) -> Response:
    store, me = site_of(request).rooms.store, visitors.required_person(request)
    await store.write(rivals.unblock, me.id, (await store.read(people.fetch, person_id)).id)
    return redirect_to(request, f"/p/{person_id}")
