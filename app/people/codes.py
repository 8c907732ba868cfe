"""The random strings that name a person, act for one, and join a device to one."""

import re
import secrets
import unicodedata

CODE_LASTS = 600
SHORT_CODE = 6
# Without the letters and digits that are misread when they are copied by eye.
_CODE_LETTERS = "23456789ABCDEFGHJKMNPQRSTVWXYZ"
_ID = re.compile("[0-9a-z]{12}")
_TOKEN = re.compile("person_[A-Za-z0-9_-]{32}")


def new_person_id() -> str:
    return "".join(secrets.choice(_CODE_LETTERS) for _ in range(12)).lower()


def is_person_id(text: str) -> bool:
    return _ID.fullmatch(text) is not None


def new_token() -> str:
    """It looks like no seat's token, so that a move with one of those needs no look-up."""
    return f"person_{secrets.token_urlsafe(24)}"


def is_persons_token(text: str) -> bool:
    return _TOKEN.fullmatch(text) is not None


def new_code() -> str:
    return "-".join("".join(secrets.choice(_CODE_LETTERS) for _ in range(4)) for _ in range(2))


def new_short_code() -> str:
    """For a tournament, where a child types it."""
    return "".join(secrets.choice(_CODE_LETTERS) for _ in range(SHORT_CODE))


def as_issued(typed: str) -> str:
    letters = letters_of(typed)
    return f"{letters[:4]}-{letters[4:]}"


def letters_of(typed: str) -> str:
    """Of a code in any case and spacing, or of the link that ends in it."""
    ending = (
        unicodedata.normalize("NFKC", typed[:400]).partition("?")[0].strip().rstrip("/").rpartition("/")[2]
    )
    return re.sub("[^0-9A-Z]", "", ending.upper())
