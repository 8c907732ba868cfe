"""A host at localhost plays a friend who comes through a tunnel, with a real TLS proxy."""

import re

import psutil
import pytest
from playwright.sync_api import expect

from tests.api import ApiUser
from tests.browser.actions import (
    PHONE,
    click_move,
    expect_ply,
    expect_status,
    open_all_options,
    press,
    wait_for_socket,
)
from tests.chromium import launch
from tests.hosting import cloudflared
from tests.hosting.test_addresses import announced, sharing
from tests.server import admin_link, needs
from tests.web.room.test_game import SMALL_GAME


@pytest.fixture
def abroad(playwright):
    needs("caddy")
    with launch(
        playwright, options=["--host-resolver-rules=MAP *.test 127.0.0.1", "--no-proxy-server"]
    ) as browser:
        yield browser.new_context(ignore_https_errors=True, **PHONE).new_page()


def test_a_whole_game_through_a_tunnel_whose_address_changes_halfway(tmp_path, visit, abroad):
    with sharing(tmp_path, "caddy", rate_limits="on") as server:
        announced(server)
        host, friend, moves = visit(server.url), abroad, SMALL_GAME.split()
        open_all_options(host)
        host.check("[name=side][value=light]")
        host.check("[name=size][value='3']")
        press(host, "create")
        expect(host.locator("[data-reach=anywhere]")).to_be_visible()
        friend.goto(host.input_value("#link"))
        friend.fill("[name=name]", "Grace")
        press(friend, "sit")
        for ply, move in enumerate(moves[:4]):
            click_move((host, friend)[ply % 2], move, ply)
        assert {cookie["secure"] for cookie in friend.context.cookies() if cookie["httpOnly"]} == {True}

        waiting = visit(server.url)
        press(waiting, "create")
        expect(waiting.locator("#link")).to_have_value(re.compile("tunnel-1"))
        tunnel = psutil.Process(cloudflared.starts(tmp_path)[-1])
        for process in (*tunnel.children(), tunnel):
            process.kill()
        expect(waiting.locator("#link")).to_have_value(re.compile("tunnel-2"), timeout=60_000)

        admin = visit(server.url + admin_link(server))
        press(admin, "enter")
        admin.get_by_role("link", name="People").click()
        admin.locator("[data-person]", has_text="Grace").get_by_role("button").click()
        friend.goto(admin.input_value("#link"))
        press(friend, "join")
        friend.wait_for_url("https://tunnel-2.test:*/me")
        friend.goto(friend.url.removesuffix("/me") + host.url.removeprefix(server.url))
        expect_ply(friend, 4)
        for ply, move in enumerate(moves[4:], 4):
            click_move((host, friend)[ply % 2], move, ply)
        expect_status(friend, "Light wins")


def test_a_projector_and_a_hosts_tournament_follow_the_tunnel(tmp_path, visit, connect):
    with sharing(tmp_path) as server:
        announced(server)
        ada = ApiUser(connect(server))
        path = f"/t/{ada.post('tournaments', name='Club').json()['id']}"
        host, screen = visit(server.url + "/link/" + ada.link()["code"]), visit(f"{server.url}{path}/screen")
        press(host, "join")
        host.wait_for_url("**/me")
        host.goto(server.url + path)
        wait_for_socket(host)
        psutil.Process(cloudflared.starts(tmp_path)[-1]).kill()
        expect(host.locator("#link")).to_have_value(f"https://tunnel-2.test{path}")
        expect(screen.locator(".address")).to_contain_text("tunnel-2.test")
