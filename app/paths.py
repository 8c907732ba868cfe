import os
import sys
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries the data folders inside the package; a checkout has them beside it.
_DATA = _PACKAGE / "_data" if (_PACKAGE / "_data").is_dir() else _PACKAGE.parent

MIGRATIONS = _DATA / "migrations"
STATIC = _DATA / "static"
TEMPLATES = _DATA / "templates"


def command() -> str:
    """How the host types `pylos`. In a checkout it is not on their PATH."""
    if "UV" not in os.environ or not Path("scripts/uv").exists():
        return "pylos"
    return "uv run --no-dev pylos" if sys.platform == "win32" else "scripts/uv run pylos"
