"""Where a tournament meets absence, a correction, a removal or a merge."""

import csv

import pytest

from tests.api import ApiTournament, ApiUser, problem, sign_in_with_cookie, totals_in


def test_the_host_takes_a_byes_point_back_and_gives_it_again(client):
    tournament = ApiTournament(client, 3)
    tournament.start()
    bye = tournament.state()["rounds"][0]["bye"]
    assert problem(tournament.people[bye].post(f"{tournament.path}/rounds/1/bye", points=0)) == (
        403,
        "not_the_host",
    )
    for points in (0, 0, 1):
        assert tournament.command("rounds/1/bye", points=points).json()["rounds"][0]["bye_points"] == points
        assert tournament.column("score")[bye] == points
    assert problem(tournament.command("rounds/2/bye", points=0)) == (404, "no_such_bye")


def test_a_round_robins_bye_gives_no_point(client):
    tournament = ApiTournament(client, 3, format="round_robin")
    tournament.start()
    assert set(tournament.column("score").values()) == {0}
    assert "has the bye, and gets no point" in client.get(tournament.url).text
    assert problem(tournament.command("rounds/1/bye", points=1)) == (404, "no_such_bye")


def test_ending_a_round_does_what_the_countdown_does(client):
    tournament = ApiTournament(client, 6)
    dark_waits, light_waits, empty = tournament.start()
    tournament.people[dark_waits["dark"]].get(f"rooms/{dark_waits['room']}").raise_for_status()
    tournament.act(light_waits, "light", "moves", move="1a1", ply=0).raise_for_status()
    games = tournament.command("rounds/1/end").json()["rounds"][0]["games"]
    assert [game["result"] for game in games] == [
        {"winner": winner, "reason": "no_start"} for winner in (1, 0, None)
    ]
    assert [tournament.room(game)["result"] for game in games] == [game["result"] for game in games]
    (game,) = tournament.start(2)
    assert {game["light"], game["dark"]} == {dark_waits["dark"], light_waits["light"]}
    assert not tournament.column("active")[empty["light"]]


def test_a_swiss_that_runs_out_of_pairings_says_so(client):
    tournament = ApiTournament(client, 2, rounds=3)
    tournament.light_wins(*tournament.start())
    assert (tournament.state()["status"], tournament.state()["ran_out_of_pairings"]) == ("finished", True)
    assert "Another round would have repeated a game." in client.get(tournament.url).text


def test_the_spreadsheet_lists_whom_the_page_does(client):
    tournament = ApiTournament(client, 3)
    tournament.command(f"players/{tournament.players[2].id}/withdraw").raise_for_status()
    tournament.light_wins(*tournament.start())
    rows = csv.reader(client.get(f"/api/{tournament.path}/standings.csv").text.splitlines()[1:])
    assert sorted(row[1] for row in rows) == ["Pupil 0", "Pupil 1"]


def test_my_page_shows_a_corrected_game_as_it_counts(client):
    tournament = ApiTournament(client, 2)
    (game,) = tournament.start()
    tournament.light_wins(game)
    sign_in_with_cookie(client, tournament.people[game["dark"]])
    assert 'class="outcome lost"' in client.get("/me").text
    tournament.command("games/0/result", result="0-1").raise_for_status()
    page = client.get("/me").text
    assert ('class="outcome won"' in page, "corrected by the host" in page) == (True, True)
    assert totals_in(page) == (1, 0, 0)


@pytest.mark.parametrize("moved", [False, True], ids=["same device", "place moved"])
def test_a_removed_player_cannot_write_until_they_are_brought_back(client, moved):
    tournament = ApiTournament(client, 4, chat="on")
    game, _ = tournament.start()
    tournament.light_wins(game)
    player = game["dark"]
    if moved:
        code, tablet = tournament.command(f"players/{player}/place").json()["code"], ApiUser(client)
        tablet.post(f"{tournament.path}/places/redeem", code=code).raise_for_status()
        player = tablet.id
    tournament.command(f"players/{player}/remove").raise_for_status()
    tournament.command("finish").raise_for_status()
    assert problem(tournament.act(game, "dark", "chat", text="psst")) == (403, "removed")
    assert tournament.act(game, "light", "chat", text="bye").status_code == 201
    tournament.command(f"players/{player}/return").raise_for_status()
    assert tournament.act(game, "dark", "chat", text="sorry").status_code == 201
    tournament.command(f"players/{player}/remove").raise_for_status()
    sign_in_with_cookie(client, tournament.people[game["dark"]])
    assert f"/r/{game['room']}/chat" not in client.get(f"/r/{game['room']}").text
    client.post(f"/r/{game['room']}/chat", data={"text": "psst"})
    assert [line["text"] for line in tournament.host.get(f"rooms/{game['room']}/chat").json()] == [
        "bye",
        "sorry",
    ]


@pytest.mark.parametrize("tablet_joins", [True, False])
def test_a_merge_keeps_the_entry_with_the_point(client, tablet_joins):
    tournament = ApiTournament(client, 4)
    games = tournament.start()
    tournament.light_wins(*games)
    tablet, phone = tournament.people[games[0]["light"]], tournament.add_player("Again")
    name = tournament.column("name")[tablet.id]
    tournament.command(f"players/{tablet.id}/withdraw").raise_for_status()
    joiner, target = (tablet, phone) if tablet_joins else (phone, tablet)
    joiner.post("links/redeem", code=target.link()["code"]).raise_for_status()
    (own,) = (player for player in tournament.state()["players"] if player["id"] == target.id)
    assert (own["name"], own["score"], own["active"]) == (name, 1, True)
    assert len(tournament.start(2)) == 2
