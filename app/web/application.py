"""Putting the site together."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version

from fastapi import FastAPI
from sqlalchemy import Engine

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
        telemetry={"tracing": False, "metrics": False, "logs": False},
    )
    for router in ROUTERS:
        app.include_router(router)
    problems.install(app)
    # A request meets these from the last to the first.
    app.add_middleware(Direct, DIRECT_ROUTES)
    app.add_middleware(Identify)
    app.add_middleware(BodyLimit)
    app.add_middleware(Admission, settings)
    app.add_middleware(PageHeaders)
    if settings.metrics or settings.log_level == "debug":
        app.add_middleware(Observer, settings.metrics)
    if settings.trusted_proxies:
        app.add_middleware(Proxies, settings.trusted_proxies)
    app.add_middleware(HeadAsGet)
    app.openapi()["components"]["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
    return app
