from typing import NamedTuple

from pylos.rules.game import Outcome
from pylos.rules.history import History

MAX_BYTES = 256 * 1024


class Record(NamedTuple):
    history: History
    names: tuple[str, ...]
    date: str
    result: Outcome | None
