"""Running the server."""

import gc
import logging
import os
import socket
import sys
from contextlib import suppress
from importlib.util import find_spec

import uvicorn
from fastapi import FastAPI

from app.settings import Settings
from app.store.database import claimed, connect
from app.store.migrate import migrate
from app.web.application import create_app
from app.web.http.sockets import MAX_MESSAGE

BACKLOG = 2048


class CannotServe(Exception):
    pass


def serve(settings: Settings, host: str, port: int) -> None:
    logging.basicConfig(format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    logging.getLogger("pylos").setLevel(settings.log_level.upper())
    for name in os.environ:
        if name.startswith("PYLOS_") and name.removeprefix("PYLOS_").lower() not in Settings.model_fields:
            logging.getLogger("pylos").warning("%s is not a setting, and is ignored", name)
    if settings.metrics and not find_spec("prometheus_client"):
        raise CannotServe("PYLOS_METRICS needs prometheus-client: install Pylos with its `metrics` extra.")
    allow_many_sockets()
    engine = connect(settings.database_url)
    with claimed(engine):
        migrate(engine)
        config = configured(create_app(settings, engine))
        with _listen(host, port) as listener:
            print(_greeting(settings, host, listener.getsockname()[1]), flush=True)
            uvicorn.Server(config).run([listener])


def configured(app: FastAPI) -> uvicorn.Config:
    # By default, collections keep walking every loaded module and cached room, and stall moves for 100 ms.
    gc.freeze()
    gc.set_threshold(20_000, 20, 20)
    return uvicorn.Config(
        app,
        backlog=BACKLOG,
        log_config=None,
        access_log=False,  # a path may hold a seat's pass
        proxy_headers=False,  # uvicorn would trust loopback unasked
        server_header=False,
        timeout_graceful_shutdown=1,
        ws_max_size=MAX_MESSAGE,
    )


def allow_many_sockets() -> None:
    """The usual limit of 1,024 open files would be the limit on spectators."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 100_000 if hard == resource.RLIM_INFINITY else hard
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=BACKLOG)
    except OSError as error:
        why = os.strerror(error.errno) if error.errno and error.errno > 0 else "there is no such address"
        raise CannotServe(
            f"can't listen on {host} port {port}: {why}. Try another --host or --port."
        ) from None


def _greeting(settings: Settings, host: str, port: int) -> str:
    everywhere = host in ("0.0.0.0", "::")
    shown = "localhost" if everywhere else f"[{host}]" if ":" in host else host
    greeting = f"Pylos is at http://{shown}:{port}"
    if settings.public_url:
        return f"{greeting}\nShared links start with {settings.public_url}"
    if everywhere:
        return f"{greeting}\nTo share rooms, open it by this machine's network address instead of localhost."
    return greeting
