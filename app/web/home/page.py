"""The home page, its form for a new room, and its socket."""

from dataclasses import replace
from functools import partial

from fastapi import APIRouter, Request, Response, WebSocket

from app.dates import day_of
from app.people.person import Person
from app.rooms.inbox import Inbox
from app.study.next_step import has_something_to_lose, next_step
from app.web.board.camera import SHOWCASE, projection_of
from app.web.board.showpieces import SHOWPIECE
from app.web.board.view import definitions
from app.web.home.lists import Lists
from app.web.home.one_device import one_device_page
from app.web.http import visitors
from app.web.http.forms import read_form
from app.web.http.guards import rates
from app.web.http.guards.access import Access
from app.web.http.guards.limits import Limits
from app.web.http.languages import language_of
from app.web.http.live_page import LivePage, Parts
from app.web.http.rendering import page, redirect_to
from app.web.http.site import site_of
from app.web.http.sockets import SLOW_HEARTBEAT_EVERY
from app.web.http.time_zones import today_for, zone_of
from app.web.room.form import CLOCKS, NewRoom
from app.web.room.opponents import opponent_for
from app.web.room.views import setups
from app.web.room.views.next_step import NextStep, news_of, step_for, unfinished_game
from app.web.room.views.players import as_text
from app.web.study.summaries import DailyCard, daily_card
from app.web.tournaments.own import own_tournaments
from pylos.computer.levels import LADDER, OPPONENTS
from pylos.refusals import Malformed, Refusal
from pylos.rules.family import SIZES
from pylos.rules.stratosphere import SIZE

router = APIRouter(include_in_schema=False)

_PICTURE = SHOWPIECE.picture(turns=True)


@router.get("/")
@Access.LOBBY
async def home(request: Request) -> Response:
    is_reset = "ordinary" in request.query_params
    return await home_page(
        request, NewRoom(name=visitors.name_of(request)) if is_reset else NewRoom.last_used(request)
    )


async def home_page(request: Request, form: NewRoom, fault: Refusal | None = None) -> Response:
    person = visitors.person_of(request)
    inbox = visitors.caller_of(request).inbox or (
        await site_of(request).inboxes.read(person.id) if person else Inbox()
    )
    listing = await site_of(request).lobby.read()
    classic_last = sorted(await site_of(request).workers.solved(), key=lambda each: each.rules == "classic")
    solved = sorted({setup.size: setup for setup in classic_last}.values(), key=lambda each: -each.size)
    daily = await daily_card(request)
    return page(
        request,
        "home/page.html",
        status=422 if fault else 200,
        form=form,
        now=site_of(request).now(),
        fault=fault,
        lists=Lists(language_of(request), visitors.caller_of(request).device).update(
            visitors.viewer_of(request), inbox, listing
        ),
        tournaments=await own_tournaments(request, finished_too=False),
        daily=daily,
        step=_next_step(request, person, inbox, daily) if person and person.has_played else None,
        news=person and news_of(person.progress),
        offers_a_link=bool(person) and not fault and await _offers_a_link(request),
        showpiece=_PICTURE,
        definitions=definitions(projection_of(size, SHOWCASE) for size in (*SIZES, SIZE)),
        setups=setups,
        as_text=as_text,
        sizes=SIZES,
        clocks=CLOCKS,
        opponents=OPPONENTS if solved else LADDER,
        opponent=opponent_for(person, form.level),
        solved={setup: setups.title_of(setup) for setup in solved},
    )


def _next_step(request: Request, person: Person, inbox: Inbox, daily: DailyCard) -> NextStep:
    has_played_today = day_of(person.progress.played_at, zone_of(request)) == today_for(request)
    is_due = not (daily.is_solved or has_played_today)
    kind = next_step(person.progress, is_due, bool(daily.streak))
    return (kind == "opponent" and unfinished_game(inbox)) or step_for(person.progress, kind)


async def _offers_a_link(request: Request) -> bool:
    """The recovery link is offered once, when there is first something to lose."""
    person = visitors.required_person(request)
    if person.can_recover or person.progress.was_offered_a_link or not has_something_to_lose(person):
        return False
    await site_of(request).people.change_progress(person.id, partial(replace, was_offered_a_link=True))
    return True


@router.post("/r/{room_id}/dismiss")
@Access.PERSON
async def dismiss(request: Request, room_id: str) -> Response:
    await site_of(request).games.dismiss(room_id, visitors.required_person(request).id)
    return redirect_to(request, "/")


@router.websocket("/live")
@Access.LOBBY
async def live(socket: WebSocket) -> None:
    async with LivePage.accepted(socket) as page:
        lobby, lists = await page.watch(page.site.lobby, ""), Lists(page.language, page.device)

        def parts() -> Parts:
            shown = lists.update(page.viewer, page.inbox, None if page in lobby.behind else lobby.value)
            # A replay never ends, and would cost a forgotten tab its data all day.
            return {name: html for name, html in shown.items() if name != "tv" or not page.is_hidden}

        await page.serve(parts, heartbeat=SLOW_HEARTBEAT_EVERY)


@router.post("/rooms")
@Access.LOBBY
@Limits(rates.ROOMS)
async def make_a_room(request: Request) -> Response:
    site, form = site_of(request), await read_form(request, NewRoom)
    try:
        person = await visitors.ensure_person(request)
        room = await site.games.open(form.spec(person), visitors.viewer_of(request))
    except Malformed as refusal:
        return (
            one_device_page(request, form, refusal) if form.both else await home_page(request, form, refusal)
        )
    if not form.both:
        await form.remember(site, person)
    return redirect_to(request, f"/r/{room.id}")
