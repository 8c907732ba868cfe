"""Numba, as this project uses it: compiled on first use, kept on disk, and free of the GIL."""

import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba

F = TypeVar("F", bound=Callable[..., Any])

# Numba notices a change only in a function's own file, not in those that it calls into.
_HERE = Path(__file__).parent
_SOURCES = hashlib.sha256(b"".join(path.read_bytes() for path in sorted(_HERE.glob("*/*.py")))).hexdigest()
_NUMBA = cast(Any, numba)
_NUMBA.config.CACHE_DIR = str(Path(_NUMBA.config.CACHE_DIR or _HERE / "__pycache__") / _SOURCES[:12])


def compiled(function: F) -> F:
    return cast(F, _NUMBA.njit(cache=True, nogil=True, no_cfunc_wrapper=True)(function))


def compiled_for(*types: object) -> Callable[[F], F]:
    """Compiles at once, for these types as the first arguments and 64-bit integers as the rest.

    Otherwise Numba makes a version for every constant that is passed, which is slow, and crashes when a
    recursive function is read back from disk (numba/numba#6061).
    """

    def compile_now(function: F) -> F:
        signature = (*types, *[_NUMBA.int64] * (function.__code__.co_argcount - len(types)))
        return cast(F, _NUMBA.njit(signature, cache=True, nogil=True, no_cfunc_wrapper=True)(function))

    return compile_now
