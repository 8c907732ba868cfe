"""Runs real `pylos` processes. Servers listen on loopback."""

import itertools
import os
import re
import shutil
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
import pytest

from tests import fork_server
from tests.api import eventually

PYLOS = str(Path(sys.executable).with_name("pylos"))
_numbers = itertools.count()


def environment(folder, **settings):
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("PYLOS_")}
    settings = {"database_url": f"sqlite:///{folder}/pylos.db", "rate_limits": "off", **settings}
    return inherited | {f"PYLOS_{name.upper()}": str(value) for name, value in settings.items()}


def has_ended(process):
    try:
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


class Server:
    """Runs a server with its database and log in `folder`. On exit it fails if the log has a traceback.

    The process is forked where possible, which is quick. Pass a `command` such as `PYLOS` to run that.
    """

    def __init__(self, folder, command=None, options=(), variables=None, **settings):
        self.folder, self.options = Path(folder), options
        self.environment = environment(folder, **settings) | (variables or {})
        self.command = command or (None if fork_server.IS_AVAILABLE else PYLOS)
        self.database = self.folder / "pylos.db"
        self.log = self.folder / f"server-{next(_numbers)}.log"
        self.output = self.log.with_suffix(".out")
        self.port = 0
        self.process = None

    def launch(self):
        arguments = ["serve", "--port", str(self.port), *self.options]
        with self.output.open("w") as output, self.log.open("a") as log:
            if self.command:
                self.process = psutil.Popen(
                    [self.command, *arguments],
                    cwd=self.folder,
                    env=self.environment,
                    stdout=output,
                    stderr=log,
                )
            else:
                self.process = fork_server.fork(
                    arguments, self.folder, self.environment, self.output, self.log
                )

    def wait_for_address(self):
        eventually(lambda: "\n" in self.output.read_text() or has_ended(self.process), 120)
        address = re.search(r"http://127\.0\.0\.1:(\d+)", self.output.read_text())
        assert address, self.log.read_text()
        self.url, self.port = address[0], int(address[1])
        self.socket_url = f"ws://127.0.0.1:{self.port}"

    def start(self):
        self.launch()
        self.wait_for_address()
        return self

    def stop(self, how=signal.SIGTERM):
        with suppress(psutil.NoSuchProcess):
            self.process.send_signal(how)
            try:
                self.process.wait(15)
            finally:
                self.process.kill()

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()
        assert "Traceback" not in self.log.read_text(), self.log.read_text()


def pylos(folder, *arguments, variables=None, **settings):
    """Runs a `pylos` command to its end, and returns the completed process."""
    variables = environment(folder, **settings) | (variables or {})
    if not fork_server.IS_AVAILABLE:
        command = [PYLOS, *arguments]
        return subprocess.run(command, env=variables, cwd=folder, capture_output=True, text=True, timeout=120)
    with TemporaryDirectory() as outputs:
        stdout, stderr = Path(outputs, "stdout"), Path(outputs, "stderr")
        process = fork_server.fork(arguments, folder, variables, stdout, stderr)
        try:
            process.wait(120)
        finally:
            with suppress(psutil.NoSuchProcess):
                process.kill()
        assert fork_server.status_file(stdout).exists(), stderr.read_text()
        status = int(fork_server.status_file(stdout).read_text())
        return subprocess.CompletedProcess(arguments, status, stdout.read_text(), stderr.read_text())


def admin_link(server):
    """Runs `pylos admin` with a server's settings, and returns the path of its link."""
    url = server.environment["PYLOS_DATABASE_URL"]
    return re.search(r"/admin/\S+", pylos(server.folder, "admin", database_url=url).stdout)[0]


def needs(program):
    """Skips the test if the program is missing, but not in CI."""
    if not shutil.which(program) and not os.environ.get("REQUIRE_PROGRAMS"):
        pytest.skip(f"{program} is not installed")
