"""Lists that come a page at a time."""

import re
from typing import Annotated

from fastapi import Query

from app.store.games import Cursor
from pylos.refusals import Malformed
from pylos.text import Text, quoted

Limit = Annotated[int, Query(ge=1, le=100)]
After = Annotated[str | None, Query(description="The `next` of the page before.")]


def format_cursor(place: Cursor | None) -> str | None:
    return f"{place.at}-{place.room_id}" if place else None


def parse_cursor(after: str | None) -> Cursor | None:
    if not after:
        return None
    if not (parts := re.fullmatch("([0-9]{1,18})-([0-9A-Za-z]{8})", after)):
        raise bad_cursor(after)
    return Cursor(int(parts[1]), parts[2])


def bad_cursor(after: str) -> Malformed:
    return Malformed(
        "bad_cursor",
        Text("This list can't go on after %(after)s. Start from its first page.", after=quoted(after)),
    )
