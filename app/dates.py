import time
from datetime import UTC, datetime, tzinfo


def day_of(at: float, zone: tzinfo = UTC) -> str:
    """Return the date of a wall-clock time, in the form that is stored."""
    return datetime.fromtimestamp(at, zone).date().isoformat()


def today(zone: tzinfo = UTC) -> str:
    return day_of(time.time(), zone)


def moment(at: float) -> str:
    """Format a time by RFC 3339, in UTC."""
    return datetime.fromtimestamp(at, UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
