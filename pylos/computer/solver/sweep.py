"""One ply of retrograde analysis, on 32 positions at a time.

A turn is cut into steps that each add or remove one sphere, and each step has an array of one bit for each
position: whether the mover can go on from there to a *good* end of the turn. Every pass fills one array
from its neighbours in the one before, so no pass ever lists whole turns.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from pylos.computer.compiled import compiled
from pylos.computer.solver.graph import APEX, CHUNK, SWAP_COLOURS, Numbers, ShapeGraph, Words

ALL = 0xFFFFFFFF
Plies = NDArray[np.uint8]


@compiled
def _count(bits: int) -> int:
    count = 0
    while bits:
        bits &= bits - 1
        count += 1
    return count


@compiled
def _word_bit(graph: ShapeGraph, shape: int, cell: int) -> int:
    """Returns the bit that an outer cell sets in the index of a word."""
    return 1 << _count(graph.shapes[shape] & graph.outer & ((1 << cell) - 1))


@compiled
def _shuffled(shuffle: Words, word: int) -> Any:
    # Unsigned indices spare Numba its check for negative ones.
    a, b, c, d = np.uint8(word), np.uint8(word >> 8), np.uint8(word >> 16), np.uint8(word >> 24)
    return ALL & (shuffle[0, a] | shuffle[1, b] | shuffle[2, c] | shuffle[3, d])


@compiled
def _find_neighbours(graph: ShapeGraph, chunk: Numbers, link: Numbers, found: Words) -> None:
    """Finds, for each word of the chunk, the word across the link. An added sphere is the mover's."""
    shape, first, words = chunk
    changed, neighbour, symmetry = link
    here, images = graph.shapes[shape], graph.symmetries[symmetry]
    steps = np.zeros(32, np.uint32)
    start, bit = graph.starts[neighbour], 0
    for cell in range(len(images)):
        if graph.slots[cell] >= 0:
            continue
        if here >> cell & 1:
            steps[bit] = 0 if cell == changed else _word_bit(graph, neighbour, images[cell])
            start += steps[bit] * (first >> bit & 1)
            bit += 1
        elif cell == changed:
            start += _word_bit(graph, neighbour, images[cell])
    found[0], bit = start, 0
    while 1 << bit < words:
        half, step = found[1 << bit :], steps[bit]
        for i in range(1 << bit):
            half[i] = found[i] + step
        bit += 1


@compiled
def _lift(graph: ShapeGraph, chunk: Numbers, link: Numbers, after: Words, good: Words, found: Words) -> None:
    """Adds to `good` the positions in which lifting the mover's sphere leads to one set in `after`."""
    shape, first, words = chunk
    slot, shuffle = graph.slots[link[0]], graph.shuffles[link[2]]
    needed = _word_bit(graph, shape, link[0]) if slot < 0 else 0
    mine = ALL if slot < 0 else graph.mine_at[slot]
    if needed >= words and not first & needed:
        return
    _find_neighbours(graph, chunk, link, found)
    needed &= words - 1
    i = needed
    while i < words:
        good[np.uint64(i)] |= _shuffled(shuffle, after[found[np.uint64(i)]]) & mine
        i = (i + 1) | needed


@compiled
def _find_earned(graph: ShapeGraph, chunk: Numbers, cell: int, earned: Words) -> None:
    shape, first, words = chunk
    earned[:words] = 0
    for pattern in graph.patterns[cell]:
        others = pattern & ~(1 << cell)
        if not pattern or others & ~graph.shapes[shape]:
            continue
        needed, offsets = 0, ALL
        for other in range(len(graph.slots)):
            if others >> other & 1 and graph.slots[other] < 0:
                needed |= _word_bit(graph, shape, other)
            elif others >> other & 1:
                offsets &= graph.mine_at[graph.slots[other]]
        for i in range(words):
            earned[i] |= offsets if (first + i) & needed == needed else 0


@compiled
def _set_down(
    graph: ShapeGraph, chunk: Numbers, link: Numbers, ended: Words, taking: Words, good: Words, scratch: Words
) -> None:
    """Adds to `good` the positions in which setting a sphere down, with its take-backs, ends well."""
    words, (found, earned) = chunk[2], (scratch[0], scratch[1])
    if link[1] == APEX:
        good[:words] = ALL
        return
    slot, shuffle = graph.slots[link[0]], graph.shuffles[link[2]]
    # An empty inner cell has no colour, so the result is copied to both of its offsets in the word.
    mine, spread = (ALL, 0) if slot < 0 else (graph.mine_at[slot], 1 << slot)
    _find_neighbours(graph, chunk, link, found)
    _find_earned(graph, chunk, link[0], earned)
    for i in range(words):
        word = _shuffled(shuffle, ended[found[i]])
        if earned[i]:
            word = word & (earned[i] ^ ALL) | _shuffled(shuffle, taking[found[i]]) & earned[i]
        word &= mine
        good[i] |= word | word >> spread


@compiled
def _words_of(graph: ShapeGraph, chunk: Numbers, array: Words) -> Words:
    start = graph.starts[chunk[0]] + chunk[1]
    return array[start : start + chunk[2]]


@compiled
def _links(graph: ShapeGraph, chunk: Numbers, removals: int) -> Numbers:
    row = 2 * chunk[0] + removals
    return graph.links[graph.link_starts[row] : graph.link_starts[row + 1]]


@compiled
def end_turns(graph: ShapeGraph, chunks: Numbers, lookup: Words, flip: int, ended: Words) -> int:
    """Sets `ended` to the good ends of a turn: where the opponent's bit in `known`, xor `flip`, is set."""
    shuffle = graph.shuffles[SWAP_COLOURS]
    for chunk in chunks:
        good, last = _words_of(graph, chunk, ended), graph.starts[chunk[0] + 1] - 1 - chunk[1]
        for i in range(len(good)):
            good[i] = _shuffled(shuffle, lookup[last - i]) ^ flip
    return 0


@compiled
def take_backs(
    graph: ShapeGraph, chunks: Numbers, ended: Words, may_stop: bool, after: Words, before: Words
) -> int:
    found = np.empty(CHUNK, np.uint32)
    for chunk in chunks:
        good, stopping = _words_of(graph, chunk, before), _words_of(graph, chunk, ended)
        for i in range(len(good)):
            good[i] = stopping[i] if may_stop else 0
        for link in _links(graph, chunk, 1):
            _lift(graph, chunk, link, after, good, found)
    return 0


@compiled
def landings(
    graph: ShapeGraph, chunks: Numbers, ended: Words, taking: Words, above_1: Words, above_2: Words
) -> int:
    """Marks where a lifted sphere has a good landing above level 1, and where it has one above level 2."""
    scratch = np.empty((2, CHUNK), np.uint32)
    for chunk in chunks:
        low, high = _words_of(graph, chunk, above_1), _words_of(graph, chunk, above_2)
        low[:], high[:] = 0, 0
        for link in _links(graph, chunk, 0):
            level = graph.levels[link[0]]
            if level:
                _set_down(graph, chunk, link, ended, taking, low if level == 1 else high, scratch)
        for i in range(len(low)):
            low[i] |= high[i]
    return 0


@compiled
def _by_count(graph: ShapeGraph, shape: int, least: int, most: int) -> Words:
    """Returns, by the mover's number of outer spheres, the offsets at which their total is in range."""
    present = 0
    for cell in range(len(graph.slots)):
        if graph.slots[cell] >= 0 and graph.shapes[shape] >> cell & 1:
            present |= 1 << graph.slots[cell]
    offsets = np.zeros(32, np.uint32)
    for offset in range(32):
        inner = _count(offset & present)
        for outer in range(max(0, least - inner), most - inner + 1):
            offsets[outer] |= 1 << offset
    return offsets


@compiled
def decide(
    graph: ShapeGraph,
    chunks: Numbers,
    steps: tuple[Words, Words, Words, Words],
    decided: Words,
    fresh: Words,
    ply: int,
) -> int:
    """Marks the positions newly won, on an odd ply, or lost, on an even one. Returns how many.

    They are also set in `fresh`, which holds only the words of these chunks.
    """
    ended, taking, above_1, above_2 = steps
    scratch, good = np.empty((2, CHUNK), np.uint32), np.empty(CHUNK, np.uint32)
    counts = np.array([_count(i) for i in range(CHUNK)])
    newly, start = 0, 0
    for chunk in chunks:
        shape, first, words = chunk
        before = _count(first)
        in_reserve = _by_count(graph, shape, 0, graph.each - 1)[before:]
        possible = _by_count(graph, shape, _count(graph.shapes[shape]) - graph.each, graph.each)[before:]
        good[:words] = _words_of(graph, chunk, above_1)
        for link in _links(graph, chunk, 0):
            if not graph.levels[link[0]]:
                _set_down(graph, chunk, link, ended, taking, good, scratch)
        for i in range(words):
            good[i] &= in_reserve[counts[i]]
        for link in _links(graph, chunk, 1):
            level = graph.levels[link[0]]
            if level < 2:
                _lift(graph, chunk, link, above_2 if level else above_1, good, scratch[0])
        lookup = _words_of(graph, chunk, decided)
        for i in range(words):
            new = (good[i] ^ (0 if ply % 2 else ALL)) & possible[counts[i]] & (lookup[i] ^ ALL)
            if new:
                lookup[i] |= new
                newly += _count(new)
                fresh[start + i] = new
        start += words
    return newly


@compiled
def write_plies(plies: Plies, ply: int, first: int, changed: NDArray[np.uint8], bits: Words) -> None:
    used = 0
    for i in range(8 * len(changed)):
        if changed[i >> 3] & 128 >> (i & 7):
            word, new = plies[32 * (first + i) : 32 * (first + i + 1)], bits[used]
            for offset in range(32):
                word[offset] = ply if new >> offset & 1 else word[offset]
            used += 1


@compiled
def restore_bits(plies: Plies, done: int, lost: Words, won: Words) -> None:
    """Rebuilds `lost` and `won` from a checkpoint's bytes, for the first `done` plies."""
    for word in range(len(plies) // 32):
        for offset in range(32):
            ply = plies[32 * word + offset]
            if ply < done:
                (won if ply % 2 else lost)[word] |= 1 << offset
