"""Putting the site together."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version

from fastapi import FastAPI
from sqlalchemy import Engine

from app.live.channels import Channels
from app.live.hall import Hall
from app.live.lobby import Lobby
from app.settings import Settings
from app.store.store import Store
from app.web import assets, health, problems
from app.web.api import rooms as api_rooms
from app.web.envelope import Envelope
from app.web.pages import api_docs, home, learn, room, turns
from app.web.site import Site

ROUTERS = (api_rooms, turns, room, home, learn, api_docs, assets, health)


def create_app(settings: Settings, engine: Engine) -> FastAPI:
    @asynccontextmanager
    async def lifespan(_app: FastAPI) -> AsyncIterator[dict[str, Site]]:
        store = Store(engine)
        hall, channels = Hall(store), Channels()
        hall.listeners.append(channels.publish)
        try:
            yield {"site": Site(settings, hall, channels, Lobby(hall))}
        finally:
            await store.close()

    app = FastAPI(
        title="Pylos",
        version=version("pylos"),
        description="Make rooms, take seats and play. The pages use the same commands.",
        lifespan=lifespan,
        docs_url=None,
        redoc_url=None,
    )
    for module in ROUTERS:
        app.include_router(module.router)
    problems.install(app)
    app.add_middleware(Envelope)
    app.openapi()["components"]["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
    return app
