"""What is refused before there is a request, and how the server listens and stops."""

import io
import json
import os
import select
import signal
import socket
import time
import zipfile
from contextlib import ExitStack

import httpx
import psutil
import pytest

from app.hosting.serve import _listen, allow_many_sockets
from app.web.http.guards.connections import CONNECTIONS_PER_ADDRESS, MAX_HEAD
from tests.api import ApiRoom, ApiUser, eventually, sign_in_with_cookie
from tests.rules.reference import GAMES
from tests.server import Server, pylos


def connected(server, source="127.0.0.1"):
    return socket.create_connection(("127.0.0.1", server.port), 60, (source, 0))


def answer(line):
    head, _, body = line.recv(65536).partition(b"\r\n\r\n")
    return int(head[9:12]), json.loads(body)["code"]


@pytest.mark.parametrize(
    "request_bytes",
    [
        b"GET /healthz HTTP/1.1\r\nX: " + b"a" * MAX_HEAD + b"\r\n\r\n",
        b"GET /healthz HTTP/1.1\r\nX: " + b"a" * MAX_HEAD,
        b"GET /healthz HTTP/1.1\r\n" + b"X: a\r\n" * 6000,
        b"GET /" + b"a" * MAX_HEAD,
        b"POST /api/rooms HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n0\r\nX: " + b"a" * MAX_HEAD,
    ],
    ids=["whole", "endless", "many", "address", "trailer"],
)
def test_headers_have_a_limit(server, request_bytes):
    with connected(server) as line:
        line.sendall(request_bytes)
        assert answer(line) == (431, "headers_too_large")


@pytest.mark.parametrize("connection", ["Upgrade, HTTP2-Settings", "Upgrade, close"])
@pytest.mark.parametrize("is_chunked", [False, True])
def test_a_request_that_offers_http_2_keeps_its_body(client, connection, is_chunked):
    headers = {"upgrade": "h2c", "connection": connection, "content-type": "application/json"}
    for _ in range(2):
        body = b'{"size":3,"visibility":"unlisted"}'
        made = client.post(
            "/api/rooms", content=iter([body[:9], body[9:]]) if is_chunked else body, headers=headers
        )
        room = client.get(f"/api/rooms/{made.json()['id']}", headers=headers).json()
        assert (room["size"], room["visibility"]) == (3, "unlisted")


def test_requests_that_offer_http_2_can_arrive_in_one_piece(server):
    head = b"POST /api/rooms HTTP/1.1\r\nConnection: Upgrade\r\nUpgrade: h2c\r\n"
    head += b"Content-Type: application/json\r\n"
    received = b""
    with connected(server) as line:
        line.sendall(b"".join(head + b'Content-Length: 10\r\n\r\n{"size":%d}' % size for size in (3, 5)))
        while b"HTTP/1.1 422" not in received:
            received += (more := line.recv(65536))
            assert more
    assert received.startswith(b"HTTP/1.1 201")


def test_a_cancelled_download_is_not_an_error(own_server, connect):
    client = connect(own_server)
    ada, bob = ApiUser(client), ApiUser(client)
    for _ in range(45):
        ada.sits_with(bob, moves=GAMES[0]["moves"].split()[:-1]).post(0, "resign")
    sign_in_with_cookie(client, ada)
    for _ in range(10):
        with client.stream("GET", "/me/games.zip") as download:
            assert download.status_code == 200
    assert len(zipfile.ZipFile(io.BytesIO(client.get("/me/games.zip").content)).namelist()) == 45


def test_the_limit_is_for_each_request_and_not_for_its_body(client):
    for _ in range(3):
        assert client.post(
            "/api/records", content="1a1".ljust(200_000), headers={"x": "a" * 30_000}
        ).is_success


@pytest.mark.slow
def test_a_request_that_trickles_in_is_cut_off_while_an_idle_connection_is_kept(server):
    with connected(server) as idle, connected(server) as slow:
        idle.sendall(b"HEAD /healthz HTTP/1.1\r\n\r\n")
        assert idle.recv(1000).startswith(b"HTTP/1.1 200")
        slow.sendall(b"GET /healthz HTTP/1.1\r\nX: ")
        deadline = time.monotonic() + 60
        while not select.select([slow], [], [], 0.7)[0]:
            assert time.monotonic() < deadline, "the request was never cut off"
            slow.sendall(b"a")
        assert answer(slow) == (408, "too_slow")
        idle.sendall(b"HEAD /healthz HTTP/1.1\r\n\r\n")
        assert idle.recv(1000).startswith(b"HTTP/1.1 200")


@pytest.mark.slow
@pytest.mark.parametrize(("proxy", "is_limited"), [("192.0.2.1", True), ("", False)])
def test_one_address_cannot_take_every_connection_but_a_proxy_can(tmp_path, proxy, is_limited):
    allow_many_sockets()
    with Server(tmp_path, rate_limits="on", trusted_proxies=proxy) as server, ExitStack() as lines:
        for _ in range(CONNECTIONS_PER_ADDRESS):
            lines.enter_context(connected(server))
        with connected(server) as one_more:
            if is_limited:
                assert one_more.recv(1) == b""
            else:
                one_more.sendall(b"HEAD /healthz HTTP/1.1\r\n\r\n")
                assert one_more.recv(1000).startswith(b"HTTP/1.1 200")
        lines.close()
        eventually(lambda: len(psutil.Process(server.process.pid).net_connections()) < 10)
        assert httpx.get(f"{server.url}/healthz").is_success


def test_every_get_answers_head_too(client):
    room = ApiRoom(client)
    for path in ("/", "/rules", "/learn", "/import", "/docs", "/healthz", room.path, f"/r/{room.id}"):
        reply = client.head(path)
        assert (reply.status_code, reply.content) == (200, b""), path


def test_replies_are_not_held_back_for_more_to_send():
    with (
        _listen("127.0.0.1", 0) as listener,
        socket.create_connection(listener.getsockname()),
        listener.accept()[0] as accepted,
    ):
        assert accepted.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)


@pytest.mark.skipif(not socket.has_dualstack_ipv6(), reason="this machine has no IPv6")
def test_every_address_means_ipv4_too():
    with (
        _listen("::", 0) as listener,
        socket.create_connection(("127.0.0.1", listener.getsockname()[1])),
        listener.accept()[0] as accepted,
    ):
        assert accepted.getpeername()[0] == "::ffff:127.0.0.1"


@pytest.mark.parametrize("encoding", ["SQL_ASCII", "LATIN1"])
@pytest.mark.slow
def test_a_database_that_is_not_utf_8_is_named(tmp_path, postgres, encoding):
    with postgres.connect(autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {encoding} ENCODING '{encoding}' TEMPLATE template0")
    url = f"postgresql://pylos@127.0.0.1:{postgres.port}/{encoding.lower()}"
    done = pylos(tmp_path, "serve", "--port", "0", database_url=url)
    assert (done.returncode, f"encoding is {encoding}" in done.stderr, "Traceback" in done.stderr) == (
        1,
        True,
        False,
    )


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM])
@pytest.mark.slow
def test_the_server_stops_while_its_database_is_frozen(tmp_path, postgres, connect, how):
    url = postgres.new_database()
    with Server(tmp_path, database_url=url) as server, postgres.connect(autocommit=True) as connection:
        client = connect(server)
        room = ApiRoom(client)
        ours = "SELECT pid FROM pg_stat_activity WHERE datname = %s AND backend_type = 'client backend'"
        backends = [pid for (pid,) in connection.execute(ours, [url.rpartition("/")[2]])]
        try:
            for pid in backends:
                os.kill(pid, signal.SIGSTOP)
            with pytest.raises(httpx.ReadTimeout):
                client.get(room.path, timeout=0.5)
            server.process.send_signal(how)
            server.process.wait(5)
        finally:
            for pid in backends:
                os.kill(pid, signal.SIGCONT)
        server.log.write_text("")  # a request was cut off
