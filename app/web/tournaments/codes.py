"""The short codes: one leads to a tournament, and one gives a player's place to another device."""

from fastapi import APIRouter, Request, Response

from app import codes
from app.people.codes import letters_of
from app.refusals import NotFound
from app.rooms.tokens import hash_secret
from app.store.tournaments import queries
from app.tournaments import entries
from app.web.http import visitors
from app.web.http.guards.access import Access
from app.web.http.guards.rates import guessing
from app.web.http.problems import from_htmx
from app.web.http.rendering import page, redirect_to
from app.web.http.site import site_of
from app.web.room.views.invitation import invitation_to
from app.web.tournaments.access import seen
from app.web.tournaments.views.words import heading_of, name_of

router = APIRouter(include_in_schema=False)


async def path_for(request: Request, code: str) -> str:
    site, letters = site_of(request), letters_of(code)
    with guessing(request):
        if not (found := await site.read(queries.with_code, hash_secret(letters))):
            raise entries.no_such_code()
    is_for_entry = (await site.tournaments.get(found)).code == letters
    return f"/t/{found}" if is_for_entry else f"/t/{found}/place/{letters}"


@router.post("/t/{tournament_id}/players/{number}/place")
@Access.TOURNAMENT
async def offer_a_place(request: Request, tournament_id: str, number: int) -> Response:
    code = await site_of(request).tournaments.offer_place(
        tournament_id, visitors.required_person(request), number
    )
    return redirect_to(request, f"/t/{tournament_id}/place/{code}")


@router.get("/t/{tournament_id}/place/{code}")
@Access.TOURNAMENT
async def open_a_place(request: Request, tournament_id: str, code: str) -> Response:
    """The host's page shows the code, and asks now and then whether it has been used."""
    site, code = site_of(request), letters_of(code)
    tournament, visitor = await seen(request, tournament_id), visitors.visitor_of(request)
    try:
        with guessing(request):
            offered = entries.find_place(tournament, site.now(), hash_secret(code))
    except NotFound:
        if not tournament.includes(visitor):
            raise
        home = f"/t/{tournament.id}"
        return Response(headers={"hx-redirect": home}) if from_htmx(request) else redirect_to(request, home)
    if from_htmx(request):
        return Response(status_code=204)
    return page(
        request,
        "tournaments/offer_place.html" if tournament.is_hosted_by(visitor) else "tournaments/take_place.html",
        heading=heading_of(tournament),
        name=name_of(tournament.entrants[offered.grants], to_the_host=True),
        code=code,
        minutes=codes.LIFETIME // 60,
        invitation=invitation_to(request, f"/t/{tournament.id}/place/{code}"),
    )


@router.post("/t/{tournament_id}/place/{code}")
@Access.TOURNAMENT
async def take_a_place(request: Request, tournament_id: str, code: str) -> Response:
    person, tournaments = await visitors.ensure_person(request), site_of(request).tournaments
    try:
        with guessing(request):
            await tournaments.take_place(tournament_id, person, code)
    except NotFound:
        # The second half of a double tap finds the place taken, by the first.
        if not (await tournaments.get(tournament_id)).includes(person.id):
            raise
    return redirect_to(request, f"/t/{tournament_id}")
