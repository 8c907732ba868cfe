"""A bot that needs only Python and the public API. It takes the move that saves the most spheres.

python examples/bot.py http://127.0.0.1:8000/r/ROOM    joins a room
python examples/bot.py http://127.0.0.1:8000           plays the computer
"""

import json
import random
import sys
import time
from typing import Any
from urllib.request import Request, urlopen


def call(url: str, body: object = None, token: str = "") -> Any:
    data = None if body is None else json.dumps(body).encode()
    headers = {"Content-Type": "application/json", "Authorization": f"Bearer {token}"}
    with urlopen(Request(url, data, headers)) as reply:
        return json.load(reply)


def play(link: str) -> None:
    site, _, room_id = link.rstrip("/").partition("/r/")
    if room_id:
        me = call(f"{site}/api/rooms/{room_id}/seats", {"name": "Bot"})
    else:
        me = call(f"{site}/api/rooms", {"name": "Bot", "computer": 1})
        room_id = me["id"]
        print("Watch at", me["url"], flush=True)
    url = f"{site}/api/rooms/{room_id}"
    while (room := call(url, token=me["token"]))["status"] != "finished":
        if room["status"] == "playing" and room["turn"] == me["seat"]:
            move = max(
                call(f"{url}/legal-moves"), key=lambda m: m.count("x") + m.count("-") + random.random()
            )
            call(f"{url}/moves", {"move": move, "ply": room["ply"], "undos": room["undos"]}, me["token"])
        else:
            time.sleep(0.1)  # the socket at /live saves this polling
    print("Result:", json.dumps(room["result"]))


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    play(sys.argv[1])
