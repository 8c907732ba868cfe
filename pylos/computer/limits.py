"""How much of the machine this process may use."""

import os
from contextlib import suppress
from pathlib import Path

import psutil

# For versions 2 and 1 of control groups: their folder, the limit, the use, and the cache that can be dropped.
_MEMORY = (
    ("", "memory.max", "memory.current", "inactive_file"),
    ("memory", "memory.limit_in_bytes", "memory.usage_in_bytes", "total_inactive_file"),
)


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def free_in_control_groups(root: Path = Path("/")) -> list[int]:
    """Return the bytes of memory that each limit still leaves: a container's, or a systemd unit's."""
    groups = {Path()}
    with suppress(OSError):
        for line in (root / "proc/self/cgroup").read_text().splitlines():
            _, controllers, own = line.split(":", 2)
            if controllers in ("", "memory"):
                groups |= {Path(own.lstrip("/")), *Path(own.lstrip("/")).parents}
    free = []
    for group in groups:
        for mount, limit, use, cache in _MEMORY:
            folder = root / "sys/fs/cgroup" / mount / group
            with suppress(OSError, ValueError):  # With no limit, it says "max".
                left = int((folder / limit).read_text()) - int((folder / use).read_text())
                figures = dict(line.split() for line in (folder / "memory.stat").read_text().splitlines())
                free.append(max(0, left + int(figures.get(cache, 0))))
    return free


def free_memory() -> int:
    return min([int(psutil.virtual_memory().available), *free_in_control_groups()])
