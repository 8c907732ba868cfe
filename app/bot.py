"""A player on a site, through its JSON routes. It takes every challenge and rematch."""

import hashlib
import json
import os
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import httpx
from websockets.exceptions import WebSocketException
from websockets.sync.client import connect

import pylos
from pylos.player_files import describe

RETRY_AFTER = 1.0
say = partial(print, flush=True)


class CannotPlay(Exception):
    pass


class Bot:
    def __init__(self, choose: pylos.Player, url: str, player: str, token_file: Path | None) -> None:
        try:
            address = httpx.URL(url.strip() if "://" in url else f"http://{url.strip()}")
        except httpx.InvalidURL:
            raise CannotPlay(f"{url} is not an address like http://127.0.0.1:8000") from None
        self._choose, self._site = choose, f"{address.scheme}://{address.netloc.decode()}"
        self._client = httpx.Client(base_url=f"{self._site}/api/", timeout=20)
        state = Path(os.environ.get("XDG_STATE_HOME") or Path.home() / ".local/state")
        own = hashlib.sha256(f"{self._site} {player}".encode()).hexdigest()[:16]
        self._token_file = token_file or state / "pylos" / f"bot-{own}.token"
        self._begun: set[tuple[object, ...]] = set()

    def run(self, name: str | None, default_name: str) -> None:
        try:
            me = self._sign_in(name, default_name)
        except (httpx.HTTPError, ValueError, KeyError) as error:
            raise CannotPlay(f"no Pylos site answers at {self._site}: {str(error).splitlines()[0]}") from None
        say(f"Challenge {me['name']} at {self._site}/p/{me['id']}\nIts token is kept in {self._token_file}")
        is_connected = True
        while True:
            with suppress(OSError, WebSocketException):
                headers = {"authorization": self._client.headers["authorization"]}
                with connect(f"ws{self._site[4:]}/api/me/live", additional_headers=headers) as socket:
                    if not is_connected:
                        say("The site is back.")
                    is_connected = True
                    for message in socket:
                        self._answer(json.loads(message))
            if is_connected:
                say("The site is gone. Trying again…")
            is_connected = False
            time.sleep(RETRY_AFTER)
            with suppress(httpx.HTTPError):
                if self._client.get("me").status_code == 401:
                    raise CannotPlay("the site no longer knows this bot. Start it again to make a new one.")

    def _sign_in(self, name: str | None, default_name: str) -> Any:
        with suppress(FileNotFoundError):
            self._client.headers["authorization"] = f"Bearer {self._token_file.read_text().strip() or '-'}"
        if self._client.get("me").status_code == 401:
            self._client.headers.pop("authorization", None)
            token = _answer_to(
                self._client.post("people", json={"name": name or default_name[:40], "bot": True})
            )["token"]
            self._token_file.parent.mkdir(parents=True, exist_ok=True)
            self._token_file.touch(0o600)
            self._token_file.write_text(token)
            self._client.headers["authorization"] = f"Bearer {token}"
        elif name:
            _answer_to(self._client.post("me", json={"name": name}))
        return self._client.get("me").raise_for_status().json()

    def _answer(self, news: dict[str, Any]) -> None:
        """Each thing to do has a thread, so that a long think in one game holds up no other."""
        wanted: dict[tuple[object, ...], Callable[[], object]] = {}
        for kind, command in (("challenges", "seats"), ("rematches", "offers/rematch/accept")):
            for room in news[kind]:
                wanted[room["id"], command] = partial(self._send, "POST", f"rooms/{room['id']}/{command}")
        for room in news["games"]:
            if room["status"] == "playing" and room["turn"] == room["seat"]:
                wanted[room["id"], room["ply"]] = partial(self._move, room["id"], room["ply"])
        for key in wanted.keys() - self._begun:
            threading.Thread(target=wanted[key], daemon=True).start()
        self._begun = set(wanted)

    def _move(self, room_id: str, ply: int) -> None:
        path = f"rooms/{room_id}"
        if not (record := self._send("GET", f"{path}/record")).is_success:
            return
        game = pylos.read_record(record.text)
        if game.result or len(game.moves) != ply:
            return
        try:
            game.play(move := self._choose(game))
        except BaseException as error:  # It is the user's own code.
            say(f"Resigning {self._site}/r/{room_id}, after {describe(error)}\n{game}")
            self._send("POST", f"{path}/resign")
        else:
            self._send("POST", f"{path}/moves", {"move": move, "ply": ply})

    def _send(self, method: str, path: str, body: object = None) -> httpx.Response:
        """A site that restarts, is busy or has paused is asked again. Every command may be repeated."""
        while True:
            with suppress(httpx.TransportError):
                reply = self._client.request(method, path, json=body)
                is_paused = reply.status_code == 409 and '"paused"' in reply.text
                if reply.status_code < 429 and not is_paused:
                    return reply
            time.sleep(RETRY_AFTER)


def _answer_to(reply: httpx.Response) -> Any:
    if reply.status_code in (403, 422, 429):
        raise CannotPlay(reply.json()["detail"])
    return reply.raise_for_status().json()
