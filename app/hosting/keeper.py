"""Runs a program until this process's input closes, which it does however the server ends."""

import os
import subprocess
import sys
import threading
from contextlib import suppress

import psutil

_ending = threading.Lock()
"""The keeper exits when its program does, but not before that program's children are ended too."""


def _end_the_program() -> None:
    """Its children go too, since a package manager may have put a shim before the real program."""
    with _ending:
        for process in psutil.Process().children(recursive=True):
            with suppress(psutil.Error):
                process.kill()


def _end_with_the_server() -> None:
    os.read(0, 1)
    _end_the_program()


if __name__ == "__main__":
    try:
        program = subprocess.Popen(sys.argv[1:], stdin=subprocess.DEVNULL)
        threading.Thread(target=_end_with_the_server, daemon=True).start()
        status = program.wait()
        with _ending:
            sys.exit(status)
    except KeyboardInterrupt:
        _end_the_program()
