import re
import sqlite3
from contextlib import closing

from playwright.sync_api import expect

from benchmarks.games import random_game
from tests.api import ApiRoom, ApiTournament, ApiUser, game_ids_in, sign_in_with_cookie
from tests.browser.accessibility import accessibility_problems
from tests.browser.actions import expect_ply, phone
from tests.server import Server, pylos

LISTED = {"visibility": "listed"}


def on_tv(client):
    found = re.search(r'data-room="([^"]+)"', client.get("/tv").text)
    return found and found[1]


def test_the_tv_takes_the_better_kind_of_game_and_never_an_unlisted_one(own_server, connect):
    client = connect(own_server)
    ApiRoom(client).play_all("1a1 1b1")
    ApiTournament(client, 2).start()
    assert on_tv(client) is None
    alone = client.post("/api/rooms", json={"computer": 1, "seat": 0, **LISTED}).json()["id"]
    assert on_tv(client) == alone
    ada = ApiUser(client, "Ada")
    friends = ada.sits_with(ApiUser(client), **LISTED)
    friends.play_all("1a1 1b1")
    assert on_tv(client) == friends.id
    rated = ApiUser(client).sits_with(ApiUser(client), **LISTED, rated=True)
    rated.play_all("1a1 1b1")
    later = ApiRoom(client, **LISTED)
    later.play_all("1a1 1b1 1c1")
    assert on_tv(client) == friends.id
    friends.post(0, "unlist").raise_for_status()
    assert on_tv(client) == rated.id


def test_a_game_in_which_nobody_moves_leaves_the_live_list_until_somebody_does(tmp_path, connect):
    with Server(tmp_path) as server:
        room = ApiRoom(connect(server), **LISTED)
        room.play_all("1a1")
    with closing(sqlite3.connect(server.database)) as database, database:
        database.execute("UPDATE rooms SET active_at = active_at - 200")
    with Server(tmp_path) as server:
        room.client = client = connect(server)
        assert (room.id in client.get("/").text, on_tv(client)) == (False, None)
        assert [game["id"] for game in client.get("/api/rooms").json()["games"]] == [room.id]
        room.play_all("1b1")
        assert (list(game_ids_in(client.get("/").text)), on_tv(client)) == ([room.id], room.id)


def test_a_replay_is_of_a_whole_game_and_hides_whom_the_viewer_has_blocked(own_server, connect):
    client, viewer = connect(own_server), connect(own_server)
    troll, ada = ApiUser(client, "Troll"), ApiUser(client)
    whole = troll.sits_with(ApiUser(client), **LISTED)
    whole.play_all(" ".join(random_game(5).moves))
    ApiUser(client).beats(ApiUser(client), **LISTED)
    assert on_tv(client) == whole.id
    assert all(
        "Troll" in (page := client.get(path).text) and "This is a replay" in page for path in ("/", "/tv")
    )
    ada.post(f"people/{troll.id}/block").raise_for_status()
    sign_in_with_cookie(viewer, ada)
    assert not any("Troll" in viewer.get(path).text for path in ("/", "/tv"))


def test_a_site_without_a_lobby_has_no_tv(tmp_path, connect):
    with Server(tmp_path, lobby=False) as server:
        client = connect(server)
        assert (client.get("/tv").status_code, 'href="/tv"' in client.get("/").text) == (404, False)


def test_the_tv_follows_a_game_its_rematch_the_next_game_and_then_replays(visit, own_server, connect):
    client, page, home = (
        connect(own_server),
        visit(f"{own_server.url}/tv", **phone(375, 553)),
        visit(own_server.url),
    )
    stage = page.locator("#stage")
    expect(page.locator("#on-air")).to_have_text("No public game is on just now.")
    first = ApiUser(client, "Ada").sits_with(ApiUser(client), **LISTED, clock={"initial": 300})
    expect_ply(page, 0)
    first.play_all("1a1 1b1")
    expect_ply(page, 2)
    expect(home.locator("#tv .pieces > g")).to_have_count(2)
    assert accessibility_problems(page) == []
    other = ApiRoom(client, game="stratosphere", **LISTED)
    other.play_all("1a1 1c3 1d4 1b4")
    first.post(1, "resign")
    first.post(0, "offers/rematch")
    expect(page.locator("#caption")).to_contain_text("Ada wins")
    first.id = first.post(1, "offers/rematch/accept").json()["rematch"]
    expect(stage).to_have_attribute("data-room", first.id)
    first.post(0, "abort").raise_for_status()
    expect(stage).to_have_attribute("data-room", other.id)
    expect(page.locator("#board [data-cell]")).to_have_count(4)
    other.post(0, "resign")
    expect(page.locator("#on-air")).to_contain_text("This is a replay.")
    expect(home.locator("#tv")).to_contain_text("This is a replay.")
    board = page.locator("svg#board")
    expect(board).not_to_have_attribute("data-ply", board.get_attribute("data-ply"))


def test_a_banned_persons_game_is_not_replayed(own_server, connect, tmp_path):
    client = connect(own_server)
    troll = ApiUser(client, "Troll")
    troll.beats(ApiUser(client), **LISTED)
    pylos(tmp_path, "ban", troll.id).check_returncode()
    assert on_tv(client) is None
    fair = ApiUser(client).beats(ApiUser(client), **LISTED)
    assert on_tv(client) == fair.id
