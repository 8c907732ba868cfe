"""Interprets a push service's response: whether the message was delivered, and when to retry."""

import random
import time
from contextlib import suppress
from email.utils import parsedate_to_datetime
from typing import Literal

DeliveryResult = Literal["sent", "refused", "gone", "again"]

FIRST_DELAY, MAX_DELAY, MAX_RETRY_AFTER = 1.0, 3600.0, 24 * 3600.0
MAX_FAILURES = 36
"""After this many failures in a row, which take about a day, each message gets only one try."""


def delivery_result(status: int | None) -> DeliveryResult:
    """Classifies a status, or `None` for no response. A redirect is never followed, so it is refused."""
    if status is None or status in (406, 408, 429) or status >= 500:  # Microsoft throttles with 406.
        return "again"
    return "gone" if status in (404, 410) else "sent" if 200 <= status < 300 else "refused"


def retry_delay(failures: int, retry_after: str | None) -> float:
    back_off = min(MAX_DELAY, FIRST_DELAY * 2.0 ** min(failures, 20)) * random.uniform(1, 1.25)
    return max(back_off, min(_seconds_in(retry_after or ""), MAX_RETRY_AFTER))


def _seconds_in(retry_after: str) -> float:
    with suppress(ValueError, OverflowError):
        if retry_after.strip().isdecimal():
            return float(retry_after)
        return parsedate_to_datetime(retry_after).timestamp() - time.time()
    return 0
