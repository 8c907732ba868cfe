"""A real `pylos serve` process on loopback."""

import os
import re
import signal
import subprocess
import sys
from pathlib import Path

PYLOS = str(Path(sys.executable).with_name("pylos"))


def environment(folder, **settings):
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("PYLOS_")}
    settings = {"database_url": f"sqlite:///{folder}/pylos.db", "rate_limits": "off", **settings}
    return inherited | {f"PYLOS_{name.upper()}": str(value) for name, value in settings.items()}


class Server:
    def __init__(self, folder, command=PYLOS, **settings):
        self.folder, self.command = Path(folder), command
        self.environment = environment(folder, **settings)
        self.database = self.folder / "pylos.db"
        self.log = self.folder / f"server-{id(self)}.log"
        self.port = 0
        self.process = None

    def launch(self):
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [self.command, "serve", "--port", str(self.port)],
                cwd=self.folder,
                env=self.environment,
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
            )

    def wait_for_address(self):
        address = re.search(r"http://127\.0\.0\.1:(\d+)", self.process.stdout.readline())
        assert address, self.log.read_text()
        self.url, self.port = address[0], int(address[1])
        self.socket_url = f"ws://127.0.0.1:{self.port}"

    def start(self):
        self.launch()
        self.wait_for_address()
        return self

    def stop(self, how=signal.SIGTERM):
        self.process.send_signal(how)
        try:
            self.process.wait(15)
        finally:
            self.process.kill()
            self.process.stdout.close()

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()
        assert "Traceback" not in self.log.read_text(), self.log.read_text()


def pylos(folder, *arguments, **settings):
    return subprocess.run(
        [PYLOS, *arguments],
        env=environment(folder, **settings),
        cwd=folder,
        capture_output=True,
        text=True,
        timeout=120,
    )
