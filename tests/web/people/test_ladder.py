"""Climbing the computer's steps, and the next step on the home page and after a game."""

import re

import pytest
from playwright.sync_api import expect

import pylos
from tests.api import PATIENCE, ApiUser, bearer, eventually, problem, sign_in_with_cookie
from tests.browser.accessibility import accessibility_problems
from tests.browser.actions import PHONE, click_turn, press, replied, visit_as


def beat(user, client, level=1, step=1, with_a_hint=False):
    """The computer has little time, and so doesn't pause."""
    made = user.post("rooms", computer=level, computer_step=step, seat=0, clock={"initial": [600, 2]})
    room = made.json()["id"]
    if with_a_hint:
        client.post(f"/r/{room}/hint", timeout=PATIENCE)

    def my_turn_or_over():
        state = user.get(f"rooms/{room}").json()
        return state if state["result"] or state["turn"] == 0 else None

    while not (state := eventually(my_turn_or_over, PATIENCE))["result"]:
        game = pylos.read_record(" ".join(state["moves"])) if state["moves"] else pylos.new_game()
        user.post(f"rooms/{room}/moves", move=pylos.Computer(4, 2)(game), ply=state["ply"])
    assert state["result"]["winner"] == 0
    return room


def lose_the_next(user, client):
    """Presses "Play the computer", resigns after a move, and returns the opponent and one's own seat."""
    room = client.post("/rooms", data={"computer": "on"}).headers["location"].removeprefix("/r/")
    players = user.get(f"rooms/{room}").json()["players"]
    seat = int(bool(players[0]["level"]))
    state = eventually(
        lambda: (state := user.get(f"rooms/{room}").json())["turn"] == seat and state, PATIENCE
    )
    user.post(f"rooms/{room}/moves", move="1a1", ply=state["ply"]).raise_for_status()
    eventually(lambda: user.get(f"rooms/{room}").json()["ply"] >= 2, PATIENCE)
    user.post(f"rooms/{room}/resign").raise_for_status()
    return players[1 - seat]["level"], players[1 - seat]["step"], seat


def stars(client):
    return re.findall(r'data-level="([\d.]+)" data-star', client.get("/me").text)


def test_wins_move_up_two_losses_down_and_only_a_win_without_help_earns_a_star(client):
    ada = ApiUser(client, "Ada")
    sign_in_with_cookie(client, ada)
    assert "Build the pyramid" in client.get("/").text
    assert "No star" in client.get(f"/r/{beat(ada, client, with_a_hint=True)}").text
    assert stars(client) == []
    home = client.get("/").text
    assert ("Play Beginner 1.2 as Dark" in home, "Build the pyramid" in home, 'id="name"' in home) == (
        True,
        False,
        False,
    )
    assert ['data-action="keep"' in each for each in (home, client.get("/").text)] == [True, False]
    assert "earn its star" in client.get(f"/r/{beat(ada, client, 1, 2)}").text
    assert stars(client) == ["1.2"]
    assert [lose_the_next(ada, client) for _ in range(2)] == [(1, 3, 1), (1, 3, 0)]
    assert "your step is now Beginner 1.2" in client.get("/").text
    assert lose_the_next(ada, client) == (1, 2, 1)
    assert "your step is now" not in client.get("/").text
    room = client.post("/rooms", data={"computer": "on"}).headers["location"]
    assert f'href="{room}" data-action="next-step"' in client.get("/").text
    progress = client.get("/me/data.json").json()["people"][0]["progress"]
    assert (progress["trail"], progress["stars"]) == (["1", "1.2", "1.3", "1.3", "1.2", "1.2"], ["1.2"])


def test_a_step_through_the_json(client):
    made = client.post("/api/rooms", json={"seat": 0}).json()
    seated = client.post(
        f"/api/rooms/{made['id']}/computer", json={"level": 3, "step": 2}, headers=bearer(made["token"])
    )
    assert [(each["level"], each["step"]) for each in seated.json()["players"]] == [(None, None), (3, 2)]
    for level, step in ((3, 4), (5, 2), (2, 0)):
        refused = client.post("/api/rooms", json={"computer": level, "computer_step": step})
        assert problem(refused) == (422, "unknown_step")


@pytest.mark.journey
def test_the_stakes_are_told_before_a_game_and_its_end_has_one_main_button(visit, server):
    page = visit(server.url, **PHONE)
    press(page, "computer")
    expect(page.locator("#remark")).to_contain_text("earns a star")
    click_turn(page, "1a1", 0)
    replied(page, 2)
    page.click("#resigning summary")
    press(page, "resign")
    expect(page.locator(".primary:visible")).to_have_text(["Play Beginner 1 as Dark"])
    page.goto(server.url)
    expect(page.locator("[data-step]")).to_have_text("Play Beginner 1 as Dark")
    assert accessibility_problems(page) == []
    press(page, "next-step")
    expect(page.locator("#player-0")).to_contain_text("Computer (level 1)")


def test_any_step_can_be_chosen_on_my_page(visit, client):
    page = visit_as(visit, ApiUser(client, "Ada"), "/me")
    page.press("[data-level='3.2']", "Enter")
    expect(page.locator("#player-1")).to_contain_text("level 3.2")
