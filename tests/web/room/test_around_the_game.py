"""Seats, names and other pages, where a game meets the people around it."""

import re

import httpx
import pytest
from playwright.sync_api import expect

from tests.api import ApiRoom, bearer, eventually, problem
from tests.browser.actions import (
    choose_language,
    click_move,
    expect_ply,
    expect_status,
    open_all_options,
    press,
    room_id,
    send_phrase,
    sit_down,
    wait_for_socket,
)
from tests.rules.reference import GAMES
from tests.server import Server


def rematch(room):
    room.post(0, "resign")
    room.post(0, "offers/rematch")
    return room.post(1, "offers/rematch/accept").json()["rematch"]


def test_a_seat_link_made_before_a_rematch_gives_the_seat_in_it(client, connect, server):
    room = ApiRoom(client)
    by_page, by_json = (room.post(seat, "passes").json() for seat in (1, 0))
    rematch_id, other = rematch(room), connect(server, follow_redirects=True)
    assert 'data-action="redeem"' in other.get(by_page["url"]).text
    seated = other.post(by_page["url"])
    assert (seated.url.path, "data-target" in seated.text) == (f"/r/{rematch_id}", True)
    assert other.get(by_page["url"]).url.path == f"/r/{rematch_id}"
    used = connect(server).get(by_page["url"])
    assert (used.status_code, f'href="/r/{rematch_id}"' in used.text) == (404, True)
    carried = client.post(f"{room.path}/passes/redeem", json={"code": by_json["code"]}).json()
    assert carried["seats"] == [1]
    assert client.post(f"/api/rooms/{rematch_id}/resign", headers=bearer(carried["token"])).is_success


def test_a_player_on_the_page_for_another_device_has_not_gone(visit, tmp_path, connect):
    with Server(tmp_path, claim_after_seconds=5) as server:
        client = connect(server)
        page, opponent = sit_down(visit, client, clock={"initial": 600})
        room = f"/api/rooms/{room_id(page)}"
        click_move(page, "1a1", 0)
        opponent("moves", move="1b1", ply=1)
        page.click("#more summary")
        press(page, "carry")
        expect(page.locator("[data-action=back]")).to_contain_text("Your move")
        eventually(lambda: client.get(room).json()["clock"]["left"][0] < 592)
        with pytest.raises(httpx.HTTPStatusError, match="409"):
            opponent("claim")


def test_a_guest_can_leave_but_not_close_the_hosts_room(visit, client, server):
    host = visit(server.url)
    open_all_options(host)
    host.check("[name=host]")
    press(host, "create")
    wait_for_socket(host)
    guest = visit(host.url)
    guest.fill("[name=name]", "Gus")
    press(guest, "sit")
    expect_status(host, "A seat is free")
    assert "invites" not in host.inner_text("#status")
    expect(guest.locator("[data-action=leave]")).to_be_visible()
    assert guest.locator("[data-action=close]").count() == 0
    assert "Only its maker" in guest.request.post(f"{guest.url}/command", form={"command": "abort"}).text()
    press(guest, "carry-now")
    expect(guest.locator("#link")).to_have_value(re.compile("private-seat"))
    press(guest, "back")
    press(guest, "leave")
    expect_status(host, "2 seats are free")
    assert room_id(host) not in guest.request.get(server.url).text()
    press(guest, "sit")
    press(host, "ask-close")
    press(host, "close")
    expect_status(guest, "Aborted")


def test_a_seat_is_left_only_before_the_start(client):
    made = client.post("/api/rooms").json()
    left = client.post(f"/api/rooms/{made['id']}/leave", headers=bearer(made["token"]))
    assert left.json()["players"] == [None, None]
    assert problem(ApiRoom(client).post(0, "leave")) == (409, "too_late_to_leave")


def test_somebody_in_the_review_hears_that_their_rematch_has_begun(visit, client):
    page, opponent = sit_down(visit, client)
    click_move(page, "1a1", 0)
    opponent("resign")
    press(page, "rematch")
    press(page, "review")
    page.locator(".graph").wait_for(timeout=90_000)
    rematch_id = opponent("offers/rematch/accept").json()["rematch"]
    expect(page.locator("[data-action=back] mark")).to_have_text("Rematch")
    expect(page).to_have_title("● Rematch · Pylos")
    press(page, "back")
    expect(page).to_have_url(re.compile(rematch_id))


def test_a_half_typed_line_outlasts_a_rematch_and_a_ply_the_language_switch(visit, client):
    page, opponent = sit_down(visit, client, moves=["1a1", "1b1"])
    opponent("resign")
    press(page, "rematch")
    expect(page.locator("[data-action=withdraw]")).to_be_visible()
    page.fill("#say [name=text]", "one more th")
    rematch_id = opponent("offers/rematch/accept").json()["rematch"]
    expect(page).to_have_url(re.compile(rematch_id))
    expect(page.locator("#say [name=text]")).to_have_value("one more th")
    page.keyboard.type("ing")
    expect(page.locator("#say [name=text]")).to_have_value("one more thing")
    page.click("#previous")
    expect(page).to_have_url(re.compile("ply=1"))
    choose_language(page, "it")
    expect_status(page, "Stai rivedendo")
    expect_ply(page, 1)


def test_an_undo_brings_back_somebody_who_is_looking_at_an_undone_move(visit, client, server):
    room = ApiRoom(client)
    room.play_all("1a1 1b1 1c1 1d1")
    page = visit(f"{server.url}/r/{room.id}?ply=3")
    wait_for_socket(page)
    room.post(0, "offers/undo")
    room.post(1, "offers/undo/accept")
    expect_ply(page, 2)
    room.play_all("1d4")
    expect(page.locator("[data-cell='1d4']")).to_be_visible()


def test_a_spectator_is_told_the_truth_and_keeps_their_name(visit, client, server):
    page = visit(f"{server.url}/r/{ApiRoom(client).id}")
    expect(page.locator(".chat h2")).to_have_text("Spectators' chat")
    page.fill(".speaker", "Eve")
    send_phrase(page, "Hello")
    expect(page.locator("#lines")).to_contain_text("Eve (watching) Hello")
    page.reload()
    send_phrase(page, "Thanks")
    expect(page.locator("#lines")).to_contain_text("Eve (watching) Thanks")


def test_the_view_buttons_work_in_a_finished_game(visit, client):
    page = visit(client.post("/api/rooms", json={"moves": GAMES[0]["moves"].split()}).json()["url"])
    for action, slab in (("untilt", "above-0"), ("turn", "above-1"), ("tilt", "low-1")):
        page.click("#view summary")
        press(page, action)
        expect(page.locator("#board > use")).to_have_attribute("href", f"#slab-4-{slab}")


def test_only_the_expert_rules_speak_of_lines(client):
    for rules, speaks in (("official", False), ("expert", True)):
        assert ("or a line earns" in client.get(f"/r/{ApiRoom(client, rules=rules).id}").text) == speaks


def test_two_anns_are_told_apart_and_a_right_to_left_name_reorders_nothing(client):
    made = client.post("/api/rooms", json={"name": "Ann", "seat": 0, "visibility": "listed"}).json()
    path = f"/api/rooms/{made['id']}"
    token = client.post(f"{path}/seats", json={"name": "ann"}).json()["token"]
    client.post(f"{path}/chat", json={"text": "hi"}, headers=bearer(token))
    assert "<bdi>Ann (Light)</bdi> – <bdi>ann (Dark)</bdi>" in client.get("/").text
    client.post(client.post(f"{path}/passes", headers=bearer(made["token"])).json()["url"])
    assert "<bdi>ann (Dark)</bdi></a></b> <bdi>hi" in client.get(made["url"]).text
    invited = client.get(client.post("/api/rooms", json={"name": "שרה 2"}).json()["url"]).text
    assert "\u2068שרה 2\u2069 invites you" in invited


def test_the_widest_name_widens_no_page(visit, client, server):
    game = ApiRoom(client, name="W" * 40)
    game.post(0, "chat", text="W" * 140)
    waiting = client.post("/api/rooms", json={"name": "W" * 40, "visibility": "open"}).json()["id"]
    over = ApiRoom(client, name="W" * 40)
    over.post(0, "resign")
    page = visit(server.url, viewport={"width": 320, "height": 568})
    for path in ("/", *(f"/r/{room}" for room in (game.id, waiting, over.id))):
        page.goto(server.url + path)
        assert page.evaluate("document.documentElement.scrollWidth") == 320, path
