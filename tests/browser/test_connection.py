import signal
from http.server import BaseHTTPRequestHandler, HTTPServer

from playwright.sync_api import expect

from tests.browser.hands import at_ply, click_move, says, sit_down, target
from tests.browser.test_game import BEFORE_A_SQUARE
from tests.players import Table
from tests.server import pylos


class Unavailable(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_error(503)

    def log_message(self, *_):
        pass


def test_a_page_outlasts_a_restart_and_a_run_of_503s(visit, own_server, connect):
    page, opponent = sit_down(visit, connect(own_server), moves=BEFORE_A_SQUARE)
    target(page, "1b2").click()
    says(page, "Take back")
    own_server.stop(signal.SIGKILL)
    expect(page.locator("#offline")).to_be_visible()
    target(page, "1a1").click()
    expect(page.locator("#notice")).to_contain_text("The server did not answer")
    with HTTPServer(("127.0.0.1", own_server.port), Unavailable) as proxy:
        for _ in range(2):
            proxy.handle_request()
    own_server.start()
    expect(page.locator("#offline")).to_be_hidden()

    says(page, "Take back up to two spheres")
    page.click("[data-action=done]")
    at_ply(page, 7)
    opponent("moves", move="1c1", ply=7)
    click_move(page, "1c2", 8)


def test_a_socket_that_dies_silently_is_replaced(visit, client, server):
    table, sockets = Table(client), []

    def first_is_mute(socket):
        if sockets:
            socket.connect_to_server()
        sockets.append(socket)

    page = visit(server.url)
    page.route_web_socket("**/live", first_is_mute)
    page.clock.install()
    page.goto(f"{server.url}/r/{table.id}")
    while not sockets:
        page.evaluate("0")
    table.play_all("1a1 1b1")
    at_ply(page, 0)
    page.clock.fast_forward(60_000)  # as a phone does when it sleeps
    at_ply(page, 2)
    expect(page.locator("#offline")).to_be_hidden()


def test_an_older_push_never_replaces_a_newer_board(visit, client):
    page, _ = sit_down(visit, client)
    old = page.evaluate("sync.outerHTML + table.outerHTML")
    click_move(page, "1a1", 0)
    push = "text => htmx.swap({text, sourceElement: socket, target: socket, swap: 'none'})"
    marked = old.replace('id="sync"', 'id="sync" hx-swap-oob="outerMorph"').replace(
        'id="table"', 'id="table" hx-swap-oob="outerMorph"'
    )
    page.evaluate(push, marked)
    at_ply(page, 1)
    page.evaluate(push, marked.replace('data-version="2"', 'data-version="9"'))
    at_ply(page, 0)


def test_ten_tabs_in_one_browser_all_work(visit, client):
    page, opponent = sit_down(visit, client)
    tabs = [page.context.new_page() for _ in range(9)]
    for tab in tabs:
        tab.goto(page.url)
    click_move(tabs[-1], "1a1", 0)
    opponent("moves", move="1b1", ply=1)
    for tab in (page, *tabs):
        at_ply(tab, 2)
    expect(page.locator("#watching")).to_have_text("0 watching")


def test_a_page_goes_live_even_if_the_socket_extension_arrives_late(visit, client, server):
    table, page, held = Table(client), visit(f"{server.url}/rules"), []
    page.route("**/hx-ws.min.js", lambda route: held.append(route))
    page.goto(f"{server.url}/r/{table.id}", wait_until="commit")
    expect(page.locator("#turn[data-htmx-powered]")).to_be_attached()
    held[0].continue_()
    table.play_all("1a1")
    at_ply(page, 1)


def test_a_page_follows_the_database_back_to_a_restored_backup(visit, own_server, connect):
    table = Table(connect(own_server))
    table.play_all("1a1")
    pylos(own_server.folder, "backup", "backup.db").check_returncode()
    table.play_all("1b1 1c1")
    page = visit(f"{own_server.url}/r/{table.id}")
    own_server.stop()
    for path in own_server.folder.glob("pylos.db*"):
        path.unlink()
    (own_server.folder / "backup.db").rename(own_server.database)
    own_server.start()
    at_ply(page, 1)
