"""Lists, makes and unmakes turns. A turn is an integer: four cells of a byte each, below a sort rank."""

from pylos.computer.compiled import compiled_for
from pylos.computer.search.board import EMPTY, MAX_MOVES, NONE, Board, compiled_with_board, put, take

CELLS = 0xFFFFFFFF
NO_TAKE_BACKS = NONE << 16 | NONE << 24


@compiled_for()
def cells_of(move: int) -> tuple[int, int, int, int]:
    """Unpacks a turn into its source, its target and the two cells taken back."""
    return move & 255, move >> 8 & 255, move >> 16 & 255, move >> 24 & 255


@compiled_with_board
def make(board: Board, move: int, seat: int) -> None:
    source, target, first, second = cells_of(move)
    if source != NONE:
        take(board, source, seat)
    put(board, target, seat)
    if first != NONE:
        take(board, first, seat)
        if second != NONE:
            take(board, second, seat)


@compiled_with_board
def unmake(board: Board, move: int, seat: int) -> None:
    source, target, first, second = cells_of(move)
    if first != NONE:
        if second != NONE:
            put(board, second, seat)
        put(board, first, seat)
    take(board, target, seat)
    if source != NONE:
        put(board, source, seat)


@compiled_with_board
def completes(board: Board, cell: int, seat: int, missing: int) -> bool:
    """Whether a square or line through the cell lacks exactly `missing` of the seat's spheres."""
    for index in range(6):
        pattern = board.patterns[cell, index]
        if pattern == NONE:
            break
        if board.held[seat, pattern] + missing == board.length[pattern]:
            return True
    return False


@compiled_with_board
def supports(board: Board, source: int, target: int) -> bool:
    under = board.under
    return bool(
        under[target, 0] == source
        or under[target, 1] == source
        or under[target, 2] == source
        or under[target, 3] == source
    )


@compiled_with_board
def _cell_score(board: Board, cell: int, seat: int, there: int) -> int:
    """Scores a sphere on the cell by what it adds to its own patterns and spoils of the opponent's."""
    score = 0
    for index in range(6):
        pattern = board.patterns[cell, index]
        if pattern == NONE:
            break
        others, theirs = board.held[seat, pattern] - there, board.held[1 - seat, pattern]
        if not theirs:
            score += board.pattern_scores[pattern, others + 1] - board.pattern_scores[pattern, others]
        elif not others:
            score += 2 * board.pattern_scores[pattern, theirs]
    return score


@compiled_with_board
def _list_free(board: Board, seat: int, row: int) -> int:
    """Lists the seat's free spheres in `board.free[row]`, keeping the least useful if there are too many."""
    count = 0
    for cell in range(board.cells):
        if board.seat[cell] == seat and not board.load[cell]:
            board.free[row, count] = cell
            count += 1
    if count <= board.width:
        return count
    for slot in range(board.width):
        least, chosen = 1 << 30, slot
        for index in range(slot, count):
            cell = board.free[row, index]
            score = _cell_score(board, cell, seat, 1) + 4 * board.level[cell]
            if score < least:
                least, chosen = score, index
        board.free[row, slot], board.free[row, chosen] = board.free[row, chosen], board.free[row, slot]
    return int(board.width)


@compiled_with_board
def _add(board: Board, ply: int, count: int, cells: int, rank: int) -> int:
    board.moves[ply, min(count, MAX_MOVES - 1)] = (rank + 100_000) << 32 | cells
    return min(count + 1, MAX_MOVES)


@compiled_with_board
def _add_with_take_backs(
    board: Board, seat: int, ply: int, count: int, source: int, target: int, rank: int
) -> int:
    start = source | target << 8
    if not completes(board, target, seat, 1):
        return _add(board, ply, count, start | NO_TAKE_BACKS, rank)
    make(board, start | NO_TAKE_BACKS, seat)
    # A sphere that moves sideways may have left the very square that it seemed to complete.
    earned = completes(board, target, seat, 0)
    if not (earned and board.must_take):
        count = _add(board, ply, count, start | NO_TAKE_BACKS, rank)
    free = _list_free(board, seat, 1) if earned else 0
    for index in range(free):
        first = board.free[1, index]
        one, one_rank = start | first << 16, rank + 100 - _cell_score(board, first, seat, 1)
        count = _add(board, ply, count, one | NONE << 24, one_rank)
        for other in range(index + 1, free + 4):
            second = board.free[1, other] if other < free else board.under[first, other - free]
            if other < free or (second != NONE and board.seat[second] == seat and board.load[second] == 1):
                count = _add(
                    board,
                    ply,
                    count,
                    one | second << 24,
                    one_rank + 100 - _cell_score(board, second, seat, 1),
                )
    unmake(board, start | NO_TAKE_BACKS, seat)
    return count


@compiled_with_board
def list_turns(board: Board, seat: int, ply: int) -> int:
    """Lists the turns in `board.moves[ply]`, and returns how many."""
    count, free = 0, -1
    for target in range(board.cells):
        if board.seat[target] != EMPTY or board.unsupported[target]:
            continue
        rank = _cell_score(board, target, seat, 0) + min(60, board.cutoffs[seat, target] >> 6)
        if board.reserve[seat]:
            count = _add_with_take_backs(board, seat, ply, count, NONE, target, rank)
        level = board.level[target]
        if not level:
            continue
        if free < 0:
            free = _list_free(board, seat, 0)
        for index in range(free):
            source = board.free[0, index]
            if board.level[source] < level + board.sideways and not supports(board, source, target):
                lifted = rank + 100 - _cell_score(board, source, seat, 1)
                count = _add_with_take_backs(board, seat, ply, count, source, target, lifted)
    return count


@compiled_with_board
def can_raise(board: Board, seat: int) -> bool:
    for target in range(board.cells - 1, 0, -1):
        level = board.level[target]
        if not level:
            break
        if board.seat[target] == EMPTY and not board.unsupported[target]:
            for source in range(board.cells):
                if board.level[source] >= level + board.sideways:
                    break
                if (
                    board.seat[source] == seat
                    and not board.load[source]
                    and not supports(board, source, target)
                ):
                    return True
    return False
