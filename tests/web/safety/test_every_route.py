"""Calls every route and socket as each kind of viewer, and looks for what that viewer must not get."""

import io
import zipfile
from collections import defaultdict
from contextlib import suppress
from itertools import product
from typing import NamedTuple

import httpx
import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect as open_socket

from app.web.http.guards.access import Access
from tests.api import ApiTournament, ApiUser, bearer, review_of
from tests.hosting.routes import all_routes
from tests.hosting.valid_requests import GAME_WITH_A_MISTAKE, cookie_of
from tests.server import Server, pylos

ROUTES = all_routes()
# These would change who a viewer is, so they are called after all others.
LAST = "unblock", "/delete", "not-you", "forget"
FORM = {
    "text": "",
    "command": "offer-draw",
    "ply": 0,
    "undos": 0,
    "level": 1,
    "report": "on",
    "code": "x",
}
JSON = {"text": "", "name": "", "move": "1a1", "ply": 0, "code": "x", "number": 1}


class Secret(NamedTuple):
    owners: set
    """The viewers who may get it anywhere."""
    by_link: tuple = ()
    """Anybody else may get it only by naming one of these."""
    is_public: bool = False
    never: frozenset = frozenset()


class World:
    def __init__(self, server, client):
        self.server, self.client = server, client
        names = "Xfriend Xchum Twatface-Xrude Xvictim Xtroll Xbanned Xstranger Xelsewhere Xclassmate Xteacher"
        friend, chum, rude, victim, troll, banned, stranger, pupil, classmate, teacher = (
            ApiUser(client, name) for name in names.split()
        )
        private, listed = (
            self._game(friend, chum, "private"),
            self._game(rude, victim, "listed", visibility="listed"),
        )
        for room, speaker, text in (
            (private, stranger, "Xguest"),
            (listed, stranger, "Xstands"),
            (listed, troll, "Xjeer"),
        ):
            speaker.post(f"rooms/{room.id}/chat", text=f"{text}-line", name="").raise_for_status()
        rematch = listed.rematch()
        rematch.post(0, "unlist").raise_for_status()
        live = rude.sits_with(ApiUser(client, "Xpublic"), visibility="listed")
        for bully in (troll, banned):
            bully.beats(victim)
        victim.post(f"people/{troll.id}/block").raise_for_status()
        pylos(server.folder, "ban", banned.id).check_returncode()
        troll.post("me", name="Xrenamed").raise_for_status()
        banned.post("me", name="Xreborn").raise_for_status()

        tournament = ApiTournament(client, 0, host=teacher, chat="on", first_move=3600)
        for user, name in ((pupil, "Xpupil"), (classmate, "Xdoubt Shitface")):
            user.post(f"{tournament.path}/players", name=name).raise_for_status()
        in_class = tournament.start()[0]["room"]
        pupil.post(f"rooms/{in_class}/chat", text="Xclass-line").raise_for_status()

        self.viewers = {
            "nobody": None,
            "stranger": stranger,
            "banned": banned,
            "blocked": troll,
            "victim": victim,
            "friend": friend,
            "pupil": pupil,
            "teacher": teacher,
        }
        self.rooms, self.tournament = [private.id, listed.id, in_class], tournament.id
        self.people = [rude.id, troll.id, banned.id]
        theirs = in_class, tournament.id
        self.secrets = {
            private.id: Secret({"friend"}, (private.id,)),
            "Xfriend": Secret({"friend"}, (private.id,)),
            "Xprivate-line": Secret({"friend"}),
            "Xguest-line": Secret({"stranger"}, (private.id,), never={"friend"}),
            "Xrude": Secret({"victim"}),
            "Xlisted-line": Secret({"victim"}),
            "Xstands-line": Secret({"stranger"}, (listed.id,), never={"victim"}),
            "Xjeer-line": Secret({"blocked"}, (listed.id,), never={"victim"}),
            rematch.id: Secret({"victim"}),
            "Xpublic": Secret(set(), is_public=True, never={"banned"}),
            live.id: Secret(set(), is_public=True, never={"banned"}),
            "Xrenamed": Secret({"blocked"}, (troll.id,), never={"victim"}),
            "Xreborn": Secret({"banned"}),
            "Xpupil": Secret({"pupil", "teacher"}, theirs),
            "Xdoubt": Secret({"teacher"}),
            "Xclass-line": Secret({"pupil", "teacher"}),
            "Xelsewhere": Secret({"pupil"}),
            pupil.id: Secret({"pupil", "teacher"}),
            classmate.id: Secret({"teacher"}),
            tournament.id: Secret({"pupil", "teacher"}, (tournament.id,)),
        }
        self.for_nobody = ["Xclassmate"]

    def _game(self, light, dark, mark, **options):
        room = light.sits_with(dark, **options)
        room.play_all(GAME_WITH_A_MISTAKE)
        room.post(0, "chat", text=f"X{mark}-line").raise_for_status()
        room.post(0, "resign").raise_for_status()
        review_of(self.client, room.id)
        return room

    def addresses(self, route):
        """Fills the route's path and query with each room, person and entrant that fits."""
        fitting = dict.fromkeys(("r", "rooms", "private-seat"), self.rooms)
        fitting |= {
            "p": self.people,
            "people": self.people,
            "t": [self.tournament],
            "tournaments": [self.tournament],
        }
        fitting |= {
            "players": ["player-1"] if "/api/" in route.path else [0, 1],
            "mistakes": [6],
            "offers": ["draw"],
        }
        before_each = [part.rstrip("/").rpartition("/")[2] for part in route.path.split("{}")[:-1]]
        paths = [
            route.path.format(*values)
            for values in product(*(fitting.get(each, [0]) for each in before_each))
        ]
        queries = [""]
        if route.path == "/report":
            queries = [
                f"?room={room}&{part}={n}"
                for room in self.rooms
                for part in ("seat", "line")
                for n in range(4)
            ]
            queries += [f"?tournament={self.tournament}&entrant={number}" for number in (0, 1)]
            queries += [f"?person={person}" for person in self.people]
        elif "here" in route.query_fields or "room" in route.query_fields:
            queries = [f"?here={room}&room={room}" for room in self.rooms]
        elif "ply" in route.query_fields:
            queries.append("?ply=1")
        return [path + query for path in paths for query in queries]

    def replies(self, route, address, user):
        """Yields each reply's status and all of its text. A socket's status is from its closing code."""
        is_api = route.path.startswith("/api/")
        headers = {} if user is None else bearer(user.token) if is_api else cookie_of(user)
        if route.method == "WS":
            yield self._listen(address, headers)
            return
        body = (
            {"json": {k: v for k, v in JSON.items() if k in route.body_fields}} if is_api else {"data": FORM}
        )
        for more in [{}] if is_api else [{}, {"hx-request": "true"}]:
            self.client.cookies.clear()
            reply = self.client.request(
                route.method, address, headers=headers | more, **(body if route.method == "POST" else {})
            )
            yield reply.status_code, text_of(reply)

    def _listen(self, address, headers):
        heard = []
        try:
            with (
                open_socket(self.server.socket_url + address, additional_headers=headers) as socket,
                suppress(TimeoutError),
            ):
                heard.append(socket.recv(0.3 if address.startswith("/me/") else 15))
        except ConnectionClosed as closed:
            return closed.rcvd.code - 4000, ""
        return 101, "".join(heard)


def text_of(reply):
    if reply.headers.get("content-type") != "application/zip":
        return f"{reply.headers} {reply.content.decode('latin-1')}"
    with zipfile.ZipFile(io.BytesIO(reply.content)) as archive:
        return " ".join(f"{name} {archive.read(name)}" for name in archive.namelist())


def may_get(secret, viewer, route, address):
    if viewer in secret.never:
        return False
    is_by_link = any(link in address for link in secret.by_link)
    if route.access in (Access.LINK, Access.TOURNAMENT, Access.CODE) or "/r/" in address:
        return viewer in secret.owners or is_by_link or secret.is_public
    is_repeated = is_by_link and any(f"={link}" in address for link in secret.by_link)
    return (
        viewer in secret.owners
        or is_repeated
        or (secret.is_public and route.access in (Access.LOBBY, Access.TV))
    )


def test_every_route_declares_its_access():
    assert len(ROUTES) > 150
    assert [str(route) for route in ROUTES if route.access is None] == []


@pytest.fixture
def world(tmp_path):
    with Server(tmp_path) as server, httpx.Client(base_url=server.url, timeout=120) as client:
        yield World(server, client)


def test_no_route_gives_a_viewer_what_is_not_for_them(world):
    refusals = {(Access.PERSON, "nobody"): 401, (Access.TV, "banned"): 403}
    leaks, found, pictures = set(), set(), defaultdict(set)

    def order(route):
        is_last = route.method == "DELETE" or any(word in route.path for word in LAST)
        return (
            route.method not in ("GET", "WS"),
            is_last,
            "forget" in route.path or str(route) == "DELETE /api/me",
        )

    for route, (viewer, user) in product(sorted(ROUTES, key=order), world.viewers.items()):
        expected = 404 if route.access == Access.HOST else refusals.get((route.access, viewer))
        for address in world.addresses(route):
            for status, text in world.replies(route, address, user):
                assert status == expected if expected else status < 500, (str(route), viewer, status)
                if "content-type': 'image/" in text:
                    pictures[address].add(text.partition("})")[2])
                got = [mark for mark in (*world.secrets, *world.for_nobody) if mark in text]
                found.update(got)
                for mark in got:
                    if not (mark in world.secrets and may_get(world.secrets[mark], viewer, route, address)):
                        leaks.add((f"{route.method} {address}", viewer, mark))

    assert not leaks, "\n".join(map(str, sorted(leaks)))
    assert found == set(world.secrets)  # Each reaches whoever may have it, so the search can find it.
    assert {len(drawn) for drawn in pictures.values()} == {1}
