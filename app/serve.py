"""Running the server."""

import asyncio
import gc
import logging
import os
import signal
import socket
import sys
import threading
from contextlib import suppress
from importlib.util import find_spec
from types import FrameType

import uvicorn
from starlette.types import ASGIApp

from app.settings import Settings
from app.store.database import connect, exclusive_use, is_shared
from app.store.migrate import migrate
from app.web.application import create_app
from app.web.http.guards.connections import KEEP_ALIVE, CountingProtocol, LimitedProtocol
from app.web.http.sockets import MAX_MESSAGE

BACKLOG = 2048
STOP_WITHIN = 1.8


class CannotServe(Exception):
    pass


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config) -> None:
        super().__init__(config)
        self._woken = asyncio.Event()

    async def main_loop(self) -> None:
        """uvicorn's own loop wakes ten times a second, which is half of what an idle server does."""
        while not await self.on_tick(0):
            asyncio.get_running_loop().call_later(1, self._woken.set)
            await self._woken.wait()
            self._woken.clear()

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        # A thread that waits on a frozen database can't be stopped, and has acknowledged nothing.
        last_resort = threading.Timer(STOP_WITHIN, os._exit, [128 + sig])
        last_resort.daemon = True
        last_resort.start()
        super().handle_exit(sig, frame)
        asyncio.get_running_loop().call_soon_threadsafe(self._woken.set)


def serve(settings: Settings, host: str, port: int) -> None:
    # As process 1 of a container, no signal has an effect unless it is given one.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    logging.basicConfig(format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    logging.getLogger("pylos").setLevel(settings.log_level.upper())
    for name in os.environ:
        if name.startswith("PYLOS_") and name.removeprefix("PYLOS_").lower() not in Settings.model_fields:
            logging.getLogger("pylos").warning("%s is not a setting, and is ignored", name)
    if settings.metrics and not find_spec("prometheus_client"):
        raise CannotServe("PYLOS_METRICS needs prometheus-client: install Pylos with its `metrics` extra.")
    allow_many_sockets()
    engine = connect(settings.database_url)
    with exclusive_use(engine):
        migrate(engine)
        config = configured(
            create_app(settings, engine), settings.rate_limits and not settings.trusted_proxies
        )
        if sys.platform == "win32" and is_shared(engine):
            config.loop = "asyncio:SelectorEventLoop"  # psycopg refuses Windows' default.
        with _listen(host, port) as listener:
            print(_greeting(settings, host, listener.getsockname()[1]), flush=True)
            _Server(config).run([listener])


def configured(app: ASGIApp, count_connections: bool = False) -> uvicorn.Config:
    # The event loop waits this long for the interpreter, at every system call, while a thread is busy.
    sys.setswitchinterval(0.001)
    # By default, collections keep walking every loaded module and cached room, and stall moves for 100 ms.
    gc.freeze()
    # The middle generation is kept small too: after twenty young collections it takes over 200 ms.
    # Full collections must still come, since only they free the reference cycles of closed sockets.
    gc.set_threshold(10_000, 2, 20)
    return uvicorn.Config(
        app,
        backlog=BACKLOG,
        http=CountingProtocol if count_connections else LimitedProtocol,
        timeout_keep_alive=KEEP_ALIVE,
        log_config=None,
        access_log=False,  # A path may hold a seat's pass.
        proxy_headers=False,  # Otherwise uvicorn trusts loopback by default.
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
        both = host == "::" and socket.has_dualstack_ipv6()
        listener = socket.create_server((host, port), family=family, backlog=BACKLOG, dualstack_ipv6=both)
    except OSError as error:
        why = os.strerror(error.errno) if error.errno and error.errno > 0 else "there is no such address"
        raise CannotServe(
            f"can't listen on {host} port {port}: {why}. Try another --host or --port."
        ) from None
    # Connections inherit it. asyncio's own loop sets it only on those of a listener that it made.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _greeting(settings: Settings, host: str, port: int) -> str:
    everywhere = host in ("0.0.0.0", "::")
    shown = "localhost" if everywhere else f"[{host}]" if ":" in host else host
    greeting = f"Pylos is at http://{shown}:{port}"
    if settings.public_url:
        return f"{greeting}\nShared links start with {settings.public_url}"
    if everywhere:
        return f"{greeting}\nTo share rooms, open it by this machine's network address instead of localhost."
    return greeting
