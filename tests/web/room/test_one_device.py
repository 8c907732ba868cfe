import re

import pytest
from playwright.sync_api import expect

from tests.api import ApiUser, problem
from tests.browser.actions import (
    BEFORE_A_SQUARE,
    click_move,
    expect_ply,
    expect_status,
    phone,
    press,
    room_state,
)


def state(client, path):
    return client.get(f"/api/rooms{path[2:]}").json()


@pytest.mark.journey
def test_a_parent_and_a_child_play_across_a_tablet(visit, client, server):
    page = visit(server.url, **phone(768, 1024))
    press(page, "both")
    page.fill("[name=name_0]", "Mum")
    page.fill("[name=name_1]", "Leo")
    page.check("#facing")
    press(page, "both")
    expect_status(page, "Mum to play")
    expect(page.locator("#facing")).to_be_checked()
    board, spot = page.locator("#board").bounding_box(), page.locator("#status")
    assert spot.bounding_box()["y"] > board["y"]
    expect(spot).to_have_css("background-color", "rgb(253, 240, 207)")
    click_move(page, "1a1", 0)
    expect_status(page, "Leo to play")
    expect(spot).to_have_css("rotate", "180deg")
    assert spot.bounding_box()["y"] < board["y"]
    assert page.locator("#board").bounding_box() == board
    press(page, "undo")
    expect_ply(page, 0)
    for ply, move in enumerate([*BEFORE_A_SQUARE, "1b2x1a1x1b2"]):
        click_move(page, move, ply)
    expect(page.locator("#last-move")).to_have_text("Mum made a square and took back two.")
    assert not re.search(
        r"\byour?\b", page.inner_text(".play") + page.inner_text(".side") + page.title(), re.IGNORECASE
    )
    expect(page.locator(".chat, [data-action=draw]")).to_have_count(0)
    press(page, "hint")
    expect(page.locator("#tip")).to_contain_text("Try the move in blue.", timeout=90_000)
    page.click("#resigning summary")
    page.get_by_role("button", name="Mum resigns").click()
    expect_status(page, "Leo wins")
    press(page, "rematch")
    expect_status(page, "Leo to play")
    expect(page.locator(".bar").first).to_contain_text("Leo")
    assert room_state(client, page)["visibility"] == "unlisted"


def test_strat_o_sphere_has_undo_on_one_device(client):
    path = client.post("/rooms", data={"both": "on", "game": "stratosphere", "name_2": "Cy"}).headers[
        "location"
    ]
    for ply, tap in enumerate(["1a1", "tomb"]):
        client.post(f"{path}/move", data={"ply": ply, "undos": 0, "tap": tap})
    client.post(f"{path}/command", data={"command": "offer-undo"})
    room = state(client, path)
    assert (room["moves"], room["discard_left"]) == (["1a1"], True)
    assert [player["name"] for player in room["players"]] == ["", "", "Cy", ""]


def test_taking_the_other_seat_too_takes_the_room_off_every_list(client, connect, server):
    path = client.post("/rooms", data={"name": "Ada", "side": "dark", "open": "on"}).headers["location"]
    client.post(f"{path}/sit", data={"seat": 0})
    room, stranger = state(client, path), connect(server)
    assert [player["name"] for player in room["players"]] == ["", "Ada"]
    assert room["id"] not in stranger.get("/api/rooms?limit=100").text
    assert stranger.get(f"/api/people/{room['players'][0]['id']}/games").json()["games"] == []
    assert problem(ApiUser(stranger).post(f"rooms/{room['id']}/chat", text="Hi")) == (403, "turned_off")


def test_a_bad_name_comes_back_on_the_form_with_the_others(client):
    page = client.post("/rooms", data={"both": "on", "name_0": "Mum", "name_1": "x" * 41})
    assert page.status_code == 422
    assert "at most 40 characters" in page.text
    assert 'name="name_0" value="Mum"' in page.text
