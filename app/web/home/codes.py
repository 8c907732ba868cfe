"""The one field for every kind of code: a tournament's, a place in one, a device's, or a pasted link."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response

from app.people.codes import SHORT_CODE, letters_of, pasted_link
from app.refusals import NotFound
from app.web.http.guards.access import Access
from app.web.http.rendering import redirect_to
from app.web.http.site import site_of
from app.web.people import links
from app.web.tournaments import codes as tournament_codes

router = APIRouter(include_in_schema=False)


@router.get("/link")
@Access.CODE
async def enter_a_code(request: Request, code: str = "") -> Response:
    return await follow_a_code(request, code) if code else links.code_page(request)


@router.get("/join")
@Access.TOURNAMENT
async def enter_a_tournaments_code(request: Request, code: str = "") -> Response:
    return await enter_a_code(request, code)


@router.post("/link")
@Access.CODE
async def follow_a_code(request: Request, code: Annotated[str, Form()] = "") -> Response:
    # A mistyped code is taken for the kind whose length it is nearer to, so that the error fits it.
    is_short = len(letters_of(code)) <= SHORT_CODE + 1 and "-" not in code
    is_for_a_tournament = site_of(request).settings.tournaments and (
        is_short or len(letters_of(code)) == SHORT_CODE
    )
    path_for = tournament_codes.path_for if is_for_a_tournament else links.path_for
    try:
        return redirect_to(request, pasted_link(code) or await path_for(request, code))
    except NotFound as refusal:
        return links.code_page(request, code, refusal)
