"""The lobby and its socket."""

from contextlib import suppress

from fastapi import APIRouter, Request, Response, WebSocket

from app.computer.levels import LEVELS, PERFECT
from app.live.inboxes import Inbox
from app.refusals import Conflict, NotFound, Refusal
from app.rooms import endings, offers
from app.rooms.room import Room
from app.rules.family import SIZES, game_of
from app.rules.history import History
from app.rules.stratosphere import SIZE
from app.store import inboxes
from app.web.board.camera import SHOWCASE, projection_of
from app.web.board.view import BoardView, definitions
from app.web.home.lists import Lists
from app.web.http import sockets, visitors
from app.web.http.languages import language_of
from app.web.http.rendering import fragment, redirect_to, page
from app.web.http.badge import badge_of
from app.web.http.site import site_of
from app.web.room.form import CLOCKS, NewRoom
from app.web.room.views import setups
from app.web.study.summaries import daily_card
from app.web.tournaments.own import own_tournaments

router = APIRouter(include_in_schema=False)

_SHOWPIECE = "1a4 1b4 1b3 1a3 1c4 1c3 1b2 1a2 1c2 1d4 1d3 2a3 2b3 1d2 2b2 2a2 2c3 1a1 1b1 3a2 1d1 2c2"
SHOWPIECE = BoardView(History.of(game_of(), _SHOWPIECE.split()), SHOWCASE, last_turn=False).picture()


@router.get("/")
async def home(request: Request) -> Response:
    return await home_page(request, NewRoom.last_used(request))


async def home_page(request: Request, form: NewRoom, fault: Refusal | None = None) -> Response:
    person = visitors.person_of(request)
    inbox = visitors.caller_of(request).inbox or (
        await site_of(request).inboxes.read(person.id) if person else Inbox("")
    )
    listing = await site_of(request).lobby.listing()
    solved = await site_of(request).workers.solved()
    return page(
        request,
        "home/page.html",
        status=422 if fault else 200,
        form=form,
        now=site_of(request).now(),
        fault=fault,
        lists=Lists(inbox, language_of(request)).update(listing),
        tournaments=await own_tournaments(request, finished_too=False),
        daily=await daily_card(request),
        showpiece=SHOWPIECE,
        definitions=definitions(projection_of(size, SHOWCASE) for size in (*SIZES, SIZE)),
        setups=setups,
        sizes=SIZES,
        clocks=CLOCKS,
        levels=setups.named([*LEVELS, PERFECT] if solved else LEVELS),
        solved={setup: setups.title_of(setup) for setup in solved},
    )


@router.post("/r/{room_id}/dismiss")
async def dismiss(request: Request, room_id: str) -> Response:
    """Takes a card off the home page: a challenge or a rematch is declined, and an end counts as seen."""
    rooms, person = site_of(request).rooms, visitors.required_person(request).id

    def decline(room: Room, now: float) -> Room:
        if room.invited:
            return endings.decline(room, now, person)
        is_asked = room.result and Inbox(person).owes_an_answer(room)
        return offers.decline(room, now, person, "rematch") if is_asked else room

    with suppress(Conflict, NotFound):
        await rooms.change(room_id, decline)
        await rooms.store.write(inboxes.note_seen, [(person, room_id)])
    return redirect_to(request, "/")


@router.websocket("/live")
async def live(socket: WebSocket) -> None:
    lobby = site_of(socket).lobby
    redirect: str | None = None

    def update() -> str:
        nonlocal redirect
        # A heartbeat wakes a page too, and is not its turn for the public lists.
        parts = list(lists.update(lobby.shown, only_own=lobby.is_behind(watcher)).values())
        if (badge := badge_of(inbox)).redirect != redirect:
            redirect = badge.redirect
            parts.append(fragment(language_of(socket), "http/badge.html", badge))
        return "".join(parts)

    async with sockets.accepted(socket) as watcher, sockets.own_inbox(socket, watcher) as inbox:
        lists = Lists(inbox, language_of(socket))
        with lobby.watching(watcher, await sockets.within_budget(lobby.listing())):
            await sockets.serve(socket, watcher, update, heartbeat=True)
