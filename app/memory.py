"""Keeping a process small."""

import ctypes
import platform

M_MMAP_THRESHOLD, M_ARENA_MAX = -3, -8


def give_memory_back() -> None:
    """By default glibc keeps the largest blocks that were ever freed, and a heap of them for each thread."""
    if platform.libc_ver()[0] == "glibc":
        libc = ctypes.CDLL(None)
        libc.mallopt(M_MMAP_THRESHOLD, 256 * 1024)
        libc.mallopt(M_ARENA_MAX, 1)
