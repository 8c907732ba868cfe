"""Somebody else's page, with the challenge and the block."""

import time

from fastapi import APIRouter, Request, Response

from app import access
from app.people.person import Person, Relation
from app.store import people, rivals
from app.web.board.view import definitions
from app.web.http import visitors
from app.web.http.forms import read_form
from app.web.http.guards import rates
from app.web.http.guards.access import Access
from app.web.http.guards.limits import Limits
from app.web.http.rendering import page, redirect_to
from app.web.http.site import site_of
from app.web.people.history import page_of
from app.web.room.form import CLOCKS, NewRoom
from app.web.room.views import setups
from app.web.room.views.players import person_name, points
from pylos.refusals import Malformed, Refusal
from pylos.rules.family import SIZES

router = APIRouter(include_in_schema=False)


@router.get("/p/{person_id}")
@Access.LINK
async def profile(
    request: Request, person_id: str, opponent: str | None = None, after: str | None = None
) -> Response:
    person = await site_of(request).read(people.fetch_merged_too, person_id)
    if visitors.visitor_of(request) == person.id:
        return redirect_to(request, "/me")
    if person.id != person_id:
        return redirect_to(request, f"/p/{person.id}")
    return await _page(request, person, NewRoom.last_used(request), None, opponent, after)


async def _page(
    request: Request,
    person: Person,
    form: NewRoom,
    fault: Refusal | None,
    opponent: str | None = None,
    after: str | None = None,
) -> Response:
    site, me = site_of(request), visitors.person_of(request)
    person = access.person_seen_by(visitors.viewer_of(request), person)
    relation = await site.read(rivals.relation, me.id, person.id) if me else Relation()
    return page(
        request,
        "people/profile.html",
        status=422 if fault else 200,
        person=person,
        name=person_name(person.name),
        relation=relation,
        rating=person.rating and person.rating.as_of(time.time()),
        may_challenge=access.accepts_challenges(person, relation),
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
@Access.LINK
@Limits(rates.ROOMS)
async def challenge(request: Request, person_id: str) -> Response:
    site, form = site_of(request), await read_form(request, NewRoom)
    person = await site.read(people.fetch_merged_too, person_id)
    try:
        me = await visitors.ensure_person(request)
        room = await site.games.challenge(form.spec(me, person.id), visitors.viewer_of(request))
    except Malformed as refusal:
        return await _page(request, person, form, refusal)
    await form.remember(site, me)
    return redirect_to(request, f"/r/{room.id}")


@router.post("/p/{person_id}/block")
@Access.LINK
async def block_them(request: Request, person_id: str) -> Response:
    await site_of(request).people.block((await visitors.ensure_person(request)).id, person_id)
    return redirect_to(request, f"/p/{person_id}")


@router.post("/p/{person_id}/unblock")
@Access.PERSON
async def unblock_them(request: Request, person_id: str) -> Response:
    await site_of(request).people.unblock(visitors.required_person(request).id, person_id)
    return redirect_to(request, f"/p/{person_id}")
