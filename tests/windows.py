"""Uses `pylos.exe` under Wine. The argument is its Python's folder. Run by scripts/check-windows."""

import os
import re
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

import httpx
import psutil

from tests.api import eventually
from tests.computer.test_served import Alone
from tests.hosting import cloudflared

PYTHON = Path(sys.argv[1])
COMMAND = ["wine", str(PYTHON / "Scripts/pylos.exe")]


def run(folder, *arguments):
    done = subprocess.run([*COMMAND, *arguments], cwd=folder, input=b"", capture_output=True, timeout=300)
    return (done.stdout + done.stderr).decode(errors="replace")


def running(word):
    """Finds the processes of this Wine prefix, which are not the children of whoever started them."""
    return [
        each
        for each in psutil.process_iter(["cmdline", "environ"])
        if (each.info["environ"] or {}).get("WINEPREFIX") == os.environ["WINEPREFIX"]
        and word in " ".join(each.info["cmdline"] or ())
    ]


@contextmanager
def serving(folder, *options):
    """Yields a client and the first lines. The server is killed, as when its window is closed."""
    command, pipe = [*COMMAND, "serve", "--port", "0", *options], subprocess.PIPE
    with subprocess.Popen(command, cwd=folder, stdin=pipe, stdout=pipe, stderr=subprocess.STDOUT) as server:
        try:
            said, last = "", "through Cloudflare" if options else "--share"
            while last not in said:
                line = server.stdout.readline()
                assert line, said
                said += line.decode()
            with httpx.Client(base_url=re.search(r"http://127\S+", said)[0], timeout=300) as client:
                yield client, said
        finally:
            for process in running(" serve "):
                process.kill()
            eventually(lambda: not running("python.exe"), 60)


def unless_it_thinks(state):
    return (state["result"] or state["turn"] == 0) and state


def main(folder):
    with serving(folder) as (client, said):
        assert "new, empty site" in said
        assert "Play a friend" in client.get("/").text
        assert client.post("/api/analysis", json={"size": 3}).json()["best"].startswith("1")
        game = Alone(client, size=3)
        while not (state := eventually(lambda: unless_it_thinks(game.state()), 300))["result"]:
            game.post(0, "moves", move=state["legal_moves"][0], ply=state["ply"]).raise_for_status()
        assert f"{client.base_url}/admin/enter/" in run(folder, "admin")
        assert "Backed up" in run(folder, "backup", "Zoë’s copy.db")
        later = Alone(client)
        assert "Stop it first" in run(folder, "restore", "Zoë’s copy.db")
    assert "What was there is now" in run(folder, "restore", "Zoë’s copy.db")
    (folder / "slow.py").write_text("def choose(game):\n    while True: pass")
    assert "Losses: 2" in run(folder, "match", "slow.py", "level:1", "--games", "2", "--seconds", "0.2")

    cloudflared.install(folder)
    (folder / "cloudflared.bat").write_text(f'@python.exe "Z:{cloudflared.__file__}" bin %*')
    with serving(folder, "--share") as (client, said):
        assert client.get(game.path).json()["moves"] == state["moves"]
        assert client.get(later.path).status_code == 404
        assert client.post("/api/rooms").json()["url"].startswith("https://tunnel-1.test/")
        assert "█" in said
        eventually(lambda: list(folder.glob("backups/*.db")), 60)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        main(Path(name))
    print("On Windows' Python, the installed command played the computer, backed up, restored and shared.")
