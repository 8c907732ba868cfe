from datetime import UTC, datetime


def today() -> str:
    """As rooms and tournaments store it."""
    return datetime.now(UTC).date().isoformat()
