"""Runs a temporary PostgreSQL server on loopback, for tests and benchmarks."""

import itertools
import os
import shutil
import socket
import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

import psutil
import psycopg

from benchmarks.servers import cpu_seconds

_INITDB = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
PROGRAMS = Path(_INITDB).resolve().parent if _INITDB else None
# PostgreSQL refuses to run as root.
_USER = "nobody" if hasattr(os, "geteuid") and os.geteuid() == 0 else None


class Postgres:
    def __enter__(self) -> Self:
        assert PROGRAMS, "PostgreSQL is not installed"
        self.folder, self._numbers = tempfile.mkdtemp(), itertools.count()
        if _USER:
            shutil.chown(self.folder, _USER)
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        self._run("initdb", "--auth=trust", "--username=pylos", "--encoding=UTF8", "--no-locale", "--no-sync")
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.crash()
        shutil.rmtree(self.folder)

    def start(self) -> None:
        options = f"-p {self.port} -h 127.0.0.1 -k {self.folder}"
        self._run("pg_ctl", "start", "--wait", "--log", f"{self.folder}/log", "--options", options)

    def crash(self) -> None:
        self._run("pg_ctl", "stop", "--mode=immediate")

    def connect(self, url: str = "/postgres", **options: Any) -> psycopg.Connection:
        return psycopg.connect(
            host="127.0.0.1", port=self.port, user="pylos", dbname=url.rpartition("/")[2], **options
        )

    def new_database(self) -> str:
        name = f"test{next(self._numbers)}"
        with self.connect(autocommit=True) as connection:
            # The usual images sort text as English does, and not by its bytes.
            connection.execute(
                f"CREATE DATABASE {name} TEMPLATE template0 LOCALE_PROVIDER icu ICU_LOCALE 'en-US'"
            )
        return f"postgresql+psycopg://pylos@127.0.0.1:{self.port}/{name}"

    def cpu_seconds(self) -> float:
        """Returns the CPU time of all of PostgreSQL's processes, including those that have ended."""
        first = psutil.Process(int(Path(self.folder, "data", "postmaster.pid").read_text().split()[0]))
        total = cpu_seconds(first)
        for child in first.children():
            # A child that has just ended is counted below, in its parent's times.
            with suppress(OSError, psutil.NoSuchProcess):
                total += cpu_seconds(child)
        times = first.cpu_times()
        return total + times.children_user + times.children_system

    def _run(self, program: str, *arguments: str) -> None:
        assert PROGRAMS
        command = [str(PROGRAMS / program), "--pgdata", f"{self.folder}/data", *arguments]
        subprocess.run(command, user=_USER, cwd=self.folder, check=True, stdout=subprocess.DEVNULL)
