"""Games to play and to store."""

import random
from dataclasses import replace
from typing import NamedTuple

from app.rooms import seats
from app.rooms.room import Room, Visibility
from app.rules.family import game_of
from app.rules.history import History
from app.store.database import connect
from app.store.migrate import migrate
from app.store.writes import Write, store
from benchmarks.clients import Http

VETERAN = "v" * 32
"""The secret of a visitor who has a hundred games among those stored."""


def random_game(seed: int) -> History:
    history, rng = History.of(game_of()), random.Random(seed)
    while not history.outcome:
        history = history.play(rng.choice(history.game.legal_moves(history.position)))
    return history


class Table(NamedTuple):
    id: str
    tokens: tuple[str, str]

    @classmethod
    async def made(cls, http: Http, **options: object) -> "Table":
        room = await http.json("/api/rooms", {"seat": 0, **options})
        return cls(
            room["id"], (room["token"], (await http.json(f"/api/rooms/{room['id']}/seats", {}))["token"])
        )

    def cookie(self, seat: int) -> str:
        return f"Cookie: pylos_visitor={self.tokens[seat]}\r\n"

    async def send(self, http: Http, move: str, ply: int) -> None:
        await http.post(f"/api/rooms/{self.id}/moves", {"move": move, "ply": ply}, self.tokens[ply % 2])

    async def click(self, http: Http, move: str, ply: int) -> None:
        headers = (
            "Content-Type: application/x-www-form-urlencoded\r\nHX-Request: true\r\nAccept-Encoding: gzip\r\n"
        )
        await http.request(
            f"POST /r/{self.id}/move", f"move={move}&ply={ply}&undos=0", headers + self.cookie(ply % 2)
        )


def fill(url: str, count: int, now: float, veteran: str) -> None:
    """Stores `count` games: of every ten, six finished, three going on and one waiting."""
    games = [random_game(seed) for seed in range(20)]
    visibilities: tuple[Visibility, ...] = ("listed", "open", "unlisted")

    def room(number: int) -> Room:
        history = games[number % 20]
        room = seats.new_room(
            f"{number * 7919 % 10**8:08}", History.of(history.game), now, visibilities[number % 3]
        )
        room = seats.sit(room, now, veteran if number < 100 else f"{number:064}")
        if number % 10 == 9:
            return room
        room = seats.sit(room, now - number / 10, f"x{number:063}")
        history = history if number % 10 < 6 else history.until(20)
        return replace(room, history=history, turns=history.ply)

    engine = connect(url)
    migrate(engine)
    for start in range(0, count, 5000):
        with engine.begin() as connection:
            store(
                connection, [Write(None, room(number)) for number in range(start, min(count, start + 5000))]
            )
    engine.dispose()
