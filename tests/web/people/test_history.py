"""A person, their seats, and who is shown their games."""

import io
import zipfile

import pytest

from tests.api import ApiRoom, ApiUser, bearer, game_ids_in, ids, problem, sign_in_with_cookie


def test_a_persons_token_holds_their_seats_and_a_seats_token_only_its_own(client, ada, bob):
    one, other = ada.sits_with(bob), ada.sits_with(bob)
    players = one.play_all("1a1 1b1")["players"]
    assert [(player["id"], player["name"]) for player in players] == [(ada.id, "Ada"), (bob.id, "Bob")]
    seat = bearer(one.seat_tokens[0])
    assert client.post(f"{one.path}/moves", json={"move": "1c1", "ply": 2}, headers=seat).status_code == 200
    assert problem(client.post(f"{other.path}/resign", headers=seat)) == (401, "no_seat")
    assert problem(client.get("/api/me", headers=seat)) == (401, "no_person")
    made = client.post("/api/rooms", json={"seat": 0}, headers=seat).json()
    assert client.get(f"/api/rooms/{made['id']}").json()["players"][0]["id"] is None


def test_each_seat_of_somebody_who_plays_both_has_a_token_of_its_own(client, ada):
    room = ada.sits_with(ada)
    wrong = client.post(
        f"{room.path}/moves", json={"move": "1a1", "ply": 0}, headers=bearer(room.seat_tokens[1])
    )
    assert problem(wrong) == (403, "not_your_turn")
    room.play_all("1a1 1b1")
    assert ada.games() == [room.id]


def test_a_host_without_a_seat_acts_by_either_token(client, ada):
    for use_own in (True, False):
        made = ada.post("rooms", sit=False).json()
        token = ada.token if use_own else made["token"]
        assert client.post(f"/api/rooms/{made['id']}/abort", headers=bearer(token)).status_code == 200


def test_a_pass_gives_one_seat_and_nothing_more(client, server, connect, ada, bob):
    earlier, room = ada.beats(bob, visibility="unlisted"), ada.sits_with(bob, visibility="unlisted")
    browser = connect(server)
    browser.post(room.post(0, "passes").json()["url"])
    assert game_ids_in(browser.get("/me").text) == [room.id]
    assert earlier.id not in browser.get(f"/p/{ada.id}").text
    assert room.state()["players"][0]["id"] == ada.id


def test_games_come_latest_first_in_pages_that_new_games_dont_shift(ada, bob, cy):
    played = [ada.beats(bob if number % 2 else cy).id for number in range(5)][::-1]
    first = ada.get("me/games", limit=2).json()
    on = ada.sits_with(bob)
    second = ada.get("me/games", limit=3, after=first["next"]).json()
    assert (ids(first["games"] + second["games"]), second["next"]) == (played, None)
    game = first["games"][0]
    assert (game["seat"], game["status"], game["result"]) == (
        0,
        "finished",
        {"winner": 0, "reason": "resignation"},
    )
    assert ada.games(status="playing") == [on.id]
    assert ada.games(status="finished", opponent=bob.id) == played[1::2]
    assert ada.games(opponent="nobody\0") == []


@pytest.mark.parametrize("query", [{"limit": 0}, {"limit": 101}, {"after": "x"}, {"status": "over"}])
def test_a_bad_list_is_refused(ada, query):
    assert ada.get("me/games", **query).status_code == 422


def test_unlisted_games_and_waiting_rooms_are_shown_only_to_their_players(client, ada, bob, cy):
    listed, unlisted = ada.beats(bob, visibility="listed"), ada.beats(bob)
    waiting = ada.post("rooms", visibility="listed").json()["id"]
    assert ada.games(f"people/{ada.id}") == [waiting, unlisted.id, listed.id]
    assert bob.games(f"people/{ada.id}") == [unlisted.id, listed.id]
    assert cy.games(f"people/{ada.id}") == cy.games(f"people/{ada.id}", opponent=bob.id) == [listed.id]
    assert game_ids_in(client.get(f"/p/{ada.id}").text) == [listed.id]
    assert "All your games" not in client.get(f"/r/{listed.id}").text


def test_a_seat_that_was_left_and_a_room_that_never_filled_are_no_games(ada):
    for command in ("leave", "abort"):
        ada.post(f"rooms/{ada.post('rooms').json()['id']}/{command}").raise_for_status()
    assert ada.games() == []


def test_a_rematch_and_a_game_for_four_are_in_the_history(client, ada, bob, cy):
    room = ada.beats(bob)
    room.post(0, "offers/rematch")
    rematch = room.post(1, "offers/rematch/accept").json()["rematch"]
    four = ApiRoom(client, (ada, bob, cy, ApiUser(client)), game="stratosphere")
    assert [(game["id"], game["seat"]) for game in ada.get("me/games").json()["games"]] == [
        (four.id, 0),
        (rematch, 1),
        (room.id, 0),
    ]
    assert ada.games(opponent=cy.id) == [four.id]


def test_my_page_pages_filters_and_downloads_every_game(client, server, connect, ada, bob, cy):
    first = cy.beats(ada)
    played = [first.id, *(ada.beats(bob).id for _ in range(22))][::-1]
    browser = sign_in_with_cookie(connect(server), ada)
    latest = browser.get("/me").text
    older = browser.get(latest.partition('rel="next" href="')[2].partition("#")[0]).text
    assert game_ids_in(latest) + game_ids_in(older) == played
    assert game_ids_in(browser.get("/me", params={"opponent": cy.id}).text) == [first.id]
    assert "<dd>22</dd>" in latest
    assert "22 – 0" in browser.get(f"/p/{bob.id}").text
    assert "All your games: you 22 – 0 Bob" in browser.get(f"/r/{played[0]}").text
    with zipfile.ZipFile(io.BytesIO(browser.get("/me/games.zip").content)) as archive:
        assert sorted(name[-12:-4] for name in archive.namelist()) == sorted(played)
        record = archive.read(archive.namelist()[0])
    copy = client.post("/api/records", content=record).json()["id"]
    assert client.get(f"/api/rooms/{copy}").json()["moves"] == ["1a1", "1b1"]


def test_a_name_stays_text_on_every_page(client, server, connect, ada):
    evil = ApiUser(client, '<b x="y">&\'{{7*7}}', bot=True)
    room = evil.beats(ada)
    evil.post("rooms", opponent=ada.id).raise_for_status()
    browser = sign_in_with_cookie(connect(server), ada)
    for path in ("/", "/me", f"/p/{evil.id}", f"/r/{room.id}", evil.link()["url"]):
        html = browser.get(path).text
        assert ("&lt;b x=" in html, "<b x=" in html, "BOT" in html) == (True, False, True), path


def test_a_visit_makes_no_person_and_a_first_act_does(server, connect):
    browser = connect(server)
    browser.get("/")
    assert "no sign-up" in browser.get("/me").text
    room = browser.post("/rooms", data={"name": "Di"}).headers["location"]
    assert game_ids_in(browser.get("/me").text) == [room[3:]]
    person = browser.get(f"/api/rooms/{room[3:]}").json()["players"]
    assert browser.get(f"/api/people/{next(filter(None, person))['id']}").json()["name"] == "Di"
