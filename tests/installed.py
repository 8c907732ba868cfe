"""Plays a game on an installed `pylos` command, whose path is the argument. Run by scripts/check-wheel."""

import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import httpx

from tests.api import ApiRoom
from tests.rules.reference import GAMES
from tests.server import Server

if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(folder, command=sys.argv[1]) as server,
        httpx.Client(base_url=server.url) as client,
    ):
        table = ApiRoom(client)
        table.play_all(GAMES[0]["moves"])
        assert table.state()["result"] == {"winner": GAMES[0]["winner"], "reason": "apex"}
        for path in ("/", "/docs", f"/r/{table.id}"):
            page = client.get(path).raise_for_status().text
            for asset in re.findall(r'"(/static/[^"]+)"', page):
                client.get(asset).raise_for_status()
        assert "Crea una stanza" in client.get("/", headers={"accept-language": "it"}).text
        assert client.post("/api/analysis").json()["exact"]
        assert client.post("/api/analysis", json={"size": 3}, timeout=120).json()["best"].startswith("1")
        assert client.get("/api/puzzles/daily").json()["moves"]
        Path(folder, "app.py").write_text("LAST = -1")
        Path(folder, "mine.py").write_text(
            "from app import LAST\ndef choose(game): return game.legal_moves[LAST]"
        )
        script = "import mine, pylos; assert not pylos.match(mine.choose, 'random', 2).faults"
        subprocess.run([Path(sys.argv[1]).with_name("python"), "-c", script], cwd=folder, check=True)
        played = subprocess.check_output([sys.argv[1], "match", "mine.py", "random", "--json"], cwd=folder)
        assert json.loads(played)["faults"] == []
    print("The installed command played a game.")
