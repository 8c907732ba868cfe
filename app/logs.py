import logging

from cachetools import TTLCache

_said: TTLCache[str, None] = TTLCache(256, ttl=60)


def warn_now_and_then(log: logging.Logger, message: str, level: int = logging.WARNING) -> None:
    """Log the warning at most once a minute, since it may repeat with every request."""
    if message not in _said:
        _said[message] = None
        log.log(level, "%s", message)
