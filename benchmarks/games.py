"""Test games, a client that plays them, and functions that fill a database with them."""

import asyncio
import json
import random
import re
from collections.abc import Sequence
from dataclasses import replace
from secrets import token_hex
from typing import NamedTuple

from app.people.devices import Device
from app.people.person import Person
from app.rooms import seats
from app.rooms.changes import Change, create
from app.rooms.room import Room, Visibility
from app.rooms.terms import Terms
from app.rooms.tokens import hash_secret
from app.store import devices, people
from app.store.database import connect
from app.store.migrate import migrate
from app.store.rooms import save
from benchmarks.clients import Http, Socket
from pylos.rules.family import game_of
from pylos.rules.history import History
from pylos.rules.taps import DONE, PartialTurn

VETERAN = "v" * 32
"""The cookie value of the person whose games `fill` and `fill_history` store."""
VETERAN_ID = "veteran00000"
_VETERAN = Person(VETERAN_ID, "Ada")


def random_game(seed: int) -> History:
    history, rng = History.of(game_of()), random.Random(seed)
    while not history.outcome:
        history = history.play(rng.choice(history.game.legal_moves(history.position)))
    return history


async def new_person(http: Http) -> tuple[str, str]:
    """Creates a person. Returns their API token, and the Cookie header of a browser signed in as them."""
    token, cookie = (
        (await http.json("/api/people", {"name": token_hex(4)}))["token"],
        cookie_header(token_hex(16)),
    )
    code = json.loads(await http.post("/api/me/links", {}, token))["code"]
    await http.request(f"POST /link/{code}", "", cookie)
    return token, cookie


def cookie_header(secret: str) -> str:
    return f"Cookie: pylos_visitor={secret}\r\n"


class RoomClient(NamedTuple):
    """A room with both seats taken, and the credentials to play either side."""

    id: str
    tokens: tuple[str, str]
    cookies: tuple[str, ...] = ()

    @classmethod
    async def create(cls, http: Http, **options: object) -> "RoomClient":
        room = await http.json("/api/rooms", {"seat": 0, "visibility": "listed", **options})
        return cls(
            room["id"], (room["token"], (await http.json(f"/api/rooms/{room['id']}/seats", {}))["token"])
        )

    @classmethod
    async def create_with_people(cls, http: Http, **options: object) -> "RoomClient":
        """Seats two new people, each of whom has an API token and a browser cookie."""
        (light, light_cookie), (dark, dark_cookie) = await new_person(http), await new_person(http)
        room = json.loads(
            await http.post("/api/rooms", {"seat": 0, "visibility": "listed", **options}, light)
        )
        await http.post(f"/api/rooms/{room['id']}/seats", {}, dark)
        return cls(room["id"], (light, dark), (light_cookie, dark_cookie))

    def cookie(self, seat: int) -> str:
        return self.cookies[seat]

    async def post_move(self, http: Http, move: str, ply: int) -> None:
        await http.post(f"/api/rooms/{self.id}/moves", {"move": move, "ply": ply}, self.tokens[ply % 2])

    async def post_taps(self, http: Http, taps: str, ply: int) -> bytes:
        """Sends a move the way a page does while its socket is open."""
        headers = (
            "Content-Type: application/x-www-form-urlencoded\r\nHX-Request: true\r\nPylos-Live: yes\r\n"
            f"Accept-Encoding: gzip\r\nAccept-Language: en-GB,en;q=0.9\r\n{self.cookie(ply % 2)}"
        )
        return await http.request(f"POST /r/{self.id}/move", f"ply={ply}&undos=0&taps={taps}", headers)

    async def play_paced(
        self, clients: Sequence[Http], turns: Sequence[str], pace: float, first_ply: int = 0
    ) -> None:
        """Sends one of `turns` every `pace` seconds. With two clients, each seat uses its own."""
        for ply, taps in enumerate(turns, first_ply):
            await asyncio.gather(self.post_taps(clients[ply % len(clients)], taps, ply), asyncio.sleep(pace))

    async def open_socket(self, port: int, seat: int, inflate: bool = False) -> Socket:
        return await Socket.connect(port, f"/r/{self.id}/live", self.cookie(seat), inflate)

    async def open_sockets(self, port: int, inflate: bool = False) -> list[Socket]:
        return [await self.open_socket(port, seat, inflate) for seat in (0, 1)]


def as_taps(history: History) -> tuple[str, ...]:
    """Returns each move as the value of the move form's `taps` field."""
    turns = []
    for position, move in zip(history.positions, history.moves, strict=False):
        taps = re.split("[-x]", move)
        turns.append(
            "+".join(taps if PartialTurn(history.game, position).after(taps).move else [*taps, DONE])
        )
    return tuple(turns)


def fill(url: str, count: int, now: float) -> None:
    """Stores `count` games. Of every ten, six are finished, three are in progress and one is waiting."""
    games = [random_game(seed) for seed in range(20)]
    visibilities: tuple[Visibility, ...] = ("listed", "open", "unlisted")

    def room(number: int) -> Room:
        history = games[number % 20]
        room = seats.new_room(
            f"{number * 7919 % 10**8:08}", History.of(history.game), now, visibilities[number % 3]
        )
        person = _VETERAN if number < 100 else None
        room = seats.sit(room, now, person.id if person else f"{number:064}", person=person)
        if number % 10 == 9:
            return room
        room = seats.sit(room, now - number / 10, f"x{number:063}")
        history = history if number % 10 < 6 else history.until(20)
        return replace(room, history=history, turns=history.ply)

    engine = connect(url)
    migrate(engine)
    with engine.begin() as connection:
        devices.register(connection, Device(hash_secret(VETERAN), "Linux"), _VETERAN, now)
    for start in range(0, count, 5000):
        with engine.begin() as connection:
            save(
                connection, [Change(None, room(number)) for number in range(start, min(count, start + 5000))]
            )
    engine.dispose()


def fill_history(url: str, count: int, now: float) -> None:
    """Stores `count` rated games between `VETERAN` and other people. All but three are finished."""
    games, rivals = (
        [random_game(seed) for seed in range(20)],
        [Person(f"rival{n:07}", "Bob") for n in range(count // 10)],
    )
    engine = connect(url)
    migrate(engine)
    with engine.begin() as connection:
        devices.register(connection, Device(hash_secret(VETERAN), "Linux"), _VETERAN, now)
        for rival in rivals:
            people.add(connection, rival, now)
        for number in range(count):
            room = seats.new_room(f"{number:08}", History.of(game_of()), now, terms=Terms(rated=True))
            for person in (_VETERAN, rivals[number % len(rivals)]):
                room = seats.sit(room, now, person.id, person.name, person=person)
            history = games[number % 20] if number < count - 3 else games[number % 20].until(20)
            room = save(connection, [create(room)])[room.id]
            save(connection, [Change(room, replace(room, history=history, turns=history.ply, version=2))])
    engine.dispose()
