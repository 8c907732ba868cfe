import hashlib
from collections import defaultdict

import pytest

from pylos.computer import exact
from pylos.computer.solver import plies
from pylos.computer.solver.shapes import WORD
from pylos.computer.solver.solve import CannotSolve, check_resources, solve
from pylos.computer.solver.table_file import BLOCK, DamagedTable, TableFile, table_path
from pylos.computer.tables import DRAWN, SHIPPED, SolvedTables, Value
from pylos.rules.family import game_of
from pylos.rules.game import Position
from pylos.rules.history import History
from tests.server import pylos
from tests.slow import slow

START = {
    "basic": Value("loss", 16),
    "classic": Value("win", 15),
    "official": Value("win", 15),
    "expert": DRAWN,
}
CLASSIC = game_of(size=3)


def every_position(game):
    """Reachable or not, with light to move."""
    boards, each = [(0, 0)], game.start.reserves[0]
    for cell, under in enumerate(game.pyramid.under):
        bit, room = 1 << cell, [board for board in boards if sum(board) & under == under]
        boards += [(mine | bit, theirs) for mine, theirs in room if mine.bit_count() < each]
        boards += [(mine, theirs | bit) for mine, theirs in room if theirs.bit_count() < each]
    return [Position(board, tuple(each - spheres.bit_count() for spheres in board), 0) for board in boards]


def plainly_solved(game):
    """Retrograde analysis by the book, on nothing but the rules module."""
    positions, parents, unanswered, plies = every_position(game), defaultdict(list), {}, {}
    for position in positions:
        moves = [] if game.outcome(position) else game.legal_moves(position)
        unanswered[position.spheres] = len(moves)
        for move in moves:
            parents[game.play(position, move).position.spheres[::-1]].append(position.spheres)
    queue = [board for board, moves in unanswered.items() if not moves]
    plies = dict.fromkeys(queue, 0)
    for board in queue:
        for parent in parents[board]:
            unanswered[parent] -= 1
            if parent not in plies and (plies[board] % 2 == 0 or not unanswered[parent]):
                plies[parent] = plies[board] + 1
                queue.append(parent)
    return {p: Value.after(plies[p.spheres]) if p.spheres in plies else DRAWN for p in positions}


@pytest.mark.slow
@pytest.mark.parametrize("rules", START)
def test_every_position_of_size_3_matches_a_plain_solver(rules, tmp_path):
    game = game_of(size=3, rules=rules)
    assert solve(game, tmp_path, print)
    table, expected = SolvedTables(tmp_path).table(game.setup), plainly_solved(game)
    assert len(expected) > 50_000
    assert [position for position, value in expected.items() if table.value(position) != value] == []
    assert table.value(game.start) == START[rules]
    shipped = SolvedTables(SHIPPED).table(game.setup)
    assert all(shipped.value(position) == value for position, value in expected.items())


def test_an_interrupted_solve_resumes_to_the_same_table(tmp_path):
    said = []
    solve(CLASSIC, tmp_path / "whole", print)
    assert not solve(CLASSIC, tmp_path / "cut", said.append, lambda: said[-1].startswith("ply   6"))
    assert SolvedTables(tmp_path / "cut").table(CLASSIC.setup) is None
    assert solve(CLASSIC, tmp_path / "cut", said.append)
    assert "Resuming at ply 7." in said
    (whole,), (resumed,) = ((tmp_path / name).iterdir() for name in ("whole", "cut"))
    assert whole.read_bytes() == resumed.read_bytes()


def test_a_table_of_many_stripes_is_the_same_file_even_if_resumed(tables, tmp_path, monkeypatch):
    monkeypatch.setattr(plies, "STRIPE", BLOCK // WORD)
    said = []
    solve(CLASSIC, tmp_path, said.append, lambda: said[-1].startswith("ply   5"))
    solve(CLASSIC, tmp_path, print)
    path = table_path(tmp_path, CLASSIC.setup)
    assert TableFile(path, CLASSIC.setup).blocks > 1
    assert path.read_bytes() == table_path(tables, CLASSIC.setup).read_bytes()


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        slow(lambda data: data[:-100], "checksum is wrong"),
        (lambda data: data[:900] + bytes([data[900] ^ 1]) + data[901:], "checksum is wrong"),
        slow(lambda data: b"", "too short"),
        slow(lambda data: b"<html>" * 50, "not a Pylos table"),
        slow(lambda data: data[:8] + b"\x09" + data[9:], "format 9"),
    ],
)
def test_a_damaged_table_is_refused_and_can_be_solved_again(tables, tmp_path, caplog, damage, cause):
    path, solved = table_path(tmp_path, CLASSIC.setup), SolvedTables(tmp_path)
    path.write_bytes(damage(table_path(tables, CLASSIC.setup).read_bytes()))
    assert solved.table(CLASSIC.setup) is None
    assert cause in caplog.text
    solve(CLASSIC, tmp_path, print)
    assert solved.table(CLASSIC.setup).value(CLASSIC.start) == START["classic"]


def test_a_table_serves_only_its_own_rules(tmp_path):
    solve(CLASSIC, tmp_path, print)
    expert = game_of(size=3, rules="expert").setup
    table_path(tmp_path, expert).write_bytes(table_path(tmp_path, CLASSIC.setup).read_bytes())
    assert SolvedTables(tmp_path).table(expert) is None
    assert SolvedTables(tmp_path).table(game_of(size=3, sideways=True).setup) is None


def test_memory_is_checked_before_anything_starts(tmp_path):
    with pytest.raises(CannotSolve, match="GB of memory"):
        check_resources(10**14, tmp_path, print)


@pytest.mark.slow
def test_the_command(tmp_path):
    done = pylos(tmp_path, "solve", "--size", "3", tables_dir=tmp_path / "tables")
    assert (done.returncode, "The first player wins in 15 plies." in done.stdout) == (0, True)
    assert "invalid choice" in pylos(tmp_path, "solve", "--size", "7").stderr


def test_format_1_keeps_its_layout(tables):
    """Tables that hosts have solved must go on meaning the same. A new layout needs a new format number."""
    path = table_path(tables, CLASSIC.setup)
    table = TableFile(path, CLASSIC.setup)
    content = repr(table.shapes).encode() + b"".join(map(table.block, range(table.blocks)))
    assert path.read_bytes().startswith(b"PYLOSTAB\x01\x00\x03\x00classic\0\0\0\0\0")
    assert hashlib.sha256(content).hexdigest().startswith("f44812a4e355a5e3")


def test_a_table_that_is_copied_over_while_it_is_read_gives_way_to_search(tables, tmp_path):
    path = table_path(tmp_path, CLASSIC.setup)
    whole = table_path(tables, CLASSIC.setup).read_bytes()
    path.write_bytes(whole)
    solved = SolvedTables(tmp_path)
    table, known = solved.table(CLASSIC.setup), exact.lookup_for(solved, CLASSIC.setup)
    path.write_bytes(whole[:100])
    with pytest.raises(DamagedTable, match="has changed"):
        table.value(CLASSIC.start)
    assert exact.evaluate_position(History.of(CLASSIC), known) is None
    assert solved.table(CLASSIC.setup) is None
    path.write_bytes(whole)
    assert solved.table(CLASSIC.setup).value(CLASSIC.start) == START["classic"]
