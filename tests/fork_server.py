"""Starts `pylos` processes quickly, by forking a process that has already imported the application.

Importing and compiling templates take most of a server's start. Each fork is an ordinary process: it runs
the command's `main`, has its own environment and folder, and can be killed without harming the others.
"""

import atexit
import gc
import importlib
import json
import os
import secrets
import signal
import subprocess
import sys
import threading
from contextlib import suppress
from functools import cache
from pathlib import Path

import psutil

IS_AVAILABLE = sys.platform == "linux"  # Windows has no fork, and macOS's libraries are not safe after one
_one_at_a_time = threading.Lock()


def fork(arguments, folder, environment, stdout, stderr):
    """Runs `pylos` with these arguments, appending its output to the files `stdout` and `stderr`.

    The process is not the caller's child, so its exit status goes to `status_file(stdout)`.
    """
    with _one_at_a_time:
        parent = _parent()
        request = [arguments, str(folder), environment, str(stdout), str(stderr)]
        print(json.dumps(request), file=parent.stdin, flush=True)
        return psutil.Process(int(parent.stdout.readline()))


def status_file(stdout):
    return Path(stdout).with_suffix(".status")


@cache
def _parent():
    parent = subprocess.Popen(
        [sys.executable, "-m", __name__],
        cwd=Path(__file__).parents[1],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    )
    atexit.register(parent.communicate)  # it ends when its input is closed
    return parent


def _import_the_application():
    gc.disable()
    for name in ("app.cli", "app.commands", "app.web.application", "alembic.command", "uvicorn"):
        importlib.import_module(name)
    from app.paths import TEMPLATES
    from app.web.http.rendering import _template

    for path in TEMPLATES.rglob("*.html"):
        _template("en", path.relative_to(TEMPLATES).as_posix())
    gc.freeze()  # otherwise each fork's first collection would copy all of the memory
    gc.enable()


def _reap_children(*_):
    with suppress(ChildProcessError):
        while os.waitpid(-1, os.WNOHANG)[0]:
            pass


def _draw_a_new_process_id():
    """Processes on one PostgreSQL tell their events apart by an id that is drawn on import."""
    process_id = secrets.token_hex(6)
    for name, module in list(sys.modules.items()):
        if name.startswith("app.") and hasattr(module, "PROCESS"):
            module.PROCESS = process_id


def _run_pylos(arguments, folder, environment, stdout, stderr):
    from app.cli import main

    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    for descriptor, (path, mode) in enumerate([(os.devnull, "r"), (stdout, "a"), (stderr, "a")]):
        with Path(path).open(mode) as file:
            os.dup2(file.fileno(), descriptor)
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    sys.argv = ["pylos", *arguments]
    # The computer's workers import the main module again, and should find the command there, not this one.
    sys.modules["__main__"] = sys.modules[main.__module__]
    _draw_a_new_process_id()
    try:
        main()
    except SystemExit as leaving:
        status_file(stdout).write_text(str(1 if isinstance(leaving.code, str) else leaving.code or 0))
        raise
    status_file(stdout).write_text("0")


if __name__ == "__main__":
    _import_the_application()
    signal.signal(signal.SIGCHLD, _reap_children)
    for line in sys.stdin:
        if not (pid := os.fork()):
            _run_pylos(*json.loads(line))
            break
        print(pid, flush=True)
