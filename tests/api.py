"""Clients for the JSON API: a room, a user and a tournament."""

import json
import re
import time
from contextlib import contextmanager
from copy import copy
from functools import partial

from websockets.sync.client import connect as open_socket

# In seconds. The very first question to the computer may have to wait for the compiler.
PATIENCE = 90


class ApiRoom:
    """Makes a room with every seat taken, and sends commands for any of its seats."""

    def __init__(self, client, people=(), **options):
        """Seats the given `people`, or else anonymous players who hold only their seats' tokens."""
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

    def lines(self, seat=0):
        """Returns the texts of the players' chat."""
        reply = self.client.get(f"{self.path}/chat", headers=bearer(self.tokens[seat]))
        return [line["text"] for line in reply.raise_for_status().json()]

    def rematch(self):
        """Agrees on a rematch, and returns it."""
        self.post(0, "offers/rematch").raise_for_status()
        following = copy(self)
        following.id = self.post(1, "offers/rematch/accept").raise_for_status().json()["rematch"]
        following.tokens, following.seat_tokens = self.tokens[::-1], self.seat_tokens[::-1]
        return following

    def play_all(self, moves):
        """Plays moves that are separated by spaces, and returns the room's state."""
        state = self.state()
        for move in moves.split():
            state = self.post(state["turn"], "moves", move=move, ply=state["ply"]).raise_for_status().json()
        return state


def bearer(token):
    return {"authorization": f"Bearer {token}"}


def problem(response):
    """Checks that a response is a problem document, and returns its status and code."""
    assert response.headers["content-type"] == "application/problem+json"
    assert response.json()["status"] == response.status_code
    return response.status_code, response.json()["code"]


def eventually(condition, seconds=15):
    """Polls until the condition returns a true value, and returns it. It fails after `seconds`."""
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


class ApiUser:
    """Makes a person, and sends requests with their token."""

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
        """Makes a one-time code by which another device signs in as this person."""
        return self.post("me/links").raise_for_status().json()

    def sits_with(self, other, **options):
        """Starts a game in which this person is Light."""
        return ApiRoom(self.client, (self, other), **options)

    def beats(self, other, **options):
        """Plays a short game, which the other person resigns."""
        room = self.sits_with(other, **options)
        room.play_all("1a1 1b1")
        room.post(1, "resign").raise_for_status()
        return room


class ApiTournament:
    """Makes a tournament with a host and players, and sends commands for them."""

    def __init__(self, client, players=4, host=None, **options):
        self.client, self.host = client, host or ApiUser(client, "Teacher")
        made = self.host.post("tournaments", **{"name": "2B", **options}).raise_for_status().json()
        self.id, self.code, self.url = made["id"], made["code"], made["url"]
        self.path, self.people = f"tournaments/{self.id}", {}
        self.players = [self.add_player(f"Pupil {number}") for number in range(players)]

    def add_player(self, name):
        """Enters a new person under this name, and returns them."""
        user = ApiUser(self.client)
        assert user.post(f"{self.path}/players", name=name).status_code == 201
        self.people[user.id] = user
        return user

    def state(self):
        """Reads it as the host, who gets every player's id."""
        return self.host.get(self.path).raise_for_status().json()

    def command(self, path, **body):
        """Sends a command as the host."""
        return self.host.post(f"{self.path}/{path}".rstrip("/"), **body)

    def start(self, number=1):
        """Starts a round, and returns its games."""
        return self.command("rounds", number=number).raise_for_status().json()["rounds"][-1]["games"]

    def room(self, game):
        return self.host.get(f"rooms/{game['room']}").raise_for_status().json()

    def act(self, game, side, command, **body):
        """Sends a room command as the game's `light` or `dark` player."""
        return self.people[game[side]].post(f"rooms/{game['room']}/{command}", **body)

    def begin(self, game):
        """Plays each side's first move."""
        self.act(game, "light", "moves", move="1a1", ply=0).raise_for_status()
        self.act(game, "dark", "moves", move="1b1", ply=1).raise_for_status()

    def light_wins(self, *games):
        for game in games:
            self.begin(game)
            self.act(game, "dark", "resign").raise_for_status()

    def column(self, name):
        """Maps each player's id to one field of the standings."""
        return {player["id"]: player[name] for player in self.state()["players"]}


@contextmanager
def user_socket(server, user):
    """Opens the user's WebSocket, and yields a function that waits for a matching message."""
    with open_socket(f"{server.socket_url}/api/me/live", additional_headers=bearer(user.token)) as socket:
        yield partial(receive_until, socket)


def ids(rooms):
    return [room["id"] for room in rooms]


def game_ids_in(html):
    """Returns the ids of the games that a page lists."""
    return re.findall(r'data-game="(\w+)"', html)


def totals_in(html):
    """Returns the wins, draws and losses that a person's page gives."""
    return tuple(map(int, re.findall(r"<dd>(\d+)</dd>", html)[:3]))


def sign_in_with_cookie(client, user):
    """Signs the client's cookie in as the user, so that it can request their pages."""
    assert client.post(f"/link/{user.link()['code']}").headers["location"] == "/me"
    return client


def recover(client, link):
    """Uses a recovery link as its pages do, and returns the last response."""
    return client.post("/me/recover", data={"secret": link.partition("#")[2]}, follow_redirects=True)


def review_of(client, room_id):
    """Asks for a game's review until it is ready."""

    def ready():
        reply = client.get(f"/api/rooms/{room_id}/review").raise_for_status()
        return reply.status_code == 200 and reply.json()

    return eventually(ready, 120)
