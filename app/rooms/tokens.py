"""The random strings that name rooms and hold seats."""

import hashlib
import re
import secrets

# Without the letters and digits that are misread when a link is copied by eye.
_ALPHABET = "23456789abcdefghijkmnpqrstuvwxyzABCDEFGHJKLMNPQRSTUVWXYZ"
_ROOM_ID = re.compile("[0-9A-Za-z]{8}")


def new_room_id() -> str:
    return "".join(secrets.choice(_ALPHABET) for _ in range(8))


def is_room_id(text: str) -> bool:
    return _ROOM_ID.fullmatch(text) is not None


def new_secret() -> str:
    return secrets.token_urlsafe(24)


def hash_secret(secret: str) -> str:
    """Only this hash is stored. A secret has 192 random bits, so a fast hash is enough."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
