"""The buttons of a tournament's pages."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response
from fastapi.responses import HTMLResponse

from app.refusals import Conflict, Forbidden, Malformed
from app.text import Text, quoted
from app.tournaments.entries import names_in_use
from app.web.http import visitors
from app.web.http.guards import rates
from app.web.http.guards.access import Access
from app.web.http.guards.limits import Limits
from app.web.http.languages import language_of
from app.web.http.problems import from_htmx
from app.web.http.rendering import redirect_to, render
from app.web.http.site import site_of
from app.web.http.time_zones import today_for
from app.web.tournaments.access import hosted, personal_viewer

router = APIRouter(prefix="/t/{tournament_id}", include_in_schema=False)

Typed = Annotated[str, Form()]


async def _run(
    request: Request, tournament_id: str, *words: object, back: str = "", notice: Text | None = None
) -> Response:
    """A page with scripts sees the change through its socket. `back` is where a plain form was."""
    try:
        await site_of(request).tournaments.run(tournament_id, personal_viewer(request), *words)
    except (Conflict, Forbidden, Malformed) as refusal:
        if from_htmx(request):
            raise
        return redirect_to(request, f"/t/{tournament_id}{back}", refusal.text)
    if not from_htmx(request):
        return redirect_to(request, f"/t/{tournament_id}", notice)
    if notice:
        return HTMLResponse(render(language_of(request), "http/notice.html", notice=notice))
    return Response(status_code=204)


@router.post("/command")
@Access.TOURNAMENT
async def press(request: Request, tournament_id: str, command: Typed) -> Response:
    """A command names the round, player or game that its button was drawn for."""
    words = (int(word) if word.isascii() and word.isdigit() else word for word in command[:40].split())
    return await _run(request, tournament_id, *words)


@router.post("/join")
@Access.TOURNAMENT
async def join(request: Request, tournament_id: str, name: Typed = "") -> Response:
    """The name is for this tournament, and does not become the person's."""
    await site_of(request).tournaments.get(tournament_id)
    await visitors.person_named(request, visitors.name_of(request))
    return await _run(request, tournament_id, "join", name)


@router.post("/wooden")
@Access.TOURNAMENT
async def add_a_player(request: Request, tournament_id: str, name: Typed = "") -> Response:
    """The field takes one name, or a pasted list."""
    lines = name.strip().splitlines()
    if len(lines) < 2:
        return await _run(request, tournament_id, "wooden", name)
    skipped = names_in_use(await hosted(request, tournament_id), lines)
    notice = Text("Already here, so not added: %(names)s.", names=quoted(", ".join(skipped), 200))
    return await _run(request, tournament_id, "wooden", lines, notice=notice if skipped else None)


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
    return await _run(request, tournament_id, "rename", number, name, back=f"/players/{number}")


@router.post("/delete")
@Access.TOURNAMENT
async def delete(request: Request, tournament_id: str) -> Response:
    await site_of(request).tournaments.delete((await hosted(request, tournament_id)).id)
    return redirect_to(request, "/me")
