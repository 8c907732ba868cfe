import re
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect
from websockets.sync.client import connect as open_socket

from tests.api import ApiRoom, ApiUser, sign_in_with_cookie
from tests.browser.accessibility import accessibility_problems
from tests.browser.actions import expect_ply, wait_for_socket


@pytest.fixture
def blog(tmp_path):
    """Serves a page of another origin, with the HTML that it is given."""
    with ThreadingHTTPServer(
        ("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)
    ) as other:
        threading.Thread(target=other.serve_forever).start()

        def post(html):
            (tmp_path / "index.html").write_text(html)
            return f"http://127.0.0.1:{other.server_port}/"

        yield post
        other.shutdown()


def test_only_the_embed_may_be_framed_and_it_knows_nobody(client, connect, server):
    ada = ApiUser(client, "Ada")
    room, browser = ada.sits_with(ApiUser(client)), connect(server)
    sign_in_with_cookie(browser, ada)
    for path in ("/", "/tv", f"/r/{room.id}", f"/r/{room.id}/review", f"/r/{room.id}/embed/x"):
        assert "frame-ancestors 'none'" in browser.get(path).headers["content-security-policy"], path
    for path in (f"/r/{room.id}/embed", f"/r/{room.id}/embed?theme=pink", "/r/00000000/embed"):
        reply = browser.get(path)
        assert "frame-ancestors" not in reply.headers["content-security-policy"]
        assert "set-cookie" not in reply.headers
        assert not any(
            part in reply.text for part in ("<form", "<button", "data-target", "yours", "masthead")
        )
    cookie = {"cookie": f"pylos_visitor={browser.cookies['pylos_visitor']}"}
    with open_socket(f"{server.socket_url}/r/{room.id}/embed/live", additional_headers=cookie) as socket:
        update = socket.recv(10)
    assert ("Ada" in update, "badge" in update, "data-target" in update) == (True, False, False)


@pytest.mark.journey
def test_another_site_shows_the_game_live_then_its_replay_and_then_the_rematch(visit, server, client, blog):
    room = ApiRoom(client, name="Ada", clock={"initial": 300, "increment": 0})
    page = visit(
        blog(f'<iframe src="{server.url}/r/{room.id}/embed?theme=transparent" width=400 height=560></iframe>')
    )
    frame = page.frames[1]
    wait_for_socket(frame)
    room.play_all("1a1 1b1")
    expect_ply(frame, 2)
    expect(frame.locator("#board [data-cell]")).to_have_count(2)
    expect(frame.locator("#clock-0")).to_have_text(re.compile(r"^4:\d\d$"))
    expect(frame.locator("#previous")).to_be_hidden()
    assert frame.evaluate("getComputedStyle(document.body).backgroundColor") == "rgba(0, 0, 0, 0)"
    room.post(1, "resign")
    expect(frame.locator("#caption")).to_contain_text("Ada wins")
    frame.click("#previous")
    expect_ply(frame, 1)
    frame.click("#last")
    expect_ply(frame, 2)
    frame.wait_for_url("**theme=transparent")
    room.post(0, "offers/rematch")
    rematch = room.post(1, "offers/rematch/accept").json()["rematch"]
    expect(frame.locator("#stage")).to_have_attribute("data-room", rematch)
    assert page.context.cookies() == []


@pytest.mark.parametrize(
    ("theme", "device", "colour"),
    [("light", "dark", "rgb(236, 226, 208)"), ("dark", "light", "rgb(18, 26, 23)")],
)
@pytest.mark.parametrize("size", [(400, 560), (300, 300), (640, 300), (300, 150), (200, 200)])
def test_a_replay_fits_its_frame_in_the_theme_that_was_asked_for(
    visit, server, client, theme, device, colour, size
):
    room = ApiRoom(client, name="Ada")
    room.play_all("1a1 1b1")
    viewport = dict(zip(("width", "height"), size, strict=True))
    page = visit(
        f"{server.url}/r/{room.id}/embed?ply=1&theme={theme}&lang=it", color_scheme=device, viewport=viewport
    )
    expect(page.locator("body")).to_have_css("background-color", colour)
    page.click("#next")
    expect_ply(page, 2)
    expect(page.locator("#caption")).to_contain_text("Tocca a Ada")
    for part in ("#board", "#player-0", "#player-1", "#next"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    assert page.locator("#board").bounding_box()["height"] > 90
    assert accessibility_problems(page) == []
