"""Links that reach a friend: through a tunnel, on the network, and behind a proxy."""

import asyncio
import os
import pty
import re
import signal
import subprocess
from contextlib import suppress
from socket import create_connection

import psutil
import pytest
from websockets.sync.client import connect as open_socket

from app.addresses import network_addresses
from app.hosting import tunnel
from tests.api import ApiRoom, ApiTournament, ApiUser, eventually, sign_in_with_cookie
from tests.hosting import cloudflared
from tests.server import PYLOS, Server, environment, has_ended, pylos
from tests.slow import slow
from tests.web.safety.visitors import sign_in_as_host


def sharing(folder, plan="works", **settings):
    return Server(folder, options=["--share"], variables=cloudflared.install(folder, plan), **settings)


def announced(server, number=1):
    eventually(lambda: f"https://tunnel-{number}.test" in server.output.read_text(), 60)
    return f"https://tunnel-{number}.test"


def links_from(client):
    """Every kind of link that is handed to somebody else."""
    ada, room, event = ApiUser(client), ApiRoom(client), ApiTournament(client)
    sign_in_with_cookie(client, ada)
    waiting = client.post("/rooms", follow_redirects=True).text
    pages = [waiting, client.post("/me/recovery", follow_redirects=True).text]
    return [
        client.post("/api/rooms").json()["url"],
        ada.link()["url"],
        ada.post("tournaments", name="Club").json()["url"],
        room.post(0, "passes").json()["url"],
        "//"
        + re.search(r'class="address">[^<]*<b>([^<]+)', client.get(f"/t/{event.id}/screen").text)[1]
        + "/",
        *re.findall(r'property="og:(?:image|url)" content="([^"]+)"', waiting),
        *(re.search(r'id="link" class="link" value="([^"]+)"', page)[1] for page in pages),
    ]


def hosts_of(links):
    return {link.split("/")[2] for link in links}


def test_every_link_has_the_tunnels_address_also_for_the_host_at_localhost(tmp_path, connect):
    with sharing(tmp_path, public_url="https://unused.test", trusted_proxies="none") as server:
        address, client = announced(server), connect(server)
        assert hosts_of(links_from(client)) == {"tunnel-1.test"}
        assert "█" in server.output.read_text("utf-8")
        assert "through Cloudflare" in server.output.read_text("utf-8")
        assert "through Cloudflare" in client.get("/privacy").text
        through = {"host": "tunnel-1.test", "x-forwarded-proto": "https", "x-forwarded-host": "evil.test"}
        assert client.post("/api/rooms", headers=through).json()["url"].startswith(address)
        assert "Secure" in connect(server).get("/", headers=through).headers["set-cookie"]
        listening = [each for each in server.process.net_connections() if each.status == "LISTEN"]
        assert {each.laddr.ip for each in listening} == {"127.0.0.1"}
        told = eventually(lambda: address in (done := pylos(tmp_path, "admin")).stderr and done)
        assert told.stdout.startswith(f"{server.url}/admin/enter/")
        running = server.process.children(recursive=True)
    eventually(lambda: all(map(has_ended, running)))


def test_only_a_shared_site_speaks_of_cloudflare(client):
    assert "Cloudflare" not in client.get("/privacy").text


@pytest.mark.slow
def test_a_tunnel_that_fails_or_dies_is_started_again_and_none_outlives_a_killed_server(tmp_path, connect):
    with sharing(tmp_path, "fails works") as server:
        eventually(lambda: "no such host" in server.log.read_text())
        announced(server, 2)
        psutil.Process(cloudflared.starts(tmp_path)[-1]).kill()
        address = announced(server, 3)
        assert connect(server).post("/api/rooms").json()["url"].startswith(address)
        assert "secret" not in server.log.read_text()
        third = psutil.Process(cloudflared.starts(tmp_path)[-1])
        server.process.children()[0].kill()  # the keeper
        announced(server, 4)
        eventually(lambda: has_ended(third))
        running = server.process.children(recursive=True)
        server.stop(signal.SIGKILL)
        eventually(lambda: all(map(has_ended, running)))


@pytest.mark.slow
def test_a_tunnel_that_hangs_is_ended_and_started_again(tmp_path, monkeypatch, caplog):
    monkeypatch.setattr(tunnel, "PATIENCE", 2)
    cloudflared.install(tmp_path, "hangs works")

    async def first_address():
        found = asyncio.Queue()
        program = str(tmp_path / "bin/cloudflared")
        task = asyncio.create_task(tunnel.Tunnel(program, "http://127.0.0.1:9", found.put_nowait).keep_up())
        try:
            return await asyncio.wait_for(found.get(), 60)
        finally:
            task.cancel()

    assert asyncio.run(first_address()) != "https://tunnel-1.test"
    assert "was not connected for 2 s" in caplog.text
    for pid in cloudflared.starts(tmp_path):
        with suppress(psutil.NoSuchProcess):
            eventually(lambda pid=pid: has_ended(psutil.Process(pid)))


def test_without_cloudflared_one_line_says_how_to_get_it(tmp_path):
    done = pylos(tmp_path, "serve", "--share", "--port", "0", variables={"PATH": str(tmp_path)})
    assert (done.returncode, done.stderr.count("\n"), list(tmp_path.iterdir())) == (1, 1, [])
    assert tunnel.how_to_install() in done.stderr
    assert "needs no --host" in pylos(tmp_path, "serve", "--share", "--host", "0.0.0.0").stderr


@pytest.mark.skipif(not network_addresses(), reason="this machine is on no network")
def test_on_the_network_links_have_this_machines_address(tmp_path, connect):
    with Server(tmp_path, options=["--host", "0.0.0.0"]) as server:
        host = f"{network_addresses()[0]}:{server.port}"
        assert hosts_of(links_from(connect(server))) == {host}
        assert f"can open http://{host}\n█" in server.output.read_text("utf-8")


@pytest.mark.slow
def test_only_a_terminal_gets_the_link_to_the_hosts_page(tmp_path, server, connect):
    assert "/admin" not in server.output.read_text()
    screen, terminal = pty.openpty()
    command, shown = [PYLOS, "serve", "--port", "0"], ""
    with subprocess.Popen(command, env=environment(tmp_path), stdout=terminal, stderr=terminal) as process:
        os.close(terminal)
        try:
            while "--share" not in shown:
                shown += os.read(screen, 4096).decode()
            link = re.search(r"http://\S+/admin/enter/\S+", shown)[0]
            assert connect(server).post(link).headers["location"] == "/admin"
        finally:
            process.terminate()
            os.close(screen)


def test_the_admin_command_knows_the_servers_address(tmp_path, database_url):
    with Server(tmp_path, database_url=database_url) as server:
        done = pylos(tmp_path, "admin", database_url=database_url)
    assert done.stdout.startswith(f"{server.url}/admin/enter/")
    assert "No server" not in done.stderr


@pytest.mark.parametrize(
    "headers",
    [
        {"host": "club.test:443"},
        {"x-forwarded-host": "club.test:443"},
        {"x-forwarded-host": "club.test, inner:8080"},
        {"host": "club.test", "x-forwarded-proto": "https, https"},
        slow({"host": "club.test", "x-forwarded-proto": "HTTPS,http"}),
    ],
)
def test_a_proxy_on_this_machine_needs_no_setting(server, connect, headers):
    headers = {"origin": "https://club.test", "x-forwarded-proto": "https"} | headers
    client = connect(server, headers=headers)
    made = client.post("/api/rooms").json()
    assert made["url"] == f"https://club.test/r/{made['id']}"
    assert "Secure" in client.get("/").headers["set-cookie"]
    host = headers.pop("host", "inner:8080")
    line = create_connection(("127.0.0.1", server.port))
    with open_socket(
        f"ws://{host}/api/rooms/{made['id']}/live", sock=line, additional_headers=headers
    ) as socket:
        assert made["id"] in socket.recv(10)
    assert client.post("/api/rooms", headers={"origin": "https://other.test"}).status_code == 403


def test_forwarded_headers_change_nothing_for_the_next_visitor_and_loopback_has_no_rights(server, connect):
    client, stranger = connect(server), connect(server, headers={"x-forwarded-host": "evil.test"})
    room, event = ApiRoom(client, visibility="listed"), ApiTournament(client)
    for path in (
        "/",
        "/tv",
        f"/r/{room.id}",
        f"/r/{room.id}/embed",
        f"/t/{event.id}",
        f"/t/{event.id}/screen",
    ):
        assert stranger.get(path, follow_redirects=True).is_success
        assert "evil.test" not in client.get(path, follow_redirects=True).text
    assert stranger.get("/admin", headers={"x-forwarded-for": "127.0.0.1"}).status_code == 404


def test_only_the_sites_host_gives_somebody_their_games_back(own_server, connect):
    client = connect(own_server)
    ada, emile = ApiUser(client, "Ada"), ApiUser(client, "Émile")
    ada.beats(emile)
    sign_in_with_cookie(client, ada)
    assert client.post("/admin/people", data={"person": emile.id}).status_code == 404

    host = sign_in_as_host(own_server, connect(own_server))
    for typed in ("EMIL", f" {own_server.url}/p/{emile.id} "):
        page = host.get("/admin/people", params={"name": typed}).text
        assert re.findall(r'data-person="(\w+)"', page) == [emile.id]
    assert "data-person" not in host.get("/admin/people", params={"name": "%"}).text
    page = host.post("/admin/people", data={"person": emile.id}, follow_redirects=True).text
    link, returning = re.search(r'id="link" class="link" value="([^"]+)"', page)[1], connect(own_server)
    assert "The host of this site made this link" in returning.get(link).text
    assert returning.post(link).headers["location"] == "/me"
    assert returning.get("/me/data.json").json()["people"][0]["id"] == emile.id
    assert connect(own_server).get(link).status_code == 404
    assert f"Rescue link</b> person {emile.id}" in host.get("/admin/log").text
