"""What stays inside a tournament, and what can be taken out of it."""

import csv
import io
import sqlite3
import zipfile
from contextlib import closing

import pytest
from websockets.sync.client import connect as open_socket

from tests.api import ApiTournament, ApiUser, eventually, problem, sign_in_with_cookie
from tests.server import Server, pylos


def test_its_games_and_names_are_on_no_other_page(own_server, connect):
    client = connect(own_server)
    tournament = ApiTournament(client, 2, rounds=1)
    (game,) = tournament.start()
    ada, bob = tournament.people[game["light"]], tournament.people[game["dark"]]
    browser = sign_in_with_cookie(connect(own_server), ada)
    elsewhere = ["/", "/me", f"/p/{bob.id}", f"/p/{bob.id}?opponent={ada.id}", "/api/rooms?status=playing"]
    for _ in ("while it is on", "and after"):
        for path in (*elsewhere, f"/api/people/{ada.id}/games", f"/api/people/{ada.id}"):
            assert "Pupil" not in browser.get(path).text
            assert not [word for word in (tournament.id, game["room"]) if word in client.get(path).text]
        for path in (
            f"/t/{tournament.id}",
            f"/t/{tournament.id}/screen",
            f"/t/{tournament.id}/players/0",
            f"/r/{game['room']}",
        ):
            html = browser.get(path).text
            assert '<meta name="robots" content="noindex">' in html
            assert not [word for word in ("/p/", ada.id, bob.id) if word in html]
        assert tournament.id not in client.get(f"/r/{game['room']}").text
        assert tournament.id in browser.get("/me").text
        assert (ada.games(), ada.games(f"people/{bob.id}"), ada.games(opponent=bob.id)) == (
            [game["room"]],
            [],
            [],
        )
        tournament.act(game, "dark", "resign")
    assert problem(ada.post("rooms", opponent=bob.id)) == (403, "no_challenges")


def test_a_name_typed_on_the_page_does_not_become_the_persons(server, connect):
    browser, tournament = connect(server, follow_redirects=True), ApiTournament(connect(server), 0)
    assert "Little Ada" in browser.post(f"/t/{tournament.id}/join", data={"name": "Little Ada"}).text
    assert browser.get(f"/api/people/{tournament.state()['players'][0]['id']}").json()["name"] == ""


@pytest.mark.parametrize(("chat", "statuses"), [("off", [403, 403]), (None, [201, 403]), ("on", [201, 201])])
def test_chat_is_as_the_host_set_it_and_never_for_outsiders(client, server, connect, chat, statuses):
    tournament = ApiTournament(client, 2, chat=chat)
    (game,) = tournament.start()
    path = f"rooms/{game['room']}/chat"
    assert [
        tournament.act(game, "dark", "chat", text=text).status_code for text in ("Thanks", "psst")
    ] == statuses
    assert len(tournament.host.get(path).json()) == statuses.count(201)
    outsider = ApiUser(client)
    for refused in (client.get(f"/api/{path}"), outsider.get(path), outsider.post(path, text="Hello")):
        assert problem(refused) == (403, "closed_chat")
    client.post(f"/r/{game['room']}/chat", data={"text": "Hello"})
    assert tournament.room(game)["chat_lines"] == statuses.count(201)
    with open_socket(f"{server.socket_url}/r/{game['room']}/live") as socket:
        assert "Thanks" not in socket.recv(15) + client.get(f"/r/{game['room']}").text
    assert (
        "Thanks" in sign_in_with_cookie(connect(server), tournament.host).get(f"/r/{game['room']}").text
    ) == (chat != "off")


def test_a_room_hosted_from_the_page_is_unlisted_by_default(client):
    def visibility(**form):
        room = client.post("/rooms", data={"host": "on", **form}).headers["location"].removeprefix("/r/")
        return client.get(f"/api/rooms/{room}").json()["visibility"]

    assert [visibility(), visibility(listed="on"), visibility(open="on")] == ["unlisted", "listed", "open"]


@pytest.mark.parametrize(
    ("language", "between", "half"),
    [("en", ",", "0.5"), *((each, ";", "0,5") for each in ("it", "fr", "de", "es"))],
)
def test_the_csv_opens_in_each_language_and_a_name_stays_text(client, language, between, half):
    tournament = ApiTournament(client, 0)
    names = {"=1+1": "'=1+1", "Zoë": "Zoë", 'a;=2,"b"': 'a;\'=2,"b"', "007": "'007", "@x": "'@x", "-1": "'-1"}
    for name in names:
        tournament.add_player(name)
    games = tournament.start()
    for game in games:
        tournament.begin(game)
    tournament.command("rounds/1/end")
    download = client.get(f"/api/{tournament.path}/standings.csv", headers={"accept-language": language})
    assert download.content.startswith(b"\xef\xbb\xbf")
    heading, *rows = csv.reader(io.StringIO(download.content.decode("utf-8-sig")), delimiter=between)
    assert heading[1] == {"en": "Name", "it": "Nome", "fr": "Nom", "de": "Name", "es": "Nombre"}[language]
    assert [row[1:3] for row in rows] == [[shown, half] for shown in names.values()]
    with zipfile.ZipFile(io.BytesIO(client.get(f"/api/{tournament.path}/games.zip").content)) as records:
        imported = [client.post("/api/records", content=records.read(name)) for name in records.namelist()]
    assert [tournament.room({"room": one.json()["id"]})["result"]["reason"] for one in imported] == [
        "adjudicated"
    ] * 3


def everything_in(server):
    with closing(sqlite3.connect(server.database)) as database:
        return "".join(database.iterdump())


@pytest.mark.parametrize("by", ["host", "command"])
def test_deleting_leaves_no_game_and_no_name(own_server, connect, by):
    client = connect(own_server)
    tournament = ApiTournament(client, 4)
    over, on = tournament.start()
    tournament.act(on, "light", "chat", text="Hello")
    tournament.light_wins(over)
    assert problem(tournament.players[0].delete(tournament.path)) == (403, "not_the_host")
    if by == "host":
        assert tournament.host.delete(tournament.path).status_code == 204
    else:
        pylos(own_server.folder, "delete", "--tournament", tournament.url).check_returncode()
    assert problem(client.get(f"/api/{tournament.path}")) == (404, "no_such_tournament")
    assert problem(tournament.act(on, "light", "moves", move="1a1", ply=0)) == (404, "no_such_room")
    assert [
        word for word in ("Pupil", tournament.id, over["room"]) if word in everything_in(own_server)
    ] == []


@pytest.mark.slow
def test_a_deleted_room_holds_up_no_round(own_server, connect):
    tournament = ApiTournament(connect(own_server), 2, rounds=1)
    pylos(own_server.folder, "delete", tournament.start()[0]["room"]).check_returncode()
    assert (tournament.state()["status"], tournament.state()["rounds"][0]["games"][0]["room"]) == (
        "finished",
        None,
    )


def test_a_forgotten_player_leaves_no_name_and_a_forgotten_host_ends_it(own_server, connect):
    tournament = ApiTournament(connect(own_server), 4)
    game, other = tournament.start()
    name = tournament.column("name")[game["light"]]
    assert tournament.people[game["light"]].delete("me").status_code == 204
    assert name not in everything_in(own_server)
    assert tournament.column("score")[game["dark"]] == 1
    tournament.host.delete("me")
    assert (tournament.state()["status"], tournament.room(other)["status"]) == ("finished", "finished")


def test_a_merged_person_keeps_their_place_and_their_tournament(client):
    tournament = ApiTournament(client, 2)
    (game,) = tournament.start()
    heirs = ApiUser(client), ApiUser(client)
    for merged, heir in zip((tournament.people[game["light"]], tournament.host), heirs, strict=True):
        merged.post("links/redeem", code=heir.link()["code"]).raise_for_status()
    heirs[0].post(f"rooms/{game['room']}/moves", move="1a1", ply=0).raise_for_status()
    assert heirs[0].id in tournament.column("name")
    assert heirs[1].post(f"{tournament.path}/pause").status_code == 200


@pytest.mark.slow
def test_one_that_never_began_is_swept_and_one_that_was_left_is_finished(tmp_path, connect):
    with Server(tmp_path, unplayed_days=3 / 86400, abandoned_days=5 / 86400) as server:
        client = connect(server)
        left = ApiTournament(client, 2)
        (game,) = left.start()
        unbegun = ApiTournament(client, 1)
        eventually(lambda: client.get(f"/api/{unbegun.path}").status_code == 404)
        eventually(lambda: left.state()["status"] == "finished")
        assert left.room(game)["result"]["reason"] == "no_start"
