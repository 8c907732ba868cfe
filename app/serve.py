"""Running the server."""

import logging
import os
import socket

import uvicorn

from app.settings import Settings
from app.store.database import connect
from app.store.migrate import migrate
from app.web.application import create_app

BACKLOG = 2048


class CannotListen(Exception):
    pass


def serve(settings: Settings, host: str, port: int) -> None:
    logging.basicConfig(format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    logging.getLogger("pylos").setLevel(logging.INFO)
    engine = connect(settings.database_url)
    migrate(engine)
    config = uvicorn.Config(
        create_app(settings, engine),
        backlog=BACKLOG,
        log_config=None,
        access_log=False,
        server_header=False,
        timeout_graceful_shutdown=1,
    )
    with _listen(host, port) as listener:
        print(_greeting(settings, host, listener.getsockname()[1]), flush=True)
        uvicorn.Server(config).run([listener])


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=BACKLOG)
    except OSError as error:
        why = os.strerror(error.errno) if error.errno and error.errno > 0 else "there is no such address"
        raise CannotListen(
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
