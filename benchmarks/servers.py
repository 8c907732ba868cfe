"""Starts the servers that the benchmarks measure, from this checkout or from another commit."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import NamedTuple

import psutil

ROOT = Path(__file__).resolve().parent.parent
_source: ContextVar[Path] = ContextVar("source", default=ROOT)


def cpu_seconds(process: psutil.Process) -> float:
    """Returns the user and system time of all of a process's threads."""
    if sys.platform == "linux":
        # This is the id that clock_getcpuclockid(3) gives. The clock counts nanoseconds, not 10 ms ticks.
        return time.clock_gettime(~process.pid << 3 | 2)
    return float(sum(process.cpu_times()[:2]))


class Server(NamedTuple):
    port: int
    process: psutil.Process

    def cpu_seconds(self) -> float:
        return cpu_seconds(self.process)

    def memory(self) -> int:
        """Returns the resident set size in bytes."""
        return int(self.process.memory_info().rss)


@contextmanager
def from_commit(commit: str | None) -> Iterator[None]:
    """Makes servers that start inside the block run the code of `commit`. `None` changes nothing.

    They use the packages installed for this checkout, so that only the project's own code differs.
    """
    if commit is None:
        yield
        return
    archive = subprocess.run(["git", "archive", commit], cwd=ROOT, check=True, stdout=subprocess.PIPE).stdout
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        token = _source.set(Path(folder))
        try:
            yield
        finally:
            _source.reset(token)


def call(function: Callable[..., None], *arguments: object, **keywords: object) -> None:
    """Calls the function of that name in the commit being measured, in a new process.

    Use it to fill a database, since each commit has a schema of its own. The arguments must be literals.
    """
    name = function.__name__
    code = f"from {function.__module__} import {name}; {name}(*{arguments!r}, **{keywords!r})"
    subprocess.run([sys.executable, "-c", code], cwd=_source.get(), check=True)


@contextmanager
def _running(command: list[str], settings: dict[str, str]) -> Iterator[Server]:
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("PYLOS_")}
    environment = inherited | settings | {"PYTHONPATH": str(_source.get())}
    with subprocess.Popen(
        command, cwd=_source.get(), env=environment, stdout=subprocess.PIPE, text=True
    ) as process:
        try:
            assert process.stdout
            yield Server(int(process.stdout.readline().rpartition(":")[2]), psutil.Process(process.pid))
        finally:
            process.kill()


def bare() -> AbstractContextManager[Server]:
    """Starts the baseline app of `benchmarks.bare`."""
    return _running([sys.executable, "-m", "benchmarks.bare"], {})


@contextmanager
def sqlite_database() -> Iterator[str]:
    """Gives the URL of a new SQLite database, which is deleted after the block."""
    # The file is inside the checkout because /tmp may be in memory, where a flush to disk costs nothing.
    with tempfile.TemporaryDirectory(dir=Path(__file__).parent, prefix=".scratch-") as folder:
        yield f"sqlite:///{folder}/pylos.db"


@contextmanager
def pylos(prepare: Callable[[str], None] = lambda _: None, **settings: object) -> Iterator[Server]:
    """Starts the site on a new SQLite database, after calling `prepare` with the database's URL."""
    with sqlite_database() as url:
        prepare(url)
        with pylos_on(url, **settings) as server:
            yield server


def pylos_on(url: str, **settings: object) -> AbstractContextManager[Server]:
    """Starts the site on the given database. Each keyword is a `PYLOS_*` setting, in lower case."""
    settings = {"database_url": url, "rate_limits": False, "log_level": "error"} | settings
    return _running(
        [str(Path(sys.executable).with_name("pylos")), "serve", "--port", "0"],
        {f"PYLOS_{name.upper()}": str(value) for name, value in settings.items()},
    )
