"""A bot that waits for challenges. It takes the move that saves the most spheres, and needs `websockets`.

python examples/bot.py http://127.0.0.1:8000 [TOKEN]           waits, as a new bot or as TOKEN's
python examples/bot.py http://127.0.0.1:8000/r/ROOM [TOKEN]    joins that room first
"""

import json
import random
import sys
from contextlib import suppress
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

from websockets.sync.client import connect


def play(link: str, token: str = "") -> None:
    site, _, room_id = link.rstrip("/").partition("/r/")

    def call(path: str, body: object = None) -> Any:
        data = None if body is None else json.dumps(body).encode()
        headers = {"Content-Type": "application/json", "Authorization": f"Bearer {token}"}
        with urlopen(Request(f"{site}/api/{path}", data, headers)) as reply:
            return json.load(reply)

    token = token or call("people", {"name": "Thrifty", "bot": True})["token"]
    print(f"Challenge me at {site}/p/{call('me')['id']} and start me again with {token}", flush=True)
    if room_id:
        call(f"rooms/{room_id}/seats", {})
    address = f"ws{site.removeprefix('http')}/api/me/live"
    with connect(address, additional_headers={"Authorization": f"Bearer {token}"}) as socket:
        for news in map(json.loads, socket):
            todo: list[tuple[str, object]] = [(f"{room['id']}/seats", {}) for room in news["challenges"]]
            todo += [(f"{room['id']}/offers/rematch/accept", {}) for room in news["rematches"]]
            for game in news["games"]:
                is_my_turn = game["status"] == "playing" and game["turn"] == game["seat"]
                if is_my_turn and (moves := call(f"rooms/{game['id']}/legal-moves")):
                    move = max(moves, key=lambda m: m.count("x") + m.count("-") + random.random())
                    todo.append((f"{game['id']}/moves", {"move": move, "ply": game["ply"]}))
            for path, body in todo:
                with suppress(HTTPError):  # the room has changed, and the socket is about to say how
                    call(f"rooms/{path}", body)


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3) or not sys.argv[1].startswith("http"):
        sys.exit(__doc__)
    play(*sys.argv[1:])
