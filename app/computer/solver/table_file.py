"""A table on disk, in the format of docs/computer.md. Files of this format open in every later release."""

import hashlib
import mmap
import os
import struct
import zlib
from collections.abc import Iterable, Sequence
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from app.rules.game import Setup

MAGIC = b"PYLOSTAB"
FORMAT = 1
BLOCK = 1 << 15
DRAW = 255
"""Any other byte is the number of plies left: odd if the mover wins, even if the mover loses."""

_HEADER = struct.Struct("<8sHH12sHHII")
_CHECKSUM = hashlib.sha256().digest_size


class DamagedTable(Exception):
    pass


class Progress(NamedTuple):
    plies: int
    complete: bool


def table_path(folder: Path, setup: Setup) -> Path:
    return folder / f"pylos-{setup.size}-{setup.rules}.table"


def write_table(
    path: Path, setup: Setup, progress: Progress, shapes: Sequence[int], blocks: Sequence[bytes]
) -> None:
    """The file appears whole or not at all."""
    header = _HEADER.pack(
        MAGIC, FORMAT, setup.size, str(setup.rules).encode(), *progress, len(shapes), len(blocks)
    )
    ends = struct.pack(f"<{len(blocks) + 1}Q", *accumulate(map(len, blocks), initial=0))
    parts: Iterable[bytes] = (header, struct.pack(f"<{len(shapes)}I", *shapes), ends, *blocks)
    checksum, draft = hashlib.sha256(), path.with_suffix(".writing")
    try:
        with draft.open("wb") as file:
            for part in parts:
                checksum.update(part)
                file.write(part)
            file.write(checksum.digest())
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


class TableFile:
    def __init__(self, path: Path, setup: Setup) -> None:
        def damaged(why: str) -> DamagedTable:
            return DamagedTable(f"{path} is refused: {why}")

        if path.stat().st_size < _HEADER.size + _CHECKSUM:
            raise damaged("it is too short to be a table")
        with path.open("rb") as file:
            self._data = data = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        magic, version, size, rules, plies, complete, shapes, self.blocks = _HEADER.unpack_from(data)
        if magic != MAGIC:
            raise damaged("it is not a Pylos table")
        if version != FORMAT:
            raise damaged(f"it has format {version}, and this release reads format {FORMAT}")
        if hashlib.sha256(memoryview(data)[:-_CHECKSUM]).digest() != data[-_CHECKSUM:]:
            raise damaged("it is damaged, for its checksum is wrong")
        if (size, rules.rstrip(b"\0").decode()) != (setup.size, setup.rules):
            raise damaged("it is for another size or rule set than its name says")
        self.progress = Progress(plies, bool(complete))
        self.shapes: tuple[int, ...] = struct.unpack_from(f"<{shapes}I", data, _HEADER.size)
        self._ends_at = _HEADER.size + 4 * shapes
        self._blocks_at = self._ends_at + 8 * (self.blocks + 1)

    def block(self, number: int) -> bytes:
        start, end = struct.unpack_from("<2Q", self._data, self._ends_at + 8 * number)
        return zlib.decompress(self._data[self._blocks_at + start : self._blocks_at + end])
