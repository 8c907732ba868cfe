"""Writes the books from the tables of `pylos solve`: `scripts/uv run -m scripts.make_book [RULES...]`."""

import sys

import numpy as np

from benchmarks.strength import GAME, solved
from pylos.computer.book import BOOK, PLIES, key_of, write_book
from pylos.computer.search.outcomes import LEADS, MOST_SPHERES, path_of, write_outcomes
from pylos.computer.solver.shapes import WORD, shapes_of
from pylos.computer.solver.table_file import BLOCK, DRAW, TableFile, table_path
from pylos.computer.tables import default_folder
from pylos.rules.family import game_of
from pylos.rules.game import Position


def opening_positions() -> dict[int, Position]:
    layer = {key_of(GAME.start): GAME.start}
    positions = dict(layer)
    for _ in range(PLIES):
        following = (
            GAME.play(each, move).position for each in layer.values() for move in GAME.legal_moves(each)
        )
        layer = {key_of(position): position for position in following}
        positions |= layer
    return positions


def make_outcomes(rules: str) -> None:
    setup, layout = game_of(rules=rules).setup, shapes_of(4)
    table = TableFile(table_path(default_folder(), setup), setup)
    shapes = [shape for shape in table.shapes if shape.bit_count() <= MOST_SPHERES[rules]]
    by_shape = []
    for shape in shapes:
        present = sum((shape >> cell & 1) << bit for bit, cell in enumerate(layout.inner)) | -WORD
        mine = np.bitwise_count(np.arange(WORD * layout.words_in(shape)) & present).astype(np.int8)
        by_shape.append(2 * mine - shape.bit_count())
    leads = np.concatenate(by_shape)
    plies = np.frombuffer(b"".join(map(table.block, range(len(leads) // BLOCK + 1))), np.uint8)[: len(leads)]
    is_kept, draws = (leads >= LEADS.start) & (leads < LEADS.stop), plies == DRAW
    # What is never looked up gets the likelier outcome, which compresses best.
    write_outcomes(rules, shapes, np.where(is_kept, (plies % 2 == 1) & ~draws, leads < 0), draws & is_kept)
    print(f"{rules}: {len(leads):,} outcomes in {path_of(rules).stat().st_size:,} bytes")


if __name__ == "__main__":
    for rules in sys.argv[1:] or MOST_SPHERES:
        make_outcomes(rules)
    if not sys.argv[1:]:
        values = {key: solved().value(position) for key, position in opening_positions().items()}
        write_book(values)
        print(f"{len(values):,} positions in {BOOK.stat().st_size:,} bytes")
