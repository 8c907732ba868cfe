"""The processes under measurement."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import NamedTuple

import psutil


class Server(NamedTuple):
    port: int
    process: psutil.Process

    def cpu_seconds(self) -> float:
        """Of all its threads, in the kernel too."""
        return float(sum(self.process.cpu_times()[:2]))

    def memory(self) -> int:
        return int(self.process.memory_info().rss)


@contextmanager
def _running(command: list[str], settings: dict[str, str]) -> Iterator[Server]:
    environment = {
        name: value for name, value in os.environ.items() if not name.startswith("PYLOS_")
    } | settings
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout
            yield Server(int(process.stdout.readline().rpartition(":")[2]), psutil.Process(process.pid))
        finally:
            process.kill()


@contextmanager
def bare() -> Iterator[Server]:
    with _running([sys.executable, "-m", "benchmarks.bare"], {}) as server:
        yield server


@contextmanager
def pylos(prepare: Callable[[str], None] = lambda _: None, rate_limits: bool = False) -> Iterator[Server]:
    # Beside the checkout, since the system's temporary folder may be in memory, where a flush is free.
    with tempfile.TemporaryDirectory(dir=Path(__file__).parent, prefix=".scratch-") as folder:
        url = f"sqlite:///{folder}/pylos.db"
        prepare(url)
        with pylos_on(url, rate_limits) as server:
            yield server


def pylos_on(url: str, rate_limits: bool = False) -> AbstractContextManager[Server]:
    settings = {"PYLOS_DATABASE_URL": url, "PYLOS_RATE_LIMITS": str(rate_limits), "PYLOS_LOG_LEVEL": "error"}
    return _running([str(Path(sys.executable).with_name("pylos")), "serve", "--port", "0"], settings)
