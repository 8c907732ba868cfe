"""The random strings that name a person, act for one, and join a device to one."""

import re
import secrets
import unicodedata

SHORT_CODE = 6
# Without the letters and digits that are misread when they are copied by eye.
_CODE_LETTERS = "23456789ABCDEFGHJKMNPQRSTVWXYZ"
_ID = re.compile("[0-9a-z]{12}")
_TOKEN = re.compile("person_[A-Za-z0-9_-]{32}")
_LINK = re.compile(r"/recover#[A-Za-z0-9_-]+|/(?:recover|private-seat|r|t|p)(?:/[A-Za-z0-9_-]+)+")


def new_person_id() -> str:
    return "".join(secrets.choice(_CODE_LETTERS) for _ in range(12)).lower()


def is_person_id(text: str) -> bool:
    return _ID.fullmatch(text) is not None


def new_token() -> str:
    """The prefix tells it from a seat's token, so that a move with one of those needs no lookup."""
    return f"person_{secrets.token_urlsafe(24)}"


def is_persons_token(text: str) -> bool:
    return _TOKEN.fullmatch(text) is not None


def new_code() -> str:
    return "-".join("".join(secrets.choice(_CODE_LETTERS) for _ in range(4)) for _ in range(2))


def new_short_code() -> str:
    """Make a tournament's code, which is short because a child types it."""
    return "".join(secrets.choice(_CODE_LETTERS) for _ in range(SHORT_CODE))


def pasted_link(typed: str) -> str | None:
    """Find the path of a link to this site. An installed app has no address bar to paste one into."""
    found = _LINK.search(typed[:400])
    return found[0] if found else None


def id_in(link: str) -> str:
    """Take the id from a link to a room, a person or a tournament. An id alone stays as it is."""
    return link.partition("?")[0].strip("/ ").rpartition("/")[2]


def as_issued(typed: str) -> str:
    letters = letters_of(typed)
    return f"{letters[:4]}-{letters[4:]}"


def letters_of(typed: str) -> str:
    """Extract a code's letters, however it was typed, or from the link that ends in it."""
    ending = (
        unicodedata.normalize("NFKC", typed[:400]).partition("?")[0].strip().rstrip("/").rpartition("/")[2]
    )
    return re.sub("[^0-9A-Z]", "", ending.upper())
