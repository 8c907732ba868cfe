"""One-time codes. Seat passes, device links and a tournament's place codes all follow these rules."""

from collections.abc import Iterable
from typing import Generic, NamedTuple, TypeVar

T = TypeVar("T")

LIFETIME = 600


class OneTimeCode(NamedTuple, Generic[T]):
    hash: str
    grants: T
    """What its user gets, such as a holder's seats or an entrant's place."""
    until: float


Codes = tuple[OneTimeCode[T], ...]


def issue(codes: Codes[T], code_hash: str, grants: T, now: float, at_most: int = 1) -> Codes[T]:
    """Add a code. Expired ones are dropped, and so are the oldest beyond `at_most` that grant the same."""
    valid = [code for code in codes if now < code.until]
    alike = sorted((code for code in valid if code.grants == grants), key=lambda code: -code.until)
    kept = (code for code in valid if code not in alike[at_most - 1 :])
    return *kept, OneTimeCode(code_hash, grants, now + LIFETIME)


def find(codes: Iterable[OneTimeCode[T]], code_hash: str, now: float) -> OneTimeCode[T] | None:
    return next((code for code in codes if code.hash == code_hash and now < code.until), None)


def without(codes: Codes[T], used: OneTimeCode[T]) -> Codes[T]:
    return tuple(code for code in codes if code != used)
