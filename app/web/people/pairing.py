"""Looking for a stranger to play, on a page and as JSON."""

from fastapi import APIRouter, Request, Response
from typing_extensions import TypedDict

from app.live.pairing import CLOCK
from app.people.person import Person
from app.rooms.fair_play import bars_help
from app.store.pairing import Search
from app.web.board.view import definitions
from app.web.http import visitors
from app.web.http.bodies import SEATED, problems
from app.web.http.forms import read_form
from app.web.http.guards import rates
from app.web.http.guards.access import Access
from app.web.http.guards.limits import Limits
from app.web.http.rendering import page, redirect_to
from app.web.http.site import site_of
from app.web.room.form import NewRoom
from app.web.room.opponents import opponent_for
from app.web.room.views import setups
from pylos.computer.levels import LADDER
from pylos.text import Text

router = APIRouter()


class Pairing(TypedDict):
    room: str | None


@router.post("/api/pairing", responses=problems(401, 403, 429), openapi_extra=SEATED)
@Access.PERSON
@Limits(rates.PAIRINGS)
async def look_for_a_game(request: Request) -> Pairing:
    """`room` is null while waiting, then the game while it lasts. Ask again within 10 s to stay queued."""
    search = await site_of(request).pairing.seek(visitors.required_person(request))
    return {"room": search.room_id}


@router.delete("/api/pairing", status_code=204, responses=problems(401, 429), openapi_extra=SEATED)
@Access.PERSON
@Limits(rates.PAIRINGS)
async def stop_looking(request: Request) -> None:
    await site_of(request).pairing.leave(visitors.required_person(request).id)


@router.post("/play", include_in_schema=False)
@Access.ANYBODY
@Limits(rates.PAIRINGS)
async def play_now(request: Request) -> Response:
    me, form = await visitors.ensure_person(request), await read_form(request, NewRoom)
    me = await form.remember(site_of(request), me)
    for room in (await site_of(request).inboxes.read(me.id)).games:
        if bars_help(room, me.id):
            return redirect_to(request, f"/r/{room.id}", Text("Finish this game first."))
    search = await site_of(request).pairing.seek(me)
    room_id = search.room_id
    if form.computer and not (room_id or search.has_company):
        return await _play_meanwhile(request, me, NewRoom(computer=True))
    return redirect_to(request, f"/r/{room_id}" if room_id else "/play")


@router.get("/play", include_in_schema=False)
@Access.ANYBODY
async def looking(request: Request) -> Response:
    me = visitors.person_of(request)
    search = await site_of(request).pairing.seek(me, join=False) if me else Search()
    if search.room_id:
        return redirect_to(request, f"/r/{search.room_id}")
    return page(
        request,
        "people/looking.html",
        is_looking=search.is_on,
        has_company=search.has_company,
        clock=setups.clock_label(CLOCK),
        opponents=LADDER,
        setups=setups,
        opponent=opponent_for(me),
        definitions=definitions([]),
    )


@router.post("/play/ask", include_in_schema=False)
@Access.PERSON
@Limits(rates.PAIRINGS)
async def ask(request: Request, join: bool = False, busy: bool | None = None) -> dict[str, object]:
    """Join the queue only with `join`, so that a request which crosses a leaving one adds nobody."""
    me = visitors.required_person(request)
    search = await site_of(request).pairing.seek(me, join, busy=busy)
    return {"looking": search.is_on, "room": search.room_id, "company": search.has_company}


@router.post("/play/leave", status_code=204, include_in_schema=False)
@Access.PERSON
async def leave(request: Request) -> None:
    await stop_looking(request)


@router.post("/play/stop", include_in_schema=False)
@Access.PERSON
async def stop(request: Request) -> Response:
    me, form = visitors.required_person(request), await read_form(request, NewRoom)
    if form.computer:
        return await _play_meanwhile(request, me, form)
    room_id = await site_of(request).pairing.leave(me.id)
    return redirect_to(request, f"/r/{room_id}" if room_id else "/")


async def _play_meanwhile(request: Request, me: Person, form: NewRoom) -> Response:
    """A game that came at the last moment is played all the same, since somebody is waiting in it."""
    queue = site_of(request).pairing
    room_id = await queue.leave(me.id) if me.is_banned else (await queue.seek(me, busy=True)).room_id
    if not room_id:
        rates.spend(request, rates.ROOMS)
        room_id = (await site_of(request).games.open(form.spec(me), visitors.viewer_of(request))).id
    return redirect_to(request, f"/r/{room_id}")
