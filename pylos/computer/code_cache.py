"""Where compiled code is kept. The server asks this too, so it must not import Numba."""

import hashlib
import os
import sys
import tempfile
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from pathlib import Path

_HERE = Path(__file__).parent


@cache
def cache_folder() -> Path | None:
    """Returns the first writable folder. Numba's own fallbacks would keep old code after an upgrade."""
    # The cache is keyed on all sources, since Numba misses changes in the files that a function calls into.
    sources = hashlib.sha256(b"".join(path.read_bytes() for path in sorted(_HERE.glob("*/*.py")))).hexdigest()
    chosen = os.environ.get("NUMBA_CACHE_DIR")
    home = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")  # noqa: PTH111 (never raises)
    for parent in (chosen, _HERE / "__pycache__", Path(home, "pylos")):
        if parent and (parent == chosen or Path(parent).is_absolute()):
            with suppress(OSError):
                (folder := Path(parent, sources[:12])).mkdir(parents=True, exist_ok=True)
                tempfile.TemporaryFile(dir=folder).close()
                return folder
    return None


def mark_of(game: str) -> Path | None:
    """Returns the file whose presence says that a game's search is in the cache."""
    name = f"{game}-{sys.implementation.cache_tag}-{version('numba')}.compiled"
    return folder / name if (folder := cache_folder()) else None
