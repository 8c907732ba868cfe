"""Making a room from the home page's form."""

from fastapi import APIRouter, Request, Response

from app.refusals import Malformed
from app.web.home.page import home_page
from app.web.http import visitors
from app.web.http.guards import rates
from app.web.http.guards.limits import Limits
from app.web.http.rendering import redirect_to
from app.web.http.site import site_of
from app.web.room.form import NewRoom

router = APIRouter(include_in_schema=False)


@router.post("/rooms")
@Limits(rates.ROOMS)
async def make_a_room(request: Request) -> Response:
    site, form = site_of(request), await NewRoom.sent_with(request)
    try:
        person = await visitors.ensure_person(request)
        room = await site.games.open(form.spec(person.name), person.id, person)
    except Malformed as refusal:
        return await home_page(request, form, refusal)
    await form.remember(site, person)
    return redirect_to(request, f"/r/{room.id}")
