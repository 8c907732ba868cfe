"""The lobby and its socket."""

from fastapi import APIRouter, Request, Response, WebSocket

from app.computer.levels import LEVELS, PERFECT
from app.live.channels import Watcher
from app.refusals import Refusal
from app.rules.family import SIZES, game_of
from app.rules.history import History
from app.rules.stratosphere import SIZE
from app.web import sockets, visitors
from app.web.drawing.camera import stage_of
from app.web.drawing.scene import THUMBNAIL, scene_of
from app.web.languages import language_of
from app.web.pages.new_room import CLOCKS
from app.web.rendering import page
from app.web.site import site_of
from app.web.views import setups
from app.web.views.lists import Lists

router = APIRouter(include_in_schema=False)

_SHOWPIECE = "1a4 1b4 1b3 1a3 1c4 1c3 1b2 1a2 1c2 1d4 1d3 2a3 2b3 1d2 2b2 2a2 2c3 1a1 1b1 3a2 1d1 2c2"
SHOWPIECE = scene_of(History.of(game_of(), _SHOWPIECE.split()), THUMBNAIL)


@router.api_route("/", methods=["GET", "HEAD"])
async def home(request: Request) -> Response:
    holder = visitors.visitor_of(request)
    listing = await site_of(request).lobby.listing(holder)
    solved = await site_of(request).workers.solved()
    return page(
        request,
        "home/page.html",
        lists=Lists(holder, language_of(request)).news(listing),
        showpiece=SHOWPIECE,
        stages=[stage_of(size, THUMBNAIL) for size in (*SIZES, SIZE)],
        setups=setups,
        sizes=SIZES,
        clocks=CLOCKS,
        levels=[*LEVELS, PERFECT] if solved else list(LEVELS),
        solved={setup: setups.title_of(setup) for setup in solved},
    )


@router.websocket("/live")
async def live(socket: WebSocket) -> None:
    lobby, watcher = site_of(socket).lobby, Watcher(visitors.visitor_of(socket))
    lists = Lists(watcher.holder, language_of(socket))
    await socket.accept()
    try:
        listing = await lobby.listing(watcher.holder)
    except Refusal as refusal:
        await sockets.turn_away(socket, refusal)
        return
    with lobby.watching(watcher, listing):
        await sockets.serve(
            socket, watcher.woken, lambda: lists.news(lobby.listing_of(watcher)), heartbeat=True
        )
