"""Reads and writes table files, in the format of docs/computer.md. Later releases must still read it."""

import hashlib
import os
import struct
import zlib
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import accumulate
from pathlib import Path
from typing import BinaryIO, NamedTuple

from pylos.rules.game import Setup

MAGIC = b"PYLOSTAB"
FORMAT = 1
BLOCK = 1 << 15
DRAW = 255
"""The byte for a draw. Any other is the number of plies left: odd if the mover wins, even if they lose."""

_HEADER = struct.Struct("<8sHH12sHHII")
_CHECKSUM = hashlib.sha256().digest_size


class DamagedTable(Exception):
    pass


class SolveProgress(NamedTuple):
    plies: int
    complete: bool


def table_path(folder: Path, setup: Setup) -> Path:
    return folder / f"pylos-{setup.size}-{setup.rules}.table"


def write_table(
    path: Path, setup: Setup, progress: SolveProgress, shapes: Sequence[int], blocks: Sequence[bytes]
) -> None:
    """Writes a table atomically, by renaming a temporary file."""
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
    """Reads a table block by block. It avoids mmap, since copying over a mapped file kills the reader."""

    def __init__(self, path: Path, setup: Setup) -> None:
        self._path = path
        with path.open("rb") as file:
            self._identity = file_identity(os.fstat(file.fileno()))
            try:
                self._read_index(file, setup)
            except struct.error:
                raise self._damaged("it is too short to be a table") from None

    def block(self, number: int) -> bytes:
        try:
            return zlib.decompress(self.packed(number))
        except zlib.error:
            raise self._damaged("it has changed since it was opened") from None

    def packed(self, number: int) -> bytes:
        start, end = self._starts[number : number + 2]
        with suppress(OSError), self._path.open("rb") as file:
            file.seek(self._blocks_at + start)
            block = file.read(end - start)
            if file_identity(os.fstat(file.fileno())) == self._identity:
                return block
        raise self._damaged("it has changed since it was opened")

    def _read_index(self, file: BinaryIO, setup: Setup) -> None:
        magic, version, size, rules, plies, complete, shapes, self.blocks = _HEADER.unpack(
            file.read(_HEADER.size)
        )
        if magic != MAGIC:
            raise self._damaged("it is not a Pylos table")
        if version != FORMAT:
            raise self._damaged(f"it has format {version}, and this release reads format {FORMAT}")
        length, self._blocks_at = self._identity[1], _HEADER.size + 4 * shapes + 8 * (self.blocks + 1)
        if self._blocks_at <= length:
            self.shapes: tuple[int, ...] = struct.unpack(f"<{shapes}I", file.read(4 * shapes))
            self._starts = struct.unpack(f"<{self.blocks + 1}Q", file.read(8 * (self.blocks + 1)))
        # The length is checked first, so that a file still being copied is not hashed again and again.
        is_whole = self._blocks_at <= length and self._blocks_at + self._starts[-1] + _CHECKSUM == length
        if not (is_whole and _checksum_matches(file, length)):
            raise self._damaged("it is damaged or still being copied, for its checksum is wrong")
        if (size, rules.rstrip(b"\0").decode()) != (setup.size, setup.rules):
            raise self._damaged("it is for another size or rule set than its name says")
        self.progress = SolveProgress(plies, bool(complete))

    def _damaged(self, why: str) -> DamagedTable:
        return DamagedTable(f"{self._path} is refused: {why}")


def file_identity(status: os.stat_result) -> tuple[int, int, int]:
    return status.st_ino, status.st_size, status.st_mtime_ns


def _checksum_matches(file: BinaryIO, length: int) -> bool:
    checksum, end = hashlib.sha256(), length - _CHECKSUM
    file.seek(0)
    for start in range(0, end, 1 << 20):
        checksum.update(file.read(min(1 << 20, end - start)))
    return checksum.digest() == file.read()
