import re
from contextlib import ExitStack
from functools import partial
from itertools import islice

import pytest
from playwright.sync_api import expect
from websockets.sync.client import connect as open_socket

from tests.api import ApiRoom
from tests.browser.actions import open_all_options, press
from tests.server import Server


@pytest.mark.journey
def test_the_lobby_updates_live(visit, tmp_path, connect):
    with Server(tmp_path) as server:
        client, lobby = connect(server), visit(server.url)
        client.post("/api/rooms", json={"name": "Listed", "visibility": "listed"})
        ApiRoom(client, name="Hidden")
        host = visit(server.url)
        open_all_options(host)
        host.check("[name=open]")
        host.check("[name=host]")
        press(host, "create")
        expect(host.locator(".invitation")).to_be_visible()
        expect(lobby.locator("#open .card")).to_have_text(re.compile("2 seats are free"))
        room = ApiRoom(client, name="Grace", visibility="listed")
        expect(lobby.locator("#live .card")).to_contain_text("Grace")
        room.play_all("1a1")
        expect(lobby.locator("#live .card")).to_contain_text("Dark is thinking")
        expect(lobby.locator(".cards .card")).to_have_count(2)
        room.post(0, "resign")
        expect(lobby.locator(".cards .card")).to_have_text([re.compile("2 seats are free")])


def test_the_lobby_lists_own_games_and_listed_live_ones(own_server, connect):
    client, stranger = connect(own_server), connect(own_server)
    own = client.post("/rooms").headers["location"]
    live, hidden = ApiRoom(client, visibility="listed"), ApiRoom(client)
    mine, theirs = client.get("/").text, stranger.get("/").text
    assert (own in mine, live.id in mine, hidden.id in mine) == (True, True, False)
    assert (own in theirs, live.id in theirs, hidden.id in theirs) == (False, True, False)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"clock": "custom", "minutes": "0"}, "above zero"),
        ({"computer": "on", "level": "6", "sideways": "on"}, "Perfect needs"),
    ],
)
def test_a_refused_form_comes_back_as_it_was_filled_in(client, fields, cause):
    reply = client.post("/rooms", data={"name": "Ada", "size": "3", "side": "dark", "listed": "on", **fields})
    assert (reply.status_code, cause in reply.text) == (422, True)
    for kept in (
        'name="name" value="Ada"',
        'value="3" checked',
        'value="dark" checked',
        'name="listed" checked',
    ):
        assert kept in reply.text


def test_every_home_page_of_a_crowd_hears_and_is_sent_only_the_list_that_changed(own_server, connect):
    client = connect(own_server)
    ApiRoom(client, name="Playing", visibility="listed")
    with ExitStack() as stack:
        pages = [stack.enter_context(open_socket(f"{own_server.socket_url}/live")) for _ in range(25)]
        assert all("Playing" in page.recv(10) for page in pages)
        client.post("/api/rooms", json={"visibility": "open", "name": "Newcomer"})
        for page in pages:
            # Heartbeats are JSON, and come every five seconds.
            push = next(text for text in islice(iter(partial(page.recv, 15), None), 5) if text[0] != "{")
            assert ("Newcomer" in push, 'id="live-games"' in push) == (True, False)
