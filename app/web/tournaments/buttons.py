"""The buttons of a tournament's pages."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response

from app.refusals import Conflict, Forbidden
from app.web.http import visitors
from app.web.http.guards import rates
from app.web.http.guards.access import Access
from app.web.http.guards.limits import Limits
from app.web.http.problems import from_htmx
from app.web.http.rendering import redirect_to
from app.web.http.site import site_of
from app.web.http.time_zones import today_for
from app.web.tournaments.access import hosted, personal_viewer
from pylos.refusals import Malformed

router = APIRouter(prefix="/t/{tournament_id}", include_in_schema=False)

Typed = Annotated[str, Form()]


async def run(request: Request, tournament_id: str, *words: object, back: str = "") -> Response:
    """A page with scripts sees the change through its socket. `back` is where a plain form was."""
    try:
        await site_of(request).tournaments.run(tournament_id, personal_viewer(request), *words)
    except (Conflict, Forbidden, Malformed) as refusal:
        if from_htmx(request):
            raise
        return redirect_to(request, f"/t/{tournament_id}{back}", refusal.text)
    return Response(status_code=204) if from_htmx(request) else redirect_to(request, f"/t/{tournament_id}")


@router.post("/command")
@Access.TOURNAMENT
async def press(request: Request, tournament_id: str, command: Typed) -> Response:
    """A command names the round, player or game that its button was drawn for."""
    words = (int(word) if word.isascii() and word.isdigit() else word for word in command[:40].split())
    return await run(request, tournament_id, *words)


@router.post("/join")
@Access.TOURNAMENT
async def join(request: Request, tournament_id: str, name: Typed = "") -> Response:
    """The name is for this tournament, and does not become the person's."""
    await site_of(request).tournaments.get(tournament_id)
    await visitors.person_named(request, visitors.name_of(request))
    return await run(request, tournament_id, "join-as", name)


@router.post("/pick")
@Access.TOURNAMENT
async def pick_a_name(request: Request, tournament_id: str, number: Annotated[int, Form()]) -> Response:
    await site_of(request).tournaments.get(tournament_id)
    await visitors.person_named(request, visitors.name_of(request))
    return await run(request, tournament_id, "pick", number)


@router.post("/again")
@Access.TOURNAMENT
@Limits(rates.TOURNAMENTS)
async def make_it_again(request: Request, tournament_id: str) -> Response:
    was, host = await hosted(request, tournament_id), visitors.required_person(request)
    made = await site_of(request).tournaments.open(
        host, was.name, was.conditions, was.between_rounds, today_for(request), again=was, reuse=True
    )
    return redirect_to(request, f"/t/{made.id}")


@router.post("/players/{number}/name")
@Access.TOURNAMENT
async def rename(request: Request, tournament_id: str, number: int, name: Typed = "") -> Response:
    return await run(request, tournament_id, "rename", number, name, back=f"/players/{number}")


@router.post("/delete")
@Access.TOURNAMENT
async def delete(request: Request, tournament_id: str) -> Response:
    await site_of(request).tournaments.delete((await hosted(request, tournament_id)).id)
    return redirect_to(request, "/me")
