import logging

from cachetools import TTLCache

_said: TTLCache[str, None] = TTLCache(256, ttl=60)


def warn_now_and_then(log: logging.Logger, message: str) -> None:
    """At most once a minute, for trouble that repeats with every request."""
    if message not in _said:
        _said[message] = None
        log.warning("%s", message)
