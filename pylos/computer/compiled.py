"""Numba decorators. Functions are compiled on first use, are cached on disk, and release the GIL."""

import hashlib
import os
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core.caching import FunctionCache

F = TypeVar("F", bound=Callable[..., Any])

# The cache is keyed on all sources, since Numba misses changes in the files that a function calls into.
_HERE = Path(__file__).parent
_SOURCES = hashlib.sha256(b"".join(path.read_bytes() for path in sorted(_HERE.glob("*/*.py")))).hexdigest()
_NUMBA = cast(Any, numba)


def _cache_folder() -> Path | None:
    """Returns the first writable folder. Numba's own fallbacks would keep old code after an upgrade."""
    home = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")  # noqa: PTH111 (never raises)
    for parent in (_NUMBA.config.CACHE_DIR, _HERE / "__pycache__", Path(home, "pylos")):
        if parent and (parent == _NUMBA.config.CACHE_DIR or Path(parent).is_absolute()):
            with suppress(OSError):
                (folder := Path(parent, _SOURCES[:12])).mkdir(parents=True, exist_ok=True)
                tempfile.TemporaryFile(dir=folder).close()
                return folder
    return None


CACHE = _cache_folder()
if CACHE:
    _NUMBA.config.CACHE_DIR = str(CACHE)


class _Cache(FunctionCache):
    """Numba's own fails for good on a damaged file, and on a full disk."""

    def load_overload(self, sig: object, target_context: object) -> object:
        try:
            return cast(Any, super()).load_overload(sig, target_context)
        except Exception:  # Unpickling can raise anything.
            with suppress(OSError):
                cast(Any, self).flush()
            return None

    def save_overload(self, sig: object, data: object) -> None:
        with suppress(Exception):
            cast(Any, super()).save_overload(sig, data)


def compiled(function: F) -> F:
    dispatcher = _NUMBA.njit(nogil=True, no_cfunc_wrapper=True)(function)
    if CACHE:
        with suppress(RuntimeError):  # The folder has no room for the function's own.
            dispatcher._cache = cast(Any, _Cache)(function)
    return cast(F, dispatcher)


def compiled_for(*types: object) -> Callable[[F], F]:
    """Compiles at once, for these types as the first arguments and 64-bit integers as the rest.

    Otherwise Numba makes a version for every constant that is passed, which is slow, and crashes when a
    recursive function is read back from disk (numba/numba#6061).
    """

    def compile_now(function: F) -> F:
        signature = (*types, *[_NUMBA.int64] * (function.__code__.co_argcount - len(types)))
        dispatcher = cast(Any, compiled(function))
        with _NUMBA.core.typeinfer.register_dispatcher(dispatcher):  # It may call itself.
            dispatcher.compile(signature)
        dispatcher.disable_compile()
        return cast(F, dispatcher)

    return compile_now
