"""Numba decorators. Functions are compiled on first use, are cached on disk, and release the GIL."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

import numba
from numba.core.caching import FunctionCache

from pylos.computer.code_cache import cache_folder

F = TypeVar("F", bound=Callable[..., Any])

_NUMBA = cast(Any, numba)
CACHE = cache_folder()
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
