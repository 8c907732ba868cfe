import signal
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from playwright.sync_api import expect
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect as open_socket

from tests.api import ApiRoom, ApiTournament
from tests.browser.actions import (
    BEFORE_A_SQUARE,
    click_move,
    expect_ply,
    expect_status,
    send_phrase,
    sit_down,
    target,
    wait_for_socket,
    wait_until,
)
from tests.server import pylos


class Unavailable(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_error(503)

    def log_message(self, *_):
        pass


@pytest.mark.journey
def test_a_page_outlasts_a_restart_and_a_run_of_503s(visit, own_server, connect):
    page, opponent = sit_down(visit, connect(own_server), moves=BEFORE_A_SQUARE)
    target(page, "1b2").click()
    expect_status(page, "A square!")
    own_server.stop(signal.SIGKILL)
    expect(page.locator("#offline")).to_be_visible()
    target(page, "1a1").click()
    expect_status(page, "one more")
    with HTTPServer(("127.0.0.1", own_server.port), Unavailable) as proxy:
        proxy.timeout, proxy.handle_timeout = 15, lambda: pytest.fail("The page stopped asking.")
        for _ in range(2):
            proxy.handle_request()
    own_server.start()
    expect(page.locator("#offline")).to_be_hidden()

    expect_status(page, "one more")
    page.click("[data-action=done]")
    expect_ply(page, 7)
    opponent("moves", move="1c1", ply=7)
    click_move(page, "1c2", 8)


def test_a_socket_that_dies_silently_is_replaced(visit, client, server):
    room, sockets = ApiRoom(client), []

    def first_is_mute(socket):
        if sockets:
            socket.connect_to_server()
        sockets.append(socket)

    page = visit(server.url)
    page.route_web_socket("**/live?*", first_is_mute)
    page.clock.install()
    page.goto(f"{server.url}/r/{room.id}")
    wait_until(page, lambda: sockets)
    room.play_all("1a1 1b1")
    expect_ply(page, 0)
    page.clock.fast_forward(60_000)  # as a phone does when it sleeps
    expect_ply(page, 2)
    expect(page.locator("#offline")).to_be_hidden()


def test_an_older_push_never_replaces_a_newer_board(visit, client):
    page, opponent = sit_down(visit, client)
    old, sockets = client.get(page.url, headers={"hx-request": "true"}).text, []

    def pass_through(socket):
        socket.connect_to_server()
        sockets.append(socket)

    page.route_web_socket("**/r/*/live?*", pass_through)
    page.reload()
    wait_for_socket(page)
    click_move(page, "1a1", 0)
    page.evaluate("""() => {
        window.pliesShown = [];
        const note = () => pliesShown.push(document.querySelector("svg#board").dataset.ply);
        const everything = { subtree: true, childList: true, attributes: true };
        new MutationObserver(note).observe(document.body, everything);
    }""")
    sockets[-1].send(old)
    opponent("moves", move="1b1", ply=1)
    expect_ply(page, 2)
    assert "0" not in page.evaluate("pliesShown")
    sockets[-1].send(old.replace('data-version="2"', 'data-version="9"'))
    page.wait_for_function("() => pliesShown.includes('0')")


def test_ten_tabs_in_one_browser_all_work(visit, client):
    page, opponent = sit_down(visit, client)
    tabs = [page.context.new_page() for _ in range(9)]
    for tab in tabs:
        tab.goto(page.url)
    click_move(tabs[-1], "1a1", 0)
    opponent("moves", move="1b1", ply=1)
    for tab in (page, *tabs):
        expect_ply(tab, 2)
    expect(page.locator("#watching")).to_have_text("0 watching")


def test_a_move_made_offline_is_sent_when_the_line_is_back(visit, client, relay):
    page, _ = sit_down(visit, client, via=relay)
    relay.cut()
    target(page, "1a1").click()
    expect(page.locator("#offline")).to_be_visible()
    expect_status(page, "Sending the move")
    relay.mend()
    expect_ply(page, 1)
    expect(page.locator("#offline")).to_be_hidden()


def test_no_socket_is_opened_until_a_plain_request_gets_through(visit, client, relay):
    page, opponent = sit_down(visit, client, seat=1, via=relay)
    sockets, failures = [], []
    page.on("websocket", lambda socket: sockets.append(socket))
    page.on("requestfailed", lambda request: failures.append(request))
    relay.cut()
    wait_until(page, lambda: len(failures) >= 3)
    assert sockets == []
    relay.mend()
    wait_for_socket(page)
    opponent("moves", move="1a1", ply=0)
    expect_ply(page, 1)
    assert len(sockets) == 1


def test_a_game_goes_on_where_no_socket_gets_through(visit, client):
    page, opponent = sit_down(visit, client)
    page.route_web_socket("**/live?*", lambda socket: socket.close())
    page.reload()
    click_move(page, "1a1", 0)
    opponent("moves", move="1b1", ply=1)
    click_move(page, "1c1", 2)


def test_a_lost_request_is_told_of_after_the_outage_until_one_is_answered(visit, client, relay):
    page, _ = sit_down(visit, client, via=relay)
    relay.cut()
    send_phrase(page, "Hello")
    expect(page.locator("#notice")).to_contain_text("did not answer")
    relay.mend()
    expect(page.locator("#offline")).to_be_hidden()
    wait_for_socket(page)
    expect(page.locator("#notice")).to_contain_text("did not answer", use_inner_text=True)
    with page.expect_response("**/chat"):
        send_phrase(page, "Hello")
    expect(page.locator("#notice")).to_be_empty(timeout=3000)


def test_a_page_from_another_release_reloads(visit, client):
    page, _ = sit_down(visit, client)
    page.add_init_script("""
        sessionStorage.loads = Number(sessionStorage.loads ?? 0) + 1;
        const age = (url) => (sessionStorage.loads === "1" ? url.replace("release=", "release=old") : url);
        WebSocket = class extends WebSocket { constructor(url) { super(age(url)); } };
    """)
    page.reload(wait_until="commit")
    page.wait_for_function("() => sessionStorage.loads === '2'")
    click_move(page, "1a1", 0)
    assert page.evaluate("sessionStorage.loads") == "2"


@pytest.mark.parametrize(
    "path", ["/live", "/me/live", "/r/{room}/live", "/t/{club}/live", "/t/{club}/screen/live"]
)
def test_every_page_from_another_release_is_told_to_reload(server, client, path):
    path = path.format(room=ApiRoom(client).id, club=ApiTournament(client, 0).id)
    with open_socket(f"{server.socket_url}{path}?release=old", origin=server.url) as socket:
        with pytest.raises(ConnectionClosed) as closed:
            socket.recv(15)
        assert closed.value.rcvd.code == 4404


def test_a_page_follows_the_database_back_to_a_restored_backup(visit, own_server, connect):
    room = ApiRoom(connect(own_server))
    room.play_all("1a1")
    pylos(own_server.folder, "backup", "backup.db").check_returncode()
    room.play_all("1b1 1c1")
    page = visit(f"{own_server.url}/r/{room.id}")
    own_server.stop()
    for path in own_server.folder.glob("pylos.db*"):
        path.unlink()
    (own_server.folder / "backup.db").rename(own_server.database)
    own_server.start()
    expect_ply(page, 1)
