"""Putting the site together."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version

from fastapi import FastAPI
from sqlalchemy import Engine

from app.live.channels import Channels
from app.live.chores import Chores
from app.live.flags import LOOK_EVERY, Flags
from app.live.hall import Hall
from app.live.lobby import REFRESH_EVERY, Lobby
from app.settings import Settings
from app.store.store import Store
from app.web import problems
from app.web.body_limit import BodyLimit
from app.web.envelope import Envelope
from app.web.routes import ROUTERS
from app.web.site import Site


def create_app(settings: Settings, engine: Engine) -> FastAPI:
    @asynccontextmanager
    async def lifespan(_app: FastAPI) -> AsyncIterator[dict[str, Site]]:
        store = Store(engine)
        hall, chores = Hall(store), Chores()
        await hall.time.pulse(grace=0)
        channels, lobby, flags = Channels(hall.now), Lobby(hall), Flags(hall, chores)
        hall.listeners += [channels.publish, lobby.notice, flags.notice]
        chores.repeat(flags.look_ahead, LOOK_EVERY)
        chores.repeat(lobby.refresh, REFRESH_EVERY)
        try:
            yield {"site": Site(settings, hall, channels, lobby)}
        finally:
            await chores.stop()
            await store.close()

    app = FastAPI(
        title="Pylos",
        version=version("pylos"),
        description="Make rooms, take seats and play. The pages use the same commands.",
        lifespan=lifespan,
        docs_url=None,
        redoc_url=None,
    )
    for router in ROUTERS:
        app.include_router(router)
    problems.install(app)
    app.add_middleware(BodyLimit)
    app.add_middleware(Envelope)
    app.openapi()["components"]["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
    return app
