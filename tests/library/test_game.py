import doctest
import pickle
import random
import re
import subprocess
import sys
from pathlib import Path

import pytest

import pylos
from tests.api import ApiRoom

PAGE = Path(__file__).parents[2] / "docs/library.md"
OPTIONS = [
    {},
    {"size": 3, "rules": "expert", "sideways": True},
    {"handicap": {"seat": 1, "spheres": 2}},
    {"game": "stratosphere"},
]


@pytest.mark.parametrize("options", OPTIONS)
def test_a_game_says_what_a_room_does_and_comes_back_from_its_record(client, options):
    game, rng = pylos.new_game(**options), random.Random(1)
    for plies in (7, 2000):
        while not game.result and len(game.moves) < plies:
            game = game.play(rng.choice(game.legal_moves))
        assert pylos.read_record(game.record()) == pickle.loads(pickle.dumps(game)) == game
        assert len({game, pylos.read_record(game.record())}) == 1
        room = client.post(
            "/api/records", content=game.record(), headers={"content-type": "text/plain"}
        ).json()["id"]
        state = client.get(f"/api/rooms/{room}").json()
        assert all(getattr(game, field) == state[field] for field in ("moves", "turn", "board", "reserves"))
    assert (game.legal_moves, state["result"]) == (
        [],
        {"winner": game.result.winner, "reason": game.result.reason},
    )


def test_errors_are_value_errors_in_the_sites_words_and_change_nothing(client):
    game, room = pylos.new_game(), ApiRoom(client)
    for move in ("2a1", "1a1-2b2", "hello"):
        with pytest.raises(
            ValueError, match=re.escape(room.post(0, "moves", move=move, ply=0).json()["detail"])
        ):
            game.play(move)
    game.moves.append("1a1")
    game.board["1a1"] = 0
    assert (game, game.board) == (pylos.new_game(), {})
    with pytest.raises(ValueError, match="can't share evenly"):
        pylos.new_game(size=5)
    resigned = pylos.read_record("1. 1a1 1b1 0-1")
    assert (resigned.result.winner, resigned.legal_moves) == (1, [])


def test_analysis_is_the_sites(client):
    for moves in (["1b2"], "1a1 1d4 1a2 1d3 1b1 1d2 1a4 1d1 1c4 1b4".split()):
        analysis = pylos.analyse(pylos.read_record(" ".join(moves)), every_move=True)
        assert (
            analysis._asdict()
            == client.post("/api/analysis", json={"moves": moves, "every_move": True}).json()
        )


def test_importing_it_loads_nothing_heavy(tmp_path):
    (tmp_path / "app.py").write_text("raise SystemExit(1)")
    script = "import sys, pylos; pylos.match, pylos.analyse(pylos.new_game()); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True).split()
    assert {"fastapi", "sqlalchemy", "numpy", "numba", "app"}.isdisjoint(loaded)


def test_the_manuals_examples_run_and_its_player_beats_level_1(tmp_path, monkeypatch):
    text = PAGE.read_text("utf-8")
    (tmp_path / "mine.py").write_text(re.search(r"```python\n(import random.*?)```", text, re.DOTALL)[1])
    monkeypatch.syspath_prepend(tmp_path)
    failed, tried = doctest.testfile(str(PAGE), module_relative=False, encoding="utf-8")
    assert (failed, tried > 8) == (0, True)
