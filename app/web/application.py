"""Putting the site together."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version

from fastapi import Depends, FastAPI
from sqlalchemy import Engine
from starlette.types import ASGIApp

from app.addresses import Addresses
from app.live.site import Site, running
from app.settings import Settings
from app.web.http import problems
from app.web.http.guards.admission import Admission
from app.web.http.guards.body_limit import BodyLimit
from app.web.http.guards.gate import check_access
from app.web.http.guards.limits import FindLimits
from app.web.http.guards.page_headers import PageHeaders
from app.web.http.guards.proxies import Proxies
from app.web.http.head import HeadAsGet
from app.web.http.identify import Identify
from app.web.http.observing import Observer
from app.web.people.notifications import compose
from app.web.room import moves
from app.web.routes import ROUTERS


def create_app(settings: Settings, engine: Engine, addresses: Addresses) -> ASGIApp:
    @asynccontextmanager
    async def lifespan(_app: FastAPI) -> AsyncIterator[dict[str, Site]]:
        async with running(settings, engine, addresses, compose) as site:
            yield {"site": site}

    app = FastAPI(
        title="Pylos",
        version=version("pylos"),
        description="Make rooms, take seats and play. The pages use the same commands.",
        lifespan=lifespan,
        dependencies=[Depends(check_access)],
        openapi_url=None,
        telemetry={"tracing": False, "metrics": False, "logs": False},
    )
    app.router.routes.extend(moves.router.routes)  # An included router would add a layer to every move.
    for router in ROUTERS:
        app.include_router(router)
    problems.install(app)
    return _guarded(app, settings)


def _guarded(routed: FastAPI, settings: Settings) -> ASGIApp:
    """Wrap the middleware around FastAPI. A request meets the last one first."""
    app: ASGIApp = FindLimits(PageHeaders(Admission(BodyLimit(Identify(routed)), settings)), routed)
    if settings.metrics or settings.log_level == "debug":
        app = Observer(app, settings.metrics)
    return HeadAsGet(Proxies(app, settings.trusted_proxies))
