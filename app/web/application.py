"""Putting the site together."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version

from fastapi import FastAPI
from sqlalchemy import Engine
from starlette.types import ASGIApp

from app.settings import Settings
from app.web.http import problems
from app.web.http.direct import Direct
from app.web.http.guards.admission import Admission
from app.web.http.guards.body_limit import BodyLimit
from app.web.http.guards.page_headers import PageHeaders
from app.web.http.guards.proxies import Proxies
from app.web.http.head import HeadAsGet
from app.web.http.identify import Identify
from app.web.http.observing import Observer
from app.web.http.site import Site
from app.web.routes import DIRECT_ROUTES, ROUTERS
from app.web.startup import running


def create_app(settings: Settings, engine: Engine) -> ASGIApp:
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
        telemetry={"tracing": False, "metrics": False, "logs": False},
    )
    for router in ROUTERS:
        app.include_router(router)
    problems.install(app)
    app.openapi()["components"]["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
    return _guarded(app, settings)


def _guarded(app: ASGIApp, settings: Settings) -> ASGIApp:
    """Around FastAPI rather than in it, so that a move passes none of its layers. The last is met first."""
    app = PageHeaders(Admission(BodyLimit(Identify(Direct(app, DIRECT_ROUTES))), settings))
    if settings.metrics or settings.log_level == "debug":
        app = Observer(app, settings.metrics)
    if settings.trusted_proxies:
        app = Proxies(app, settings.trusted_proxies)
    return HeadAsGet(app)
