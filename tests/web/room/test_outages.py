"""What a player did while the site could not be reached."""

import signal
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from playwright.sync_api import expect

from tests.browser.actions import expect_ply, expect_status, press, room_id, sit_down, target

CONTROLLED = "() => navigator.serviceWorker.controller"


class BadGateway(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_error(502)

    def log_message(self, *_):
        pass


def test_a_reload_in_an_outage_returns_by_itself_and_sends_the_move(visit, client, relay):
    page, _ = sit_down(visit, client, via=relay)
    page.wait_for_function(CONTROLLED)
    relay.cut()
    target(page, "1b2").click()
    page.reload()
    expect(page.locator("h1")).to_have_text("Offline")
    relay.mend()
    expect_ply(page, 1)
    assert client.get(f"/api/rooms/{room_id(page)}").json()["moves"] == ["1b2"]


def test_a_proxys_error_page_gives_way_to_the_offline_page(visit, own_server, connect):
    page, _ = sit_down(visit, connect(own_server))
    page.wait_for_function(CONTROLLED)
    own_server.stop(signal.SIGKILL)
    with ThreadingHTTPServer(("127.0.0.1", own_server.port), BadGateway) as proxy:
        Thread(target=proxy.serve_forever, args=[0.05]).start()
        try:
            page.reload()
            expect(page.locator("h1")).to_have_text("Offline")
        finally:
            proxy.shutdown()
    own_server.start()
    expect_ply(page, 0)


@pytest.mark.parametrize("reloads", [False, True])
def test_an_accept_that_was_not_delivered_is_sent_again(visit, client, relay, reloads):
    page, opponent = sit_down(visit, client, via=relay)
    page.wait_for_function(CONTROLLED)
    opponent("offers/draw")
    expect(page.locator("[data-action=accept]")).to_be_enabled()
    relay.cut()
    press(page, "accept")
    expect(page.locator("#offline")).to_be_visible()
    if reloads:
        page.reload()
    relay.mend()
    expect_status(page, "By agreement")


def test_an_accept_is_not_sent_to_another_offer(visit, client, relay):
    page, opponent = sit_down(visit, client, seat=1, via=relay)
    opponent("moves", move="1a1", ply=0)
    opponent("offers/draw")
    expect(page.locator("[data-action=accept]")).to_be_enabled()
    relay.cut()
    press(page, "accept")
    opponent("offers/draw/decline")
    opponent("offers/undo")
    relay.mend()
    expect(page.locator("#offer")).to_contain_text("asks to undo")
    page.wait_for_function("() => !Object.keys(sessionStorage).some((key) => key.startsWith('pylos-unsent'))")
    expect_ply(page, 1)
