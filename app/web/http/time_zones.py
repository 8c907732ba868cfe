"""The visitor's time zone, which `static/js/site/time_zone.js` keeps in a cookie. Without one it is UTC."""

from datetime import UTC, tzinfo
from functools import lru_cache
from zoneinfo import ZoneInfo

from starlette.requests import HTTPConnection

from app.dates import today


def zone_of(connection: HTTPConnection) -> tzinfo:
    return _named(connection.cookies.get("pylos_zone", "UTC")[:64])


def today_for(connection: HTTPConnection) -> str:
    return today(zone_of(connection))


@lru_cache(maxsize=1024)
def _named(name: str) -> tzinfo:
    try:
        return ZoneInfo(name)
    except (KeyError, ValueError, OSError, TypeError):
        return UTC
