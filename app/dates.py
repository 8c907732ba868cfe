from datetime import UTC, datetime


def today() -> str:
    """Return the date in UTC, as rooms and tournaments store it."""
    return datetime.now(UTC).date().isoformat()


def moment(at: float) -> str:
    """Format a time by RFC 3339, in UTC."""
    return datetime.fromtimestamp(at, UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
