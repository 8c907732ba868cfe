"""The entry points of a worker process. The server imports this module, so it must not import Numba."""

import multiprocessing
import os
import signal
import threading
from importlib import import_module


def start() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(4)  # the web server gets the CPU first
    threading.Thread(target=_end_with_the_server, daemon=True).start()


def judge(question: str, *arguments: object) -> object:
    return getattr(import_module("app.computer.judge"), question)(*arguments)


def _end_with_the_server() -> None:
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)
