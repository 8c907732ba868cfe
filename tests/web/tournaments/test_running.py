"""A tournament's course, through JSON."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect as open_socket

from tests.club import Club
from tests.players import Someone, eventually, listening, problem
from tests.server import Server


def test_a_swiss_from_its_first_round_to_its_end(client, server):
    club = Club(client, 5, rounds=2)
    assert club.state()["status"] == "waiting"
    assert problem(club.players[0].post(f"{club.path}/rounds", number=1)) == (403, "not_the_host")
    assert problem(club.command("rounds", number=2)) == (409, "wrong_round")
    with ThreadPoolExecutor(4) as pool:
        first, *again = pool.map(club.start, [1] * 4)
    assert again == [first] * 3
    assert problem(club.command("rounds", number=2)) == (409, "games_on")
    club.light_wins(*first)
    bye = club.state()["rounds"][0]["bye"]
    assert {one for one, score in club.column("score").items() if score} == {
        bye,
        *(g["light"] for g in first),
    }
    with open_socket(f"{server.socket_url}/api/{club.path}/live") as socket:
        assert json.loads(socket.recv(15)) == club.state()
        club.light_wins(*club.start(2))
        state = club.state()
        assert (state["status"], state["code"], sum(club.column("score").values())) == ("finished", None, 6)
        while json.loads(socket.recv(15)) != state:
            pass
    assert state["rounds"][1]["games"][0]["result"] == {"winner": 0, "reason": "resignation"}
    assert problem(club.command("rounds", number=3)) == (409, "tournament_over")
    assert problem(Someone(client).post(f"{club.path}/players")) == (409, "tournament_over")


def test_rounds_start_by_themselves(client):
    club = Club(client, 3, format="round_robin", between_rounds=0.1)
    club.start()
    for number in range(3):
        (game,) = eventually(lambda number=number: club.state()["rounds"][number:])[0]["games"]
        club.light_wins(game)
    assert (club.state()["status"], list(club.column("score").values())) == ("finished", [2, 2, 2])


@pytest.mark.slow
def test_an_arena_pairs_again_until_its_time_is_up(client):
    club = Club(client, 2, format="arena", minutes=0.15)
    club.light_wins(*club.start())
    (second,) = eventually(lambda: club.state()["rounds"][1:])[0]["games"]
    assert second["light"] == club.state()["rounds"][0]["games"][0]["dark"]
    late = club.joined("Late"), club.joined("Later")
    (third,) = eventually(lambda: club.state()["rounds"][2:])[0]["games"]
    assert {third["light"], third["dark"]} == {one.id for one in late}
    eventually(lambda: "Time is up" in client.get(club.url).text)
    club.light_wins(second, third)
    assert (club.state()["status"], len(club.state()["rounds"])) == ("finished", 3)


def test_a_missed_first_move_forfeits_and_sits_out_but_two_missing_gain_nothing(client):
    club = Club(client, 6, first_move=2)
    dark_missing, light_missing, both_missing = games = club.start()
    club.act(dark_missing, "light", "moves", move="1a1", ply=0)
    club.people[light_missing["dark"]].get(f"rooms/{light_missing['room']}")
    eventually(lambda: all(game["result"] for game in club.state()["rounds"][0]["games"]))
    results = [{"winner": winner, "reason": "no_start"} for winner in (0, 1, None)]
    assert [game["result"] for game in club.state()["rounds"][0]["games"]] == results
    assert [club.room(game)["result"] for game in games] == results
    winners = {dark_missing["light"], light_missing["dark"]}
    for column in ("active", "score"):
        assert {one for one, value in club.column(column).items() if value} == winners
    record = client.get(f"/api/rooms/{dark_missing['room']}/record").text
    assert (
        club.room({"room": client.post("/api/records", content=record).json()["id"]})["result"] == results[0]
    )
    club.people[both_missing["dark"]].post(f"{club.path}/players").raise_for_status()
    (game,) = club.start(2)
    assert {game["light"], game["dark"], club.state()["rounds"][1]["bye"]} == {*winners, both_missing["dark"]}


@pytest.mark.parametrize("way", ["tournament", "desk"])
@pytest.mark.slow
def test_a_program_has_come_by_following_the_tournament_or_its_desk(client, server, way):
    club = Club(client, 2, first_move=2)
    (game,) = club.start()
    if way == "desk":
        with listening(server, club.people[game["dark"]]) as until:
            until(lambda news: news["games"])
    else:
        club.people[game["dark"]].get(club.path)
    assert eventually(lambda: club.room(game)["result"]) == {"winner": 1, "reason": "no_start"}


@pytest.mark.slow
def test_a_pause_stops_clocks_moves_and_first_moves(client):
    club = Club(client, 4, clock={"initial": 3}, first_move=3)
    begun, fresh = club.start()
    club.begin(begun)
    assert club.command("pause").json()["paused"]
    stopped = club.room(begun)
    assert (stopped["paused"], stopped["clock"]["running"], stopped["legal_moves"]) == (True, False, [])
    assert problem(club.act(begun, "light", "moves", move="1c1", ply=2)) == (409, "paused")
    # Another tournament's deadline, set later, shows that ours would have passed.
    other = Club(client, 2, first_move=3)
    (later,) = other.start()
    eventually(lambda: other.room(later)["result"])
    assert (club.room(begun)["clock"], club.room(fresh)["result"]) == (stopped["clock"], None)
    club.command("resume")
    club.act(fresh, "light", "moves", move="1a1", ply=0).raise_for_status()
    assert eventually(lambda: club.room(begun)["result"]) == {"winner": 1, "reason": "time"}


def test_the_host_ends_a_round_corrects_a_result_and_finishes(client):
    club = Club(client, 4, rated=True)
    begun, fresh = club.start()
    club.begin(begun)
    club.command("rounds/1/end").raise_for_status()
    assert club.room(begun)["result"] == {"winner": None, "reason": "adjudicated"}
    assert [club.column("score")[game["light"]] for game in (begun, fresh)] == [0.5, 0]
    assert club.people[begun["light"]].rating is None
    club.command(f"games/{fresh['number']}/result", result="0-1").raise_for_status()
    assert club.column("rank")[fresh["dark"]] == 1
    played, left_over = club.start(2)
    club.command("rounds/1/end")
    club.light_wins(played)
    assert club.people[played["light"]].rating["value"] > 1500
    assert club.command("finish").json()["status"] == "finished"
    assert club.room(left_over)["status"] == "finished"


def test_ending_a_round_gives_a_lone_first_move_its_point_and_a_wooden_board_none(client):
    club = Club(client, 3)
    club.command("players", name="Wood", wooden=True)
    online, wooden = sorted(club.start(), key=lambda game: not game["room"])
    club.act(online, "light", "moves", move="1a1", ply=0)
    club.command("rounds/1/end")
    assert {one: score for one, score in club.column("score").items() if score} == {online["light"]: 1}
    club.joined("Late")
    club.people[online["dark"]].post(f"{club.path}/players")
    club.start(2)
    assert club.state()["rounds"][1]["bye"] in (wooden["light"], wooden["dark"])


def test_the_host_renames_removes_and_closes_entries(client):
    club = Club(client, 2)
    (game,) = club.start()
    club.act(game, "light", "chat", text="Hello")
    assert problem(
        club.command(f"players/{game['light']}/name", name=club.column("name")[game["dark"]].upper())
    ) == (409, "name_taken")
    club.command(f"players/{game['light']}/name", name="Polite").raise_for_status()
    assert club.room(game)["players"][0]["name"] == "Polite"
    assert club.host.get(f"rooms/{game['room']}/chat").json()[0]["name"] == "Polite"
    club.joined("polite")
    assert "polite 2" in club.column("name").values()
    club.command(f"players/{game['light']}/remove").raise_for_status()
    room = club.room(game)
    assert (room["result"]["winner"], room["players"][0]["name"]) == (1, "")
    assert game["light"] not in club.column("name")
    removed = club.people[game["light"]]
    assert problem(removed.post(f"{club.path}/players")) == (403, "removed")
    assert problem(removed.post(f"{club.path}/players/{removed.id}/return")) == (403, "removed")
    assert (
        client.get("/join", params={"code": f" {club.code.lower()}"}).headers["location"] == f"/t/{club.id}"
    )
    club.command("", entries_open=False)
    assert client.get("/join", params={"code": club.code}).status_code == 404
    assert problem(Someone(client).post(f"{club.path}/players")) == (409, "entries_closed")
    assert club.command("", entries_open=True).json()["code"] not in (None, club.code)


def test_only_the_player_or_the_host_withdraws_and_the_points_stay(client):
    club = Club(client, 4)
    games = club.start()
    club.light_wins(*games)
    leaver, path = club.people[games[0]["light"]], f"{club.path}/players/{games[0]['light']}/withdraw"
    assert problem(club.people[games[0]["dark"]].post(path)) == (403, "not_the_host")
    leaver.post(path).raise_for_status()
    (game,) = club.start(2)
    assert leaver.id not in (game["light"], game["dark"], club.state()["rounds"][1]["bye"])
    assert (club.column("score")[leaver.id], club.column("active")[leaver.id]) == (1, False)


def test_a_place_goes_to_another_device_with_its_game(client):
    club = Club(client, 2)
    (game,) = club.start()
    club.begin(game)
    tablet, code = club.joined("Again"), club.command(f"players/{game['light']}/place").json()["code"]
    assert problem(club.people[game["dark"]].post(f"{club.path}/places/redeem", code=code)) == (
        409,
        "already_in",
    )
    tablet.post(f"{club.path}/places/redeem", code=code).raise_for_status()
    assert problem(club.act(game, "light", "moves", move="1c1", ply=2)) == (401, "no_seat")
    tablet.post(f"rooms/{game['room']}/moves", move="1c1", ply=2).raise_for_status()
    assert sorted(club.column("name").values()) == ["Pupil 0", "Pupil 1"]
    assert problem(Someone(client).post(f"{club.path}/places/redeem", code=code)) == (404, "no_such_code")


def test_a_wooden_board_gets_its_result_from_the_host(client):
    club = Club(client, 1, rounds=1)
    assert problem(club.players[0].post(f"{club.path}/players", name="X", wooden=True)) == (
        403,
        "not_the_host",
    )
    club.command("players", name="Wood", wooden=True).raise_for_status()
    (game,) = club.start()
    assert game["room"] is None
    assert club.command("games/0/result", result="1/2-1/2").json()["status"] == "finished"
    assert list(club.column("score").values()) == [0.5, 0.5]


def test_a_game_has_no_abort_undo_rematch_pass_or_engine(client):
    club = Club(client, 2)
    (game,) = club.start()
    assert problem(club.act(game, "light", "abort")) == (409, "in_a_tournament")
    club.begin(game)
    for command in ("offers/undo", "passes"):
        assert problem(club.act(game, "dark", command)) == (409, "in_a_tournament")
    assert client.post(f"/r/{game['room']}/branch", data={"ply": 2}).status_code == 403
    club.act(game, "dark", "resign")
    assert problem(club.act(game, "dark", "offers/rematch")) == (409, "in_a_tournament")
    assert club.people[game["light"]].rating is None


def test_bots_enter_only_if_the_host_allows_it(client):
    bot = Someone(client, "Bot", bot=True)
    assert problem(bot.post(f"{Club(client, 0).path}/players")) == (403, "no_bots")
    assert bot.post(f"{Club(client, 0, bots=True).path}/players").json()["players"][0]["bot"]


@pytest.mark.parametrize(
    ("options", "code"),
    [
        ({"rounds": 0}, "bad_rounds"),
        ({"format": "arena", "minutes": 241}, "bad_minutes"),
        ({"first_move": 0}, "bad_first_move"),
        ({"between_rounds": -1}, "bad_break"),
        ({"clock": {"initial": [60, 30]}}, "bad_clock"),
        ({"size": 5}, "unknown_size"),
        ({"size": 7, "rated": True}, "not_ratable"),
        ({"name": "x" * 41}, "name_too_long"),
        ({"format": "knockout"}, "malformed_request"),
    ],
)
def test_bad_conditions_are_refused_by_name(client, options, code):
    assert problem(Someone(client).post("tournaments", **options)) == (422, code)


@pytest.mark.slow
def test_the_largest_field_plays_and_one_more_is_refused(client):
    club = Club(client, 256)
    refused = Someone(client).post(f"{club.path}/players")
    assert problem(refused) == (409, "tournament_full")
    assert "256" in refused.json()["detail"]
    assert len(club.start()) == 128


@pytest.mark.slow
def test_a_class_behind_one_address_meets_no_limit(tmp_path, connect):
    with Server(tmp_path, rate_limits="on") as server:
        club = Club(connect(server), 0, rounds=2)

        def arrive(number):
            browser = connect(server, follow_redirects=True)
            assert [browser.get("/join?code=WRONG").status_code for _ in range(2)] == [404, 404]
            browser.get(f"/join?code={club.code}").raise_for_status()
            club.joined(f"Pupil {number}")

        def play(game):
            club.act(game, "light", "chat", text="Hello").raise_for_status()
            connect(server).get(f"/r/{game['room']}").raise_for_status()
            club.light_wins(game)

        with ThreadPoolExecutor(30) as pool:
            list(pool.map(arrive, range(30)))
            for number in (1, 2):
                list(pool.map(play, club.start(number)))
        assert club.state()["status"] == "finished"


def test_a_setting_turns_tournaments_off(tmp_path, connect):
    with Server(tmp_path, tournaments="off") as server:
        client = connect(server)
        assert problem(Someone(client).post("tournaments")) == (403, "turned_off")
        assert [client.get(path).status_code for path in ("/tournaments/new", "/join", "/t/AAAAAAAA")] == [
            403
        ] * 3
        assert "ournament" not in client.get("/").text
        with open_socket(f"{server.socket_url}/t/AAAAAAAA/live") as socket, pytest.raises(ConnectionClosed):
            socket.recv(15)
        assert socket.close_code == 4403
