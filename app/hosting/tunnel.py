"""A public address through Cloudflare's quick tunnels, which need no account."""

import asyncio
import logging
import os
import re
import signal
import socket
import subprocess
import sys
import tempfile
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from platform import machine
from typing import IO, TYPE_CHECKING

from app.hosting import keeper

if TYPE_CHECKING:
    import httpx

log = logging.getLogger("pylos.tunnel")

A_HICCUP, PATIENCE = 3.0, 30.0
TO_RECONNECT = 120.0
"""cloudflared keeps its name when it reconnects by itself, so that is worth a longer wait."""
LONGEST_PAUSE, STEADY_AFTER = 60.0, 60.0
_NAME = re.compile(r"(?:https://)?([A-Za-z0-9.-]+(?::[0-9]+)?)")


def how_to_install(platform: str = sys.platform) -> str:
    if platform == "win32":
        return "run `winget install --id Cloudflare.cloudflared`, and open a new terminal"
    if platform == "darwin":
        return "run `brew install cloudflared`"
    kind = {"x86_64": "amd64", "aarch64": "arm64", "armv7l": "arm"}.get(machine(), "386")
    built = f"https://github.com/cloudflare/cloudflared/releases/latest/download/cloudflared-linux-{kind}"
    return f"run `curl -fLo cloudflared {built} && sudo install cloudflared /usr/local/bin`"


class Failed(Exception):
    pass


class Tunnel:
    def __init__(self, program: str, origin: str, on_address: Callable[[str | None], None]) -> None:
        self._program, self._origin, self._on_address = program, origin, on_address
        self._address: str | None = None

    async def keep_up(self) -> None:
        import httpx  # Most servers have no tunnel, and need not hold it in memory.

        pause = 1.0
        async with httpx.AsyncClient(trust_env=False, verify=False, timeout=2) as client:  # It is plain HTTP.
            while True:
                started = time.monotonic()
                try:
                    with _Cloudflared.started(self._program, self._origin) as running:
                        await self._watch(running, client)
                except (Failed, OSError) as failure:
                    pause = 1.0 if self._address and time.monotonic() - started > STEADY_AFTER else pause
                    log.error("the tunnel is down: %s. It is started again in %d s.", failure, pause)
                self._set_address(None)
                await asyncio.sleep(pause)
                pause = min(2 * pause, LONGEST_PAUSE)

    def _set_address(self, address: str | None) -> None:
        if address != self._address:
            self._address = address
            self._on_address(address)

    async def _watch(self, running: "_Cloudflared", client: "httpx.AsyncClient") -> None:
        from httpx import HTTPError

        ready_at, is_lost = time.monotonic(), False
        while True:
            running.check_is_alive()
            status = None
            with suppress(HTTPError, ValueError, KeyError, TypeError):
                status = (await client.get(f"{running.metrics}/ready")).status_code
                if status == 200 and not self._address:
                    name = _NAME.fullmatch(
                        (await client.get(f"{running.metrics}/quicktunnel")).json()["hostname"]
                    )
                    self._set_address(name and f"https://{name[1]}")
            if status == 200 and self._address:
                if is_lost:
                    log.warning("the tunnel is back, at the same address")
                    self._on_address(self._address)
                ready_at, is_lost = time.monotonic(), False
            elif self._address and not is_lost and time.monotonic() - ready_at > A_HICCUP:
                log.warning("the tunnel has lost its connection, so friends can't reach the site just now")
                self._on_address(None)
                is_lost = True
            patience = TO_RECONNECT if self._address and status else PATIENCE
            if time.monotonic() - ready_at > patience:
                raise running.failed(f"was not connected for {patience:.0f} s")
            await asyncio.sleep(1 if self._address else 0.1)


class _Cloudflared:
    def __init__(self, process: "subprocess.Popen[bytes]", metrics: str) -> None:
        self._process, self.metrics = process, f"http://{metrics}"
        self._last_words: deque[str] = deque(maxlen=1)
        self._reader = threading.Thread(target=self._read, args=[process.stdout], daemon=True)
        self._reader.start()

    @classmethod
    @contextmanager
    def started(cls, program: str, origin: str) -> Iterator["_Cloudflared"]:
        with socket.create_server(("127.0.0.1", 0)) as spare:
            metrics = f"127.0.0.1:{spare.getsockname()[1]}"
        with tempfile.TemporaryDirectory(prefix="pylos-", ignore_cleanup_errors=True) as folder:
            # The rules in a user's own configuration would count before `--url`, and publish something else.
            (config := Path(folder, "config.yml")).write_text("no-autoupdate: true\n")
            options = "--no-autoupdate", "--url", origin, "--metrics", metrics, "--config", str(config)
            process = subprocess.Popen(
                [sys.executable, "-P", keeper.__file__, program, "tunnel", *options],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                start_new_session=True,  # The keeper must outlive a signal to the whole terminal.
            )
            running = cls(process, metrics)
            try:
                yield running
            finally:
                running.stop()

    def check_is_alive(self) -> None:
        if self._process.poll() is not None:
            self._reader.join(0.2)
            raise self.failed("has ended")

    def failed(self, how: str) -> Failed:
        return Failed(" ".join([f"cloudflared {how}", *(f"({words})" for words in self._last_words)]))

    def stop(self) -> None:
        """It is killed, since it would answer SIGTERM with half a minute of grace."""
        assert self._process.stdin
        self._process.stdin.close()
        if sys.platform != "win32":
            with suppress(OSError):
                os.killpg(self._process.pid, signal.SIGKILL)  # Somebody may have killed the keeper alone.
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(0.5)

    def _read(self, output: IO[bytes]) -> None:
        with output:
            for line in output:
                # A line about a request has its address, which may be a secret.
                if (words := line.decode(errors="replace").strip()) and not re.search(" INF |dest=", words):
                    self._last_words.append(words[:300])
