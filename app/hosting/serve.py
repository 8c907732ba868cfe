"""Running the server."""

import asyncio
import gc
import logging
import os
import shutil
import signal
import socket
import sys
import threading
from collections.abc import Container
from contextlib import ExitStack, suppress
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from types import FrameType

import uvicorn
from sqlalchemy import Engine
from sqlalchemy.exc import DatabaseError
from starlette.types import ASGIApp

from app.addresses import Addresses, reach_of
from app.hosting import greeting
from app.hosting.tunnel import Tunnel, how_to_install
from app.live.tasks import Tasks, aligned
from app.memory import give_memory_back
from app.rooms.tokens import hash_secret, new_secret
from app.settings import LOOPBACK, Settings
from app.store import activity, admin
from app.store.backup import Backups
from app.store.database import connect, exclusive_use, is_shared, name_of
from app.store.opening import backups_of, explained, prepare
from app.web.application import create_app
from app.web.http.guards.connections import KEEP_ALIVE, CountingProtocol, LimitedProtocol
from app.web.http.guards.proxies import proxies_in
from app.web.http.sockets import MAX_MESSAGE

BACKLOG = 2048
STOP_WITHIN = 1.8
_ONE_PROCESS = "SQLite serves one process; for several, set PYLOS_DATABASE_URL to PostgreSQL."


class CannotServe(Exception):
    pass


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, tunnel: Tunnel | None) -> None:
        super().__init__(config)
        self._woken, self._tunnel = asyncio.Event(), tunnel

    async def main_loop(self) -> None:
        """uvicorn's own loop wakes ten times a second, which is half of what an idle server does."""
        tasks = Tasks()
        if self._tunnel:
            tasks.start(self._tunnel.keep_up())
        while not await self.on_tick(0):
            asyncio.get_running_loop().call_later(aligned(5), self._woken.set)
            await self._woken.wait()
            self._woken.clear()
        await tasks.stop()

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        # A thread that waits on a frozen database can't be stopped, and has acknowledged nothing.
        last_resort = threading.Timer(STOP_WITHIN, os._exit, [128 + sig])
        last_resort.daemon = True
        last_resort.start()
        super().handle_exit(sig, frame)
        asyncio.get_running_loop().call_soon_threadsafe(self._woken.set)


def serve(settings: Settings, host: str, port: int, share: bool) -> None:
    # As process 1 of a container, no signal has an effect unless it is given one.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # `nohup` ignores it.
        signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))
    logging.basicConfig(format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    logging.getLogger("pylos").setLevel(settings.log_level.upper())
    for name in os.environ:
        if name.startswith("PYLOS_") and name.removeprefix("PYLOS_").lower() not in Settings.model_fields:
            logging.getLogger("pylos").warning("%s is not a setting, and is ignored", name)
    if Path(".env").is_file() and b"PYLOS_" in Path(".env").read_bytes():
        logging.getLogger("pylos").warning("only Compose reads .env: give settings as environment variables")
    if settings.metrics and not find_spec("prometheus_client"):
        raise CannotServe("PYLOS_METRICS needs prometheus-client: install Pylos with its `metrics` extra.")
    cloudflared = _cloudflared(host) if share else None
    if share:  # The tunnel is a proxy on loopback, and the only one that can get in.
        settings = settings.model_copy(update={"public_url": None, "trusted_proxies": LOOPBACK})
    allow_many_sockets()
    give_memory_back()
    engine = connect(settings.database_url)
    backups = backups_of(engine, settings)
    with ExitStack() as held:
        with explained(backups):
            held.enter_context(exclusive_use(engine, _ONE_PROCESS))
            listener = held.enter_context(_listen(host, port))
            addresses = Addresses(host, listener.getsockname()[1], share)
            news = _open(engine, backups, addresses)
        app = create_app(settings, engine, addresses)
        config = configured(app, proxies_in(settings.trusted_proxies) if settings.rate_limits else None)
        if sys.platform == "win32" and is_shared(engine):
            config.loop = "asyncio:SelectorEventLoop"  # psycopg refuses Windows' default.
        greeting.say(f"Pylos is at {addresses.own}", *news, *greeting.about_the_address(settings, addresses))
        tunnel = (
            Tunnel(cloudflared, addresses.own, partial(_announce, addresses, [])) if cloudflared else None
        )
        _Server(config, tunnel).run([listener])


def _cloudflared(host: str) -> str:
    if reach_of(Addresses(host).own) != "here" or Addresses(host).is_everywhere:
        raise CannotServe(
            "--share gives a link that works on this network too, and needs no --host. Leave that out."
        )
    if not (program := shutil.which("cloudflared")):
        raise CannotServe(
            f"--share needs Cloudflare's free program cloudflared. To install it, {how_to_install()}."
        )
    return program


def _open(engine: Engine, backups: Backups | None, addresses: Addresses) -> list[str]:
    """Get the database ready, and return what the host is told of it."""
    is_new, games, link = prepare(engine, backups), None, []
    lost = backups.set_aside() if backups and is_new else None
    with engine.begin() as connection:
        admin.note_addresses(connection, addresses.own, addresses.shared)
    with suppress(DatabaseError), engine.begin() as connection:  # The running site reports any damage.
        games = activity.count_games(connection)
        if sys.stdout.isatty():  # A log must not get the secret.
            admin.add_link(connection, hash_secret(secret := new_secret()))
            link = [
                f"The host's page, for you alone, within 10 minutes: {addresses.own}/admin/enter/{secret}"
            ]
    return [*greeting.about_the_database(name_of(engine), is_new, games, backups, lost), *link]


def _announce(addresses: Addresses, earlier: list[str], address: str | None) -> None:
    addresses.set_tunnel(address)
    if address and address not in earlier:
        earlier.append(address)
        with suppress(OSError):  # The terminal may have gone.
            greeting.say(*greeting.about_the_tunnel(address, is_first=len(earlier) == 1))


def configured(app: ASGIApp, proxies: Container[str] | None = None) -> uvicorn.Config:
    """With `proxies`, the connections of every other address are limited."""
    CountingProtocol.proxies = proxies or ()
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
        http=LimitedProtocol if proxies is None else CountingProtocol,
        timeout_keep_alive=KEEP_ALIVE,
        log_config=None,
        access_log=False,  # A path may hold a seat's pass.
        proxy_headers=False,  # `Proxies` does this.
        server_header=False,
        timeout_graceful_shutdown=1,
        ws_max_size=MAX_MESSAGE,
        ws_ping_interval=30,
        ws_ping_timeout=15,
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
