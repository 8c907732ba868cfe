"""How often each thing may be done. The figures leave room for a class of 30 behind one address."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from ipaddress import IPv6Address, ip_address
from typing import NamedTuple

from cachetools import LRUCache
from starlette.requests import HTTPConnection

from app.fairness import current_client
from app.refusals import TooOften
from pylos.text import Text


class Rate(NamedTuple):
    at_once: int
    a_second: float
    complaint: Text


ROOMS = Rate(120, 0.5, Text("Too many new rooms from your address. Wait a moment."))
IMPORTS = Rate(100, 0.5, Text("Too many imports from your address. Wait a moment."))
ANALYSES = Rate(60, 1, Text("Too many questions for the computer from your address. Wait a moment."))
CHAT = Rate(200, 5, Text("Too much chat from your address. Wait a moment."))
SPEAKER = Rate(12, 0.5, Text("You are chatting very fast. Wait a moment."))
PEOPLE = Rate(300, 0.2, Text("Too many new people from your address. Wait a moment."))
TOURNAMENTS = Rate(40, 0.02, Text("Too many new tournaments from your address. Wait a minute."))
GUESSES = Rate(120, 0.05, Text("Too many wrong codes from your address. Wait a minute."))
PAIRINGS = Rate(300, 50, Text("Too many are looking for a game from your address. Wait a moment."))
DOWNLOADS = Rate(40, 0.05, Text("Too many downloads from your address. Wait a minute."))
PICTURES = Rate(120, 1, Text("Too many pictures from your address. Wait a moment."))
REPORTS = Rate(60, 0.02, Text("Too many reports from your address. Wait a minute."))
COMMANDS = Rate(1500, 60, Text("Too many moves from your address. Wait a moment."))
READS = Rate(3000, 150, Text("Too many requests from your address. Wait a moment."))


class Rates:
    def __init__(self) -> None:
        # Each bucket is stored as the moment at which it will be full again.
        self._full_at: LRUCache[tuple[Rate, object], float] = LRUCache(50_000)

    def spend(self, rate: Rate, who: object, now: float) -> None:
        full_at = max(self._full_at.get((rate, who), now), now) + 1 / rate.a_second
        if (full_at - now) * rate.a_second > rate.at_once + 1e-6:
            raise TooOften("rate_limited", rate.complaint)
        self._full_at[rate, who] = full_at

    def give_back(self, rate: Rate, who: object) -> None:
        if (rate, who) in self._full_at:
            self._full_at[rate, who] -= 1 / rate.a_second


def spend(connection: HTTPConnection, rate: Rate) -> None:
    """Count something that depends on more than the route, such as making a new person."""
    if rates := connection.scope.get("rates"):
        rates.spend(rate, current_client.get().address, time.monotonic())


@contextmanager
def guessing(connection: HTTPConnection) -> Iterator[None]:
    """Limit wrong codes. Each try is counted first and refunded if right, so parallel tries gain nothing."""
    spend(connection, GUESSES)
    yield
    if rates := connection.scope.get("rates"):
        rates.give_back(GUESSES, current_client.get().address)


@lru_cache(maxsize=4096)
def network_of(host: str) -> str:
    """Reduce an IPv6 address to its /64, since one customer has all of those addresses."""
    try:
        address = ip_address(host)
    except ValueError:
        return host
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or address.packed[:8].hex())
    return host
