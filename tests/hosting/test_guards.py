import asyncio
import sqlite3
from contextlib import AsyncExitStack, ExitStack, closing
from uuid import uuid4

import pytest
from websockets.asyncio.client import connect as connect_socket
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect as open_socket

from app.refusals import TooOften
from app.web.http.guards import rates
from tests.api import ApiRoom, ApiUser, bearer, eventually, problem
from tests.server import Server
from tests.slow import slow

FORWARDED = {"x-forwarded-proto": "https", "x-forwarded-host": "pylos.test", "x-forwarded-for": "203.0.113.7"}


@pytest.mark.parametrize(
    "headers",
    [
        {"origin": "https://evil.test"},
        {"origin": "null"},
        {"origin": "http://127.0.0.1:1"},
        {"sec-fetch-site": "cross-site"},
        {"sec-fetch-site": "same-site"},
    ],
)
def test_cross_site_posts_and_sockets_are_refused(client, server, headers):
    room = ApiRoom(client)
    assert problem(client.post("/api/rooms", headers=headers)) == (403, "cross_site")
    refused = client.post("/rooms", headers=headers)
    assert (refused.status_code, "set-cookie" in refused.headers) == (403, False)
    assert client.get(f"/r/{room.id}", headers=headers).status_code == 200
    for path in (f"/r/{room.id}/live", f"{room.path}/live", "/live"):
        with pytest.raises(InvalidStatus, match="403"):
            open_socket(server.socket_url + path, additional_headers=headers)


def test_every_page_has_the_strict_policy(client):
    for path in ("/", "/rules", "/learn", "/import", "/docs", "/nothing", f"/r/{ApiRoom(client).id}"):
        policy = client.get(path).headers["content-security-policy"]
        assert "default-src 'none'; script-src 'self'; style-src 'self'" in policy
        assert "unsafe" not in policy


def test_secrets_are_in_no_page_state_log_or_database(tmp_path, connect):
    with Server(tmp_path, log_level="debug", metrics="on") as server:
        client = connect(server, follow_redirects=True)
        room = ApiRoom(client)
        room.play_all("1a1")
        carried = room.post(0, "passes").json()
        seen = client.post(carried["url"]).text
        for path in ("/", room.path, f"{room.path}/record", f"{room.path}/chat", "/metrics"):
            seen += client.get(path).raise_for_status().text
        with closing(sqlite3.connect(server.database)) as database:
            seen += "".join(database.iterdump())
        seen += server.log.read_text()
        assert "POST /private-seat/{room_id}/{code} 303" in seen
        assert 'pylos_requests_total{method="POST",route="/api/rooms/{id}/moves",status="200"} 1.0' in seen
        secrets = [*room.tokens, carried["code"], client.cookies["pylos_visitor"]]
        assert [secret for secret in secrets if secret in seen] == []


def test_metrics_are_off_unless_asked_for(client):
    assert client.get("/metrics").status_code == 404


@pytest.mark.parametrize(
    ("trusted", "believed"),
    [("", True), slow("none", False), slow("192.0.2.1", False), slow("192.0.2.1, 127.0.0.0/8", True)],
)
def test_forwarded_headers_count_only_from_a_trusted_proxy(tmp_path, connect, trusted, believed):
    with Server(tmp_path, trusted_proxies=trusted, rate_limits="on") as server:
        client = connect(server, headers=FORWARDED)
        assert (
            client.post("/api/rooms")
            .json()["url"]
            .startswith("https://pylos.test/" if believed else server.url)
        )
        cookie = client.get("/").headers["set-cookie"]
        assert ("HttpOnly" in cookie, "Secure" in cookie) == (True, believed)
        eventually(lambda: any(client.post("/api/rooms").status_code == 429 for _ in range(50)))
        # The client writes the start of this header, and the proxy adds the truth at its end.
        assert (
            client.post("/api/rooms", headers={"x-forwarded-for": "192.0.2.99, 203.0.113.7"}).status_code
            == 429
        )
        assert client.post("/api/rooms", headers={"x-forwarded-for": "203.0.113.8"}).is_success == believed


@pytest.mark.slow
def test_a_class_of_30_meets_no_limit_but_a_flood_meets_each(tmp_path, connect):
    with Server(tmp_path, rate_limits="on") as server, ExitStack() as sockets:
        client = connect(server)
        for _ in range(30):
            room = ApiRoom(client)
            for _ in range(4):
                sockets.enter_context(open_socket(f"{server.socket_url}{room.path}/live", max_queue=None))
            room.play_all("1a1 1b1 1c1 1d1 1b2 1a2 1d2 1c2 1a3 1b3 1c3 1d3 1b4 1a4 1d4 1c4")
            for text in ("hello", "good luck", "oops", "thanks"):
                room.post(0, "chat", text=text).raise_for_status()
            client.post("/api/records", content="1a1").raise_for_status()

        spectator = ApiUser(client)
        floods = [
            (lambda: room.post(1, "chat", text="spam"), 20),
            (lambda: spectator.post(f"rooms/{room.id}/chat", text="spam"), 20),
            (lambda: client.post(f"{room.path}/chat", headers=bearer(uuid4().hex)), 400),
            (lambda: client.post("/api/analysis", json={"size": 5}), 100),
            (lambda: client.post("/api/rooms"), 200),
            (lambda: client.post("/api/records", content="1a1"), 200),
            (lambda: room.post(0, "moves"), 5000),
        ]
        for flood, at_most in floods:
            refused = next(reply for reply in (flood() for _ in range(at_most)) if reply.status_code == 429)
            assert (problem(refused), "retry-after" in refused.headers) == ((429, "rate_limited"), True)


@pytest.mark.slow
def test_only_a_new_search_counts_against_the_analysis_boards_limit(tmp_path, connect):
    with Server(tmp_path, rate_limits="on") as server:
        client = connect(server)

        def is_refused(query):
            assert any(client.post("/api/analysis", json={"size": 5}).status_code == 429 for _ in range(100))
            return client.get(f"/analysis?{query}").status_code == 429

        assert (is_refused("part=values&moves=1a1"), is_refused("size=7")) == (False, False)
        assert any(is_refused(f"part=values&size=7&moves=1a{row}") for row in (1, 2, 3))


def test_a_rate_refills_and_an_ipv6_customer_is_one_address():
    buckets = rates.Rates()
    for _ in range(rates.SPEAKER.at_once):
        buckets.spend(rates.SPEAKER, "ada", 100)
    with pytest.raises(TooOften):
        buckets.spend(rates.SPEAKER, "ada", 101.9)
    buckets.spend(rates.SPEAKER, "ada", 102)
    assert (
        rates.network_of("2001:db8::1")
        == rates.network_of("2001:db8::2")
        != rates.network_of("2001:db8:1::1")
    )
    assert rates.network_of("::ffff:192.0.2.1") == "192.0.2.1"


def test_bodies_are_limited_in_size_and_depth(client):
    assert problem(client.post("/api/rooms", json={"name": "x" * 70_000})) == (413, "too_large")
    assert problem(client.post("/api/rooms", content=iter([b" " * 9000] * 9))) == (413, "too_large")
    as_json = {"content-type": "application/json"}
    assert problem(client.post("/api/rooms", content="[" * 60_000, headers=as_json)) == (422, "too_deep")
    assert client.post("/api/rooms", json={"name": '\\"' + "[{" * 15}).status_code == 201


@pytest.mark.parametrize(("messages", "code"), [(["x" * 2000], "1009"), (["x"] * 61, "1008")])
def test_socket_messages_are_limited(client, server, messages, code):
    with open_socket(f"{server.socket_url}{ApiRoom(client).path}/live") as socket:
        socket.recv(10)
        for message in messages:
            socket.send(message)
        with pytest.raises(ConnectionClosed, match=code):
            socket.recv(10)


@pytest.mark.parametrize(
    ("settings", "allowed", "status"), [({"max_sockets": 3}, 3, "503"), ({"rate_limits": "on"}, 600, "429")]
)
@pytest.mark.slow
def test_sockets_are_limited(tmp_path, settings, allowed, status):
    async def fill(url):
        """These sockets answer pings, so the first stay open however long the last take."""
        async with AsyncExitStack() as sockets:
            for _ in range(allowed):
                await sockets.enter_async_context(connect_socket(url, max_queue=None))
            with pytest.raises(InvalidStatus, match=status):
                await connect_socket(url)

    with Server(tmp_path, **settings) as server:
        asyncio.run(fill(f"{server.socket_url}/live"))


def test_the_lobby_chat_and_imports_can_be_turned_off(tmp_path, connect):
    with Server(tmp_path, lobby="off", chat="off", imports="off") as server:
        client = connect(server)
        room, own = ApiRoom(client), client.post("/rooms").headers["location"]
        home = client.get("/").text
        assert (room.id in home, own in home, "/import" in home) == (False, True, False)
        assert 'id="say"' not in client.get(f"/r/{room.id}").text
        assert problem(room.post(0, "chat", text="hi")) == (403, "turned_off")
        assert problem(client.post("/api/records", content="1a1")) == (403, "turned_off")
        for path in (f"/r/{room.id}/chat", "/import"):
            assert client.post(path, data={"text": "1a1"}).status_code == 403
