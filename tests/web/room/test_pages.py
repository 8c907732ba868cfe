import re

import pytest

from tests.api import ApiRoom

HTMX = {"hx-request": "true"}


def test_opening_the_link_takes_no_seat_and_has_a_preview(client, server):
    room = client.post("/api/rooms", json={"name": "Ada"}).json()
    page = client.get(room["url"]).text
    assert client.get(f"/api/rooms/{room['id']}").json()["status"] == "waiting"
    assert 'property="og:title" content="Ada invites you to a game' in page
    image = re.search(r'property="og:image" content="([^"]+)"', page)[1]
    assert image.startswith(server.url)
    assert client.get(image).content.startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("host", "warned"), [("localhost:8000", True), ("[::1]", True), ("pylos.test", False)]
)
def test_a_link_that_only_works_here_says_so(client, host, warned):
    path = client.post("/rooms").headers["location"]
    page = client.get(path, headers={"host": host}).text
    assert f'value="http://{host}{path}"' in page
    assert ("--host 0.0.0.0" in page) == warned


def test_an_unknown_room_gets_a_helpful_page(client):
    reply = client.get("/r/AAAAAAAA")
    assert reply.status_code == 404
    assert "Check that you have the whole link" in reply.text
    assert 'data-action="create"' in reply.text


def test_a_stale_page_is_told_why_and_brought_up_to_date(client):
    path = client.post("/rooms", data={"both": "on"}).headers["location"]
    client.post(f"{path}/move", data={"move": "1a1", "ply": 0, "undos": 0})
    stale = client.post(f"{path}/move", data={"move": "1b1", "ply": 0, "undos": 0}, headers=HTMX)
    assert stale.status_code == 409
    assert 'data-ply="1"' in stale.text
    assert "That move was for another position" in stale.text
    plain = client.post(f"{path}/move", data={"move": "2b2", "ply": 1, "undos": 0}, follow_redirects=True)
    assert "2b2 needs four spheres under it" in plain.text
    assert "needs four spheres" not in client.get(path).text


def test_names_stay_text(client):
    room = ApiRoom(client, name='<b x="1">%(a)s{{7*7}}', visibility="listed")
    for path in ("/", f"/r/{room.id}"):
        page = client.get(path).text
        assert "<b x=" not in page
        assert "&lt;b x=&#34;1&#34;&gt;%(a)s{{7*7}}" in page
