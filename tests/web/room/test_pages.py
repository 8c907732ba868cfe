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
    ("host", "reach"),
    [
        ("localhost:8000", "here"),
        ("[::1]", "here"),
        ("0.0.0.0:8000", "here"),
        ("192.168.1.5:8000", "network"),
        ("100.64.0.9", "network"),
        ("adas-laptop.local:8000", "network"),
        ("raspberrypi", "network"),
        ("pylos.test", "anywhere"),
    ],
)
def test_a_waiting_room_says_who_can_open_its_link_and_offers_no_dead_one(client, host, reach):
    path = client.post("/rooms").headers["location"]
    page = client.get(path, headers={"host": host}).text
    assert f'data-reach="{reach}"' in page
    assert (f'value="http://{host}{path}"' in page) == ('class="qr"' in page) == (reach != "here")
    assert ("--host 0.0.0.0" in page and "--share" in page) == (reach == "here")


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
