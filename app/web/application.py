"""Putting the site together."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version

from fastapi import FastAPI
from sqlalchemy import Engine

from app.settings import Settings
from app.web import problems
from app.web.guards.body_limit import BodyLimit
from app.web.guards.door import Door
from app.web.guards.envelope import Envelope
from app.web.guards.proxies import Proxies
from app.web.observing import Observer
from app.web.routes import HOT_ROUTES, ROUTERS
from app.web.site import Site
from app.web.startup import running


def create_app(settings: Settings, engine: Engine) -> FastAPI:
    @asynccontextmanager
    async def lifespan(_app: FastAPI) -> AsyncIterator[dict[str, Site]]:
        async with running(settings, engine) as site:
            yield {"site": site}

    app = FastAPI(
        title="Pylos",
        version=version("pylos"),
        description="Make rooms, take seats and play. The pages use the same commands.",
        lifespan=lifespan,
        docs_url=None,
        redoc_url=None,
        routes=list(HOT_ROUTES),
        telemetry={"tracing": False, "metrics": False, "logs": False},
    )
    for router in ROUTERS:
        app.include_router(router)
    problems.install(app)
    # A request meets these from the last to the first.
    app.add_middleware(BodyLimit)
    app.add_middleware(Door, settings)
    app.add_middleware(Envelope)
    if settings.metrics or settings.log_level == "debug":
        app.add_middleware(Observer, settings.metrics)
    if settings.trusted_proxies:
        app.add_middleware(Proxies, settings.trusted_proxies)
    app.openapi()["components"]["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
    return app
