"""Writes the opening book from the table of `pylos solve`: `scripts/uv run -m scripts.make_book`."""

from benchmarks.strength import GAME, solved
from pylos.computer.book import BOOK, PLIES, key_of, write_book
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


if __name__ == "__main__":
    values = {key: solved().value(position) for key, position in opening_positions().items()}
    write_book(values)
    print(f"{len(values):,} positions in {BOOK.stat().st_size:,} bytes")
