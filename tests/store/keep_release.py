"""Keeps a small database as this release writes it: `scripts/uv run -m tests.store.keep_release`.

Run it once for each new schema. What is in `released/` is never rewritten after its release.
"""

import json
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

import httpx

from app.dates import today
from app.study.collection import daily
from tests.api import ApiRoom, ApiTournament, ApiUser, bearer
from tests.rules.reference import GAMES
from tests.server import Server, pylos

RELEASED = Path(__file__).with_name("released")


def room_snapshot(client, room_id):
    path = f"/api/rooms/{room_id}"
    state = client.get(path).raise_for_status().json()
    return {
        "state": state,
        "chat": client.get(f"{path}/chat").json(),
        "record": client.get(f"{path}/record").text,
    }


def person_snapshot(client, token):
    me, games = (client.get(path, headers=bearer(token)).json() for path in ("/api/me", "/api/me/games"))
    del me["rating"]["deviation"]  # it grows with every idle week
    return {"me": me, "games": games}


def fill(client):
    going = ApiRoom(client, name="Zoë", size=7, rules="expert", sideways=True, moves=["1g7"])
    going.play_all("1a1 1b1 1c1")
    going.post(0, "offers/undo")
    going.post(1, "offers/undo/accept")
    going.post(0, "chat", text="hello")
    going.post(0, "passes")
    going.post(1, "offers/draw")
    ApiUser(client, "Eve").post(f"rooms/{going.id}/chat", text="psst")
    timed = ApiRoom(client, visibility="listed", clock={"initial": [300, 60], "increment": 2})
    timed.play_all(GAMES[0]["moves"])
    timed.post(0, "offers/rematch")
    rematch = timed.post(1, "offers/rematch/accept").json()["rematch"]
    four = ApiRoom(client, game="stratosphere")
    four.play_all("1a1 tomb")
    four.post(2, "resign")
    waiting = client.post("/api/rooms", json={"sit": False, "visibility": "open"}).json()["id"]
    alone = client.post("/api/rooms", json={"computer": 3, "seat": 0}).json()["id"]
    ada, bot = ApiUser(client, "Ada"), ApiUser(client, "Bot", bot=True)
    imported = client.post("/api/records", content="1a1 1b1 1-0", headers=bearer(ada.token)).json()["id"]
    rated, challenge = ada.beats(bot, rated=True), ada.post("rooms", opponent=bot.id).json()["id"]
    ada.link()
    slow = ada.sits_with(bot, clock={"days": 14})
    slow.play_all("1a1 1b1")
    slow.post(1, "chat", text="your move")
    ada.post(f"puzzles/{daily(today()).id}/tries", moves=daily(today()).solution).raise_for_status()
    ada.post(f"people/{ApiUser(client).id}/block")
    ada.post("reports", room=slow.id, line=1, reason="rude").raise_for_status()
    tournament = ApiTournament(client, 4, rounds=3, first_move=3600)
    tournament.command("players", name="Wood", wooden=True)
    for game in tournament.start():
        tournament.command(f"games/{game['number']}/result", result="0-1")
    paused = next(game["room"] for game in tournament.start(2) if game["room"])
    tournament.command("pause")
    slow.post(1, "resign")
    finished = ApiTournament(client, 3, host=tournament.host, format="round_robin")
    finished.light_wins(*finished.start())
    finished.command("finish").raise_for_status()
    rooms = [
        slow.id,
        paused,
        rated.id,
        challenge,
        alone,
        going.id,
        timed.id,
        rematch,
        four.id,
        waiting,
        imported,
    ]
    move = {"room": going.id, "token": going.tokens[going.state()["turn"]], "move": "1d4"}
    return {
        "rooms": {room: room_snapshot(client, room) for room in rooms},
        "next_move": move,
        "tournaments": {each.id: each.state() for each in (tournament, finished)},
        "people": {one.token: person_snapshot(client, one.token) for one in (ada, bot)},
    }


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(folder) as server,
        httpx.Client(base_url=server.url) as client,
    ):
        expected = fill(client)
        pylos(folder, "ban", ApiUser(client, "Troll").id).check_returncode()
        with closing(sqlite3.connect(server.database)) as database:
            (schema,) = database.execute("SELECT version_num FROM alembic_version").fetchone()
        pylos(folder, "backup", str(RELEASED / f"{schema}.sqlite")).check_returncode()
        (RELEASED / f"{schema}.json").write_text(json.dumps(expected, ensure_ascii=False) + "\n", "utf-8")
