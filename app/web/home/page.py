"""The lobby and its socket."""

from fastapi import APIRouter, Request, Response, WebSocket

from app.computer.levels import LEVELS, PERFECT
from app.live.topics import Watcher
from app.refusals import Refusal
from app.rules.family import SIZES, game_of
from app.rules.history import History
from app.rules.stratosphere import SIZE
from app.web.board.camera import SHOWCASE, stage_of
from app.web.board.view import BoardView, definitions
from app.web.home.form import CLOCKS, NewRoom
from app.web.home.lists import Lists
from app.web.http import sockets, visitors
from app.web.http.languages import language_of
from app.web.http.rendering import page
from app.web.http.site import site_of
from app.web.room.views import setups

router = APIRouter(include_in_schema=False)

_SHOWPIECE = "1a4 1b4 1b3 1a3 1c4 1c3 1b2 1a2 1c2 1d4 1d3 2a3 2b3 1d2 2b2 2a2 2c3 1a1 1b1 3a2 1d1 2c2"
SHOWPIECE = BoardView(History.of(game_of(), _SHOWPIECE.split()), SHOWCASE, last_turn=False).picture()


@router.get("/")
async def home(request: Request) -> Response:
    return await home_page(request, NewRoom(name=visitors.name_of(request), minutes="5", increment="3"))


async def home_page(request: Request, form: NewRoom, fault: Refusal | None = None) -> Response:
    holder = visitors.visitor_of(request)
    listing = await site_of(request).lobby.listing(holder)
    solved = await site_of(request).workers.solved()
    return page(
        request,
        "home/page.html",
        status=422 if fault else 200,
        form=form,
        fault=fault,
        lists=Lists(holder, language_of(request)).update(listing),
        showpiece=SHOWPIECE,
        definitions=definitions(stage_of(size, SHOWCASE) for size in (*SIZES, SIZE)),
        setups=setups,
        sizes=SIZES,
        clocks=CLOCKS,
        levels=setups.named([*LEVELS, PERFECT] if solved else LEVELS),
        solved={setup: setups.title_of(setup) for setup in solved},
    )


@router.websocket("/live")
async def live(socket: WebSocket) -> None:
    lobby, watcher = site_of(socket).lobby, Watcher(visitors.visitor_of(socket))
    lists = Lists(watcher.holder, language_of(socket))
    await socket.accept()
    try:
        listing = await sockets.within_allowance(lobby.listing(watcher.holder))
    except Refusal as refusal:
        await sockets.turn_away(socket, refusal)
        return

    def update() -> str:
        # A heartbeat wakes a page too, and is not its turn for the public lists.
        return lists.update(lobby.listing_of(watcher), only_own=lobby.is_behind(watcher))

    with lobby.watching(watcher, listing):
        await sockets.serve(socket, watcher.woken, update, heartbeat=True)
