"""Players who use the JSON routes."""

import json
import re
import time
from contextlib import contextmanager
from functools import partial

from websockets.sync.client import connect as open_socket


class Table:
    """A room with every seat taken."""

    def __init__(self, client, people=(), **options):
        """It keeps the tokens of `people`, if they are given, and otherwise the seats'."""
        self.client = client
        first, *others = [bearer(one.token) for one in people] or [{}] * (
            4 if options.get("game") == "stratosphere" else 2
        )
        made = client.post("/api/rooms", json={"seat": 0, **options}, headers=first).raise_for_status().json()
        self.id, self.seat_tokens = made["id"], [made["token"]]
        for headers in others:
            self.seat_tokens.append(
                client.post(f"{self.path}/seats", headers=headers).raise_for_status().json()["token"]
            )
        self.tokens = [one.token for one in people] or self.seat_tokens

    @property
    def path(self):
        return f"/api/rooms/{self.id}"

    def state(self):
        return self.client.get(self.path).raise_for_status().json()

    def post(self, seat, command, **body):
        return self.client.post(
            f"{self.path}/{command}", json=body or None, headers=bearer(self.tokens[seat])
        )

    def play_all(self, moves):
        state = self.state()
        for move in moves.split():
            state = self.post(state["turn"], "moves", move=move, ply=state["ply"]).raise_for_status().json()
        return state


def bearer(token):
    return {"authorization": f"Bearer {token}"}


def problem(response):
    assert response.headers["content-type"] == "application/problem+json"
    assert response.json()["status"] == response.status_code
    return response.status_code, response.json()["code"]


def eventually(condition, seconds=15):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "the condition never came true"
        time.sleep(0.02)
    return value


def receive_until(socket, is_wanted, seconds=30):
    """Returns the first JSON message on a WebSocket that `is_wanted` accepts, or fails after `seconds`."""
    deadline = time.monotonic() + seconds
    while not is_wanted(message := json.loads(socket.recv(max(0, deadline - time.monotonic())))):
        pass
    return message


class Someone:
    """A person, by their token."""

    def __init__(self, client, name="", bot=False):
        self.client = client
        made = client.post("/api/people", json={"name": name, "bot": bot}).raise_for_status().json()
        self.id, self.token = made["id"], made["token"]

    def get(self, path, **query):
        return self.client.get(f"/api/{path}", params=query, headers=bearer(self.token))

    def post(self, path, **body):
        return self.client.post(f"/api/{path}", json=body or None, headers=bearer(self.token))

    def delete(self, path):
        return self.client.delete(f"/api/{path}", headers=bearer(self.token))

    def games(self, whose="me", **query):
        return [game["id"] for game in self.get(f"{whose}/games", **query).raise_for_status().json()["games"]]

    @property
    def rating(self):
        return self.get("me").raise_for_status().json()["rating"]

    def link(self):
        return self.post("me/links").raise_for_status().json()

    def sits_with(self, other, **options):
        """A game in which this person is Light."""
        return Table(self.client, (self, other), **options)

    def beats(self, other, **options):
        table = self.sits_with(other, **options)
        table.play_all("1a1 1b1")
        table.post(1, "resign").raise_for_status()
        return table


@contextmanager
def listening(server, someone):
    """Gives a function that waits until the person's socket says something that is wanted."""
    with open_socket(f"{server.socket_url}/api/me/live", additional_headers=bearer(someone.token)) as socket:
        yield partial(receive_until, socket)


def ids(rooms):
    return [room["id"] for room in rooms]


def games_on(html):
    return re.findall(r'data-game="(\w+)"', html)


def as_a_browser(client, someone):
    """Joins the client's cookie to the person."""
    assert client.post(f"/link/{someone.link()['code']}").headers["location"] == "/me"
    return client
