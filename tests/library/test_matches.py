import json
import random
import signal
import subprocess
from pathlib import Path

import psutil
import pytest

import pylos
from tests.api import ApiUser, eventually
from tests.server import PYLOS, has_ended
from tests.server import pylos as command


def greedy(game):
    return max(game.legal_moves, key=lambda move: len(move) + random.random())


def test_a_seed_repeats_a_match_on_any_number_of_cores_with_varied_openings_and_both_colours(tmp_path):
    one, two, other = (
        pylos.match(greedy, "random", 20, seed, processes=n) for seed, n in ((1, 1), (1, 2), (2, 2))
    )
    assert one.games == two.games != other.games
    openings = [tuple(game.moves[:4]) for game in one.games]
    assert (openings[::2], len(set(openings))) == (openings[1::2], 10)
    assert one.wins == sum(game.result.winner == number % 2 for number, game in enumerate(one.games)) > 14
    assert (one.wins + one.draws + one.losses, list(one.by_colour)) == (20, ["light", "dark"])
    assert 0 < one.elo_interval[0] < one.elo <= one.elo_interval[1]
    one.save(tmp_path)
    assert [pylos.read_record(path.read_text()) for path in sorted(tmp_path.iterdir())] == one.games
    assert '[Dark "greedy"]' in (tmp_path / "game-0002.txt").read_text()


def test_a_lambda_plays_strat_o_sphere_and_a_handicap_follows_its_player():
    assert pylos.match(lambda game: game.legal_moves[0], "random", 2, game="stratosphere").faults == []
    games = pylos.match("random", "random", 2, handicap=2).games
    assert [
        game.record().count(f'"{colour} +2"') for game, colour in zip(games, ("light", "dark"), strict=True)
    ] == [1, 1]


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("return 1 / 0", "raised ZeroDivisionError: division by zero (line 3 of"),
        ("print('noise'); return '4a1'", "4a1 needs four spheres under it."),
        ("pass", "None is not a move."),
        ("while True: pass", "took more than 0.2 s"),
        ("os._exit(3)", "ended its process, with status 3."),
    ],
)
def test_a_player_that_fails_loses_that_game_and_the_report_says_why(tmp_path, body, cause):
    (tmp_path / "bad.py").write_text(f"import os\ndef choose(game):\n    {body}\n")
    arguments = "match", "bad.py", "random", "--games", "3", "--seconds", "0.2"
    result = json.loads(command(tmp_path, *arguments, "--json").stdout)
    assert (result["losses"], result["score"], result["elo"]) == (3, 0, None)
    assert [(cause in each["cause"], len(each["moves"])) for each in result["faults"]] == [
        (True, n) for n in (4, 5, 4)
    ]


@pytest.mark.parametrize(
    ("player", "cause"),
    [
        ("level:9", "no level 9"),
        ("nobody", "is no player"),
        ("empty.py", "no function"),
        ("broken.py", "SyntaxError"),
    ],
)
def test_a_player_that_cannot_be_loaded_is_named(tmp_path, player, cause):
    (tmp_path / "empty.py").touch()
    (tmp_path / "broken.py").write_text("def choose(game)")
    done = command(tmp_path, "match", player, "random")
    assert (done.returncode, cause in done.stderr, "Traceback" in done.stderr) == (1, True, False)


@pytest.mark.slow
def test_ctrl_c_prints_the_result_so_far_and_leaves_no_process(tmp_path):
    (tmp_path / "loud.py").write_text("def choose(game):\n    print('move')\n    return game.legal_moves[0]")
    arguments = [PYLOS, "match", "loud.py", "random", "--games", "1000000"]
    with psutil.Popen(
        arguments, cwd=tmp_path, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as running:
        for _ in range(20_000):
            running.stderr.readline()
        workers = running.children()
        running.send_signal(signal.SIGINT)
        assert "stopped early\nGames: " in running.communicate()[0]
    assert all(map(has_ended, workers))


def test_a_bot_plays_several_games_through_a_restart_and_is_the_same_next_time(own_server, connect, tmp_path):
    example = Path(__file__).parents[2] / "examples/bot.py"
    arguments = [PYLOS, "bot", example, "--url", own_server.url + "/"]
    ada, names = ApiUser(connect(own_server)), []

    def my_turn(room):
        return (
            (state := ada.get(f"rooms/{room}").json())["status"] != "waiting"
            and (state["result"] or state["turn"] == 1)
            and state
        )

    for is_first in (True, False):
        variables = own_server.environment | {"XDG_STATE_HOME": str(tmp_path)}
        with subprocess.Popen(arguments, stdout=subprocess.PIPE, text=True, env=variables) as running:
            try:
                names.append(running.stdout.readline().partition("/p/")[2][:12])
                if not is_first:
                    continue
                eventually(lambda: f'data-person="{names[0]}"' in ada.client.get("/").text)
                rooms = [ada.post("rooms", opponent=names[0], size=3, seat=1).json()["id"] for _ in range(2)]
                assert [eventually(lambda room=room: my_turn(room))["ply"] for room in rooms] == [1, 1]
                own_server.stop()
                ada.client = connect(own_server.start())
                while not (state := eventually(lambda room=rooms[0]: my_turn(room), 30))["result"]:
                    ada.post(f"rooms/{rooms[0]}/moves", move=state["legal_moves"][0], ply=state["ply"])
                assert state["result"]["reason"] != "resignation"
                ada.post(f"rooms/{rooms[0]}/offers/rematch")
                eventually(lambda room=rooms[0]: ada.get(f"rooms/{room}").json()["rematch"])
            finally:
                running.kill()
    assert names[0] == names[1]
    assert next(tmp_path.glob("pylos/*.token")).stat().st_mode & 0o777 == 0o600


def test_each_player_gets_the_files_beside_it_also_when_it_imports_them_late(tmp_path):
    for folder, index in (("old", 0), ("new", -1)):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "helper.py").write_text(f"INDEX = {index}")
        (tmp_path / folder / "p.py").write_text(
            "import helper\ndef choose(game):\n    from helper import INDEX\n"
            f"    assert INDEX == helper.INDEX == {index}\n    return game.legal_moves[INDEX]"
        )
    assert pylos.match(str(tmp_path / "old/p.py"), str(tmp_path / "new/p.py"), 2, size=3).faults == []


def test_a_fault_names_the_players_own_lines_and_a_missing_guard_is_explained(tmp_path):
    (path := tmp_path / "p.py").write_text(
        "import random, pylos\ndef choose(game):\n    return random.choice([])\n"
    )
    assert pylos.match(str(path), "random", 1).faults[0].cause.endswith(f"(line 3 of {path})")
    path.write_text(path.read_text() + "pylos.match(choose, 'random')")
    with pytest.raises(ValueError, match="__main__"):
        pylos.match(str(path), "random", 1)
    with pytest.raises(ValueError, match="is no player"):
        pylos.match(path, "random", 1)
