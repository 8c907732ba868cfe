"""Plays a game on an installed `pylos` command, whose path is the argument. Run by scripts/check-wheel."""

import re
import sys
import tempfile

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
    print("The installed command played a game.")
