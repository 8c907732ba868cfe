import re

from playwright.sync_api import expect

from tests.browser.hands import press
from tests.players import Table
from tests.server import Server


def test_the_lobby_updates_live(visit, tmp_path, connect):
    with Server(tmp_path) as server:
        client, lobby = connect(server), visit(server.url)
        client.post("/api/rooms", json={"name": "Listed"})
        Table(client, name="Hidden", visibility="unlisted")
        host = visit(server.url)
        host.check("[name=open]")
        host.click("summary")
        host.check("[name=host]")
        press(host, "create")
        expect(host.locator("#link")).to_be_visible()
        expect(lobby.locator("#open .card")).to_have_text(re.compile("2 seats are free"))
        table = Table(client, name="Grace")
        expect(lobby.locator("#live .card")).to_contain_text("Grace")
        table.play_all("1a1")
        expect(lobby.locator("#live .card")).to_contain_text("Dark is thinking")
        expect(lobby.locator(".card")).to_have_count(2)
        table.post(0, "resign")
        expect(lobby.locator(".card")).to_have_text([re.compile("2 seats are free")])


def test_the_lobby_lists_own_games_and_listed_live_ones(own_server, connect):
    client, stranger = connect(own_server), connect(own_server)
    own = client.post("/rooms").headers["location"]
    live, hidden = Table(client), Table(client, visibility="unlisted")
    mine, theirs = client.get("/").text, stranger.get("/").text
    assert (own in mine, live.id in mine, hidden.id in mine) == (True, True, False)
    assert (own in theirs, live.id in theirs, hidden.id in theirs) == (False, True, False)
