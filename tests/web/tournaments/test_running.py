"""A tournament's course, through JSON."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect as open_socket

from tests.api import ApiTournament, ApiUser, eventually, problem, user_socket
from tests.server import Server


def test_a_swiss_from_its_first_round_to_its_end(client, server):
    tournament = ApiTournament(client, 5, rounds=2)
    assert tournament.state()["status"] == "waiting"
    assert problem(tournament.players[0].post(f"{tournament.path}/rounds", number=1)) == (403, "not_the_host")
    assert problem(tournament.command("rounds", number=2)) == (409, "wrong_round")
    with ThreadPoolExecutor(4) as pool:
        first, *again = pool.map(tournament.start, [1] * 4)
    assert again == [first] * 3
    assert problem(tournament.command("rounds", number=2)) == (409, "games_on")
    tournament.light_wins(*first)
    bye = tournament.state()["rounds"][0]["bye"]
    assert {one for one, score in tournament.column("score").items() if score} == {
        bye,
        *(g["light"] for g in first),
    }
    with open_socket(f"{server.socket_url}/api/{tournament.path}/live") as socket:
        assert json.loads(socket.recv(15)) == client.get(f"/api/{tournament.path}").json()
        tournament.light_wins(*tournament.start(2))
        state = tournament.state()
        assert (state["status"], state["code"], sum(tournament.column("score").values())) == (
            "finished",
            None,
            6,
        )
        while json.loads(socket.recv(15))["version"] != state["version"]:
            pass
    assert state["rounds"][1]["games"][0]["result"] == {"winner": 0, "reason": "resignation"}
    assert problem(tournament.command("rounds", number=3)) == (409, "tournament_over")
    assert problem(ApiUser(client).post(f"{tournament.path}/players")) == (409, "tournament_over")


def test_rounds_start_by_themselves(client):
    tournament = ApiTournament(client, 3, format="round_robin", between_rounds=0.1)
    tournament.start()
    for number in range(3):
        (game,) = eventually(lambda number=number: tournament.state()["rounds"][number:])[0]["games"]
        tournament.light_wins(game)
    assert (tournament.state()["status"], list(tournament.column("score").values())) == (
        "finished",
        [1, 1, 1],
    )


@pytest.mark.slow
def test_an_arena_pairs_again_until_its_time_is_up(client):
    tournament = ApiTournament(client, 2, format="arena", minutes=0.15)
    tournament.light_wins(*tournament.start())
    (second,) = eventually(lambda: tournament.state()["rounds"][1:])[0]["games"]
    assert second["light"] == tournament.state()["rounds"][0]["games"][0]["dark"]
    late = tournament.add_player("Late"), tournament.add_player("Later")
    (third,) = eventually(lambda: tournament.state()["rounds"][2:])[0]["games"]
    assert {third["light"], third["dark"]} == {one.id for one in late}
    eventually(lambda: "Time is up" in client.get(tournament.url).text)
    tournament.light_wins(second, third)
    assert (tournament.state()["status"], len(tournament.state()["rounds"])) == ("finished", 3)


def test_a_missed_first_move_forfeits_and_sits_out_but_two_missing_gain_nothing(client):
    tournament = ApiTournament(client, 6, first_move=2)
    dark_missing, light_missing, both_missing = games = tournament.start()
    tournament.act(dark_missing, "light", "moves", move="1a1", ply=0)
    tournament.people[light_missing["dark"]].get(f"rooms/{light_missing['room']}")
    eventually(lambda: all(game["result"] for game in tournament.state()["rounds"][0]["games"]))
    results = [{"winner": winner, "reason": "no_start"} for winner in (0, 1, None)]
    assert [game["result"] for game in tournament.state()["rounds"][0]["games"]] == results
    assert [tournament.room(game)["result"] for game in games] == results
    winners = {dark_missing["light"], light_missing["dark"]}
    for column in ("active", "score"):
        assert {one for one, value in tournament.column(column).items() if value} == winners
    record = client.get(f"/api/rooms/{dark_missing['room']}/record").text
    assert (
        tournament.room({"room": client.post("/api/records", content=record).json()["id"]})["result"]
        == results[0]
    )
    tournament.people[both_missing["dark"]].post(f"{tournament.path}/players").raise_for_status()
    (game,) = tournament.start(2)
    assert {game["light"], game["dark"], tournament.state()["rounds"][1]["bye"]} == {
        *winners,
        both_missing["dark"],
    }


@pytest.mark.parametrize("way", ["tournament", "desk"])
@pytest.mark.slow
def test_a_program_has_come_by_following_the_tournament_or_its_desk(client, server, way):
    tournament = ApiTournament(client, 2, first_move=2)
    (game,) = tournament.start()
    if way == "desk":
        with user_socket(server, tournament.people[game["dark"]]) as until:
            until(lambda news: news["games"])
    else:
        tournament.people[game["dark"]].get(tournament.path)
    assert eventually(lambda: tournament.room(game)["result"]) == {"winner": 1, "reason": "no_start"}


@pytest.mark.slow
def test_a_pause_stops_clocks_moves_and_first_moves(client):
    tournament = ApiTournament(client, 4, clock={"initial": 3}, first_move=3)
    begun, fresh = tournament.start()
    tournament.begin(begun)
    assert tournament.command("pause").json()["paused"]
    stopped = tournament.room(begun)
    assert (stopped["paused"], stopped["clock"]["running"], stopped["legal_moves"]) == (True, False, [])
    assert problem(tournament.act(begun, "light", "moves", move="1c1", ply=2)) == (409, "paused")
    # Another tournament's deadline, set later, shows that ours would have passed.
    other = ApiTournament(client, 2, first_move=3)
    (later,) = other.start()
    eventually(lambda: other.room(later)["result"])
    assert (tournament.room(begun)["clock"], tournament.room(fresh)["result"]) == (stopped["clock"], None)
    tournament.command("resume")
    tournament.act(fresh, "light", "moves", move="1a1", ply=0).raise_for_status()
    assert eventually(lambda: tournament.room(begun)["result"]) == {"winner": 1, "reason": "time"}


def test_the_host_ends_a_round_corrects_a_result_and_finishes(client):
    tournament = ApiTournament(client, 4, rated=True)
    begun, fresh = tournament.start()
    tournament.begin(begun)
    tournament.command("rounds/1/end").raise_for_status()
    assert tournament.room(begun)["result"] == {"winner": None, "reason": "adjudicated"}
    assert [tournament.column("score")[game["light"]] for game in (begun, fresh)] == [0.5, 0]
    assert tournament.people[begun["light"]].rating is None
    tournament.command(f"games/{fresh['number']}/result", result="0-1").raise_for_status()
    assert tournament.column("rank")[fresh["dark"]] == 1
    for side in ("light", "dark"):
        tournament.command(f"players/{fresh[side]}/return").raise_for_status()
    played, left_over = tournament.start(2)
    tournament.command("rounds/1/end")
    tournament.light_wins(played)
    assert tournament.people[played["light"]].rating["value"] > 1500
    assert tournament.command("finish").json()["status"] == "finished"
    assert tournament.room(left_over)["status"] == "finished"


def test_ending_a_round_gives_a_lone_first_move_its_point_and_a_wooden_board_none(client):
    tournament = ApiTournament(client, 3)
    tournament.command("players", name="Wood", wooden=True)
    online, wooden = sorted(tournament.start(), key=lambda game: not game["room"])
    tournament.act(online, "light", "moves", move="1a1", ply=0)
    tournament.command("rounds/1/end")
    assert {one: score for one, score in tournament.column("score").items() if score} == {online["light"]: 1}
    tournament.add_player("Late")
    tournament.people[online["dark"]].post(f"{tournament.path}/players")
    tournament.start(2)
    assert tournament.state()["rounds"][1]["bye"] in (wooden["light"], wooden["dark"])


def test_the_host_renames_removes_and_closes_entries(client):
    tournament = ApiTournament(client, 2)
    (game,) = tournament.start()
    tournament.act(game, "light", "chat", text="Hello")
    assert problem(
        tournament.command(
            f"players/{game['light']}/name", name=tournament.column("name")[game["dark"]].upper()
        )
    ) == (409, "name_taken")
    tournament.command(f"players/{game['light']}/name", name="Polite").raise_for_status()
    assert tournament.room(game)["players"][0]["name"] == "Polite"
    assert tournament.host.get(f"rooms/{game['room']}/chat").json()[0]["name"] == "Polite"
    tournament.add_player("polite")
    assert "polite 2" in tournament.column("name").values()
    tournament.command(f"players/{game['light']}/remove").raise_for_status()
    room = tournament.room(game)
    assert (room["result"]["winner"], room["players"][0]["name"]) == (1, "")
    assert game["light"] not in tournament.column("name")
    removed = tournament.people[game["light"]]
    assert problem(removed.post(f"{tournament.path}/players")) == (403, "removed")
    assert problem(removed.post(f"{tournament.path}/players/{removed.id}/return")) == (403, "removed")
    assert (
        client.get("/join", params={"code": f" {tournament.code.lower()}"}).headers["location"]
        == f"/t/{tournament.id}"
    )
    tournament.command("", entries_open=False)
    assert client.get("/join", params={"code": tournament.code}).status_code == 404
    assert problem(ApiUser(client).post(f"{tournament.path}/players")) == (409, "entries_closed")
    assert tournament.command("", entries_open=True).json()["code"] not in (None, tournament.code)


def test_only_the_player_or_the_host_withdraws_and_the_points_stay(client):
    tournament = ApiTournament(client, 4)
    games = tournament.start()
    tournament.light_wins(*games)
    leaver, path = (
        tournament.people[games[0]["light"]],
        f"{tournament.path}/players/{games[0]['light']}/withdraw",
    )
    assert problem(tournament.people[games[0]["dark"]].post(path)) == (403, "not_the_host")
    leaver.post(path).raise_for_status()
    (game,) = tournament.start(2)
    assert leaver.id not in (game["light"], game["dark"], tournament.state()["rounds"][1]["bye"])
    assert (tournament.column("score")[leaver.id], tournament.column("active")[leaver.id]) == (1, False)


def test_a_place_goes_to_another_device_with_its_game(client):
    tournament = ApiTournament(client, 2)
    (game,) = tournament.start()
    tournament.begin(game)
    tablet, code = (
        tournament.add_player("Again"),
        tournament.command(f"players/{game['light']}/place").json()["code"],
    )
    assert problem(tournament.people[game["dark"]].post(f"{tournament.path}/places/redeem", code=code)) == (
        409,
        "already_in",
    )
    tablet.post(f"{tournament.path}/places/redeem", code=code).raise_for_status()
    assert problem(tournament.act(game, "light", "moves", move="1c1", ply=2)) == (401, "no_seat")
    tablet.post(f"rooms/{game['room']}/moves", move="1c1", ply=2).raise_for_status()
    assert sorted(tournament.column("name").values()) == ["Pupil 0", "Pupil 1"]
    assert problem(ApiUser(client).post(f"{tournament.path}/places/redeem", code=code)) == (
        404,
        "no_such_code",
    )


def test_a_wooden_board_gets_its_result_from_the_host(client):
    tournament = ApiTournament(client, 1, rounds=1)
    assert problem(tournament.players[0].post(f"{tournament.path}/players", name="X", wooden=True)) == (
        403,
        "not_the_host",
    )
    tournament.command("players", name="Wood", wooden=True).raise_for_status()
    (game,) = tournament.start()
    assert game["room"] is None
    assert tournament.command("games/0/result", result="1/2-1/2").json()["status"] == "finished"
    assert list(tournament.column("score").values()) == [0.5, 0.5]


def test_a_game_has_no_abort_undo_rematch_pass_or_engine(client):
    tournament = ApiTournament(client, 2)
    (game,) = tournament.start()
    assert problem(tournament.act(game, "light", "abort")) == (409, "in_a_tournament")
    tournament.begin(game)
    for command in ("offers/undo", "passes"):
        assert problem(tournament.act(game, "dark", command)) == (409, "in_a_tournament")
    assert client.post(f"/r/{game['room']}/branch", data={"ply": 2}).status_code == 403
    tournament.act(game, "dark", "resign")
    assert problem(tournament.act(game, "dark", "offers/rematch")) == (409, "in_a_tournament")
    assert tournament.people[game["light"]].rating is None


def test_bots_enter_only_if_the_host_allows_it(client):
    bot = ApiUser(client, "Bot", bot=True)
    assert problem(bot.post(f"{ApiTournament(client, 0).path}/players")) == (403, "no_bots")
    assert bot.post(f"{ApiTournament(client, 0, bots=True).path}/players").json()["players"][0]["bot"]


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
    assert problem(ApiUser(client).post("tournaments", **options)) == (422, code)


@pytest.mark.slow
def test_the_largest_field_plays_and_one_more_is_refused(client):
    tournament = ApiTournament(client, 256)
    refused = ApiUser(client).post(f"{tournament.path}/players")
    assert problem(refused) == (409, "tournament_full")
    assert "256" in refused.json()["detail"]
    assert len(tournament.start()) == 128


@pytest.mark.slow
def test_a_class_behind_one_address_meets_no_limit(tmp_path, connect):
    with Server(tmp_path, rate_limits="on") as server:
        tournament = ApiTournament(connect(server), 0, rounds=2)

        def arrive(number):
            browser = connect(server, follow_redirects=True)
            assert [browser.get("/join?code=WRONG").status_code for _ in range(2)] == [404, 404]
            browser.get(f"/join?code={tournament.code}").raise_for_status()
            tournament.add_player(f"Pupil {number}")

        def play(game):
            tournament.act(game, "light", "chat", text="Hello").raise_for_status()
            connect(server).get(f"/r/{game['room']}").raise_for_status()
            tournament.light_wins(game)

        with ThreadPoolExecutor(30) as pool:
            list(pool.map(arrive, range(30)))
            for number in (1, 2):
                list(pool.map(play, tournament.start(number)))
        assert tournament.state()["status"] == "finished"


def test_a_setting_turns_tournaments_off(tmp_path, connect):
    with Server(tmp_path, tournaments="off") as server:
        client = connect(server)
        assert problem(ApiUser(client).post("tournaments")) == (403, "turned_off")
        assert [client.get(path).status_code for path in ("/tournaments/new", "/join", "/t/AAAAAAAA")] == [
            403
        ] * 3
        assert "ournament" not in client.get("/").text
        with open_socket(f"{server.socket_url}/t/AAAAAAAA/live") as socket, pytest.raises(ConnectionClosed):
            socket.recv(15)
        assert socket.close_code == 4403
