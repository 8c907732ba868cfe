import pytest
from playwright.sync_api import expect

from tests.api import ApiUser, sign_in_with_cookie
from tests.browser.accessibility import accessibility_problems
from tests.browser.actions import phone, press, room_id
from tests.server import Server

WAITING = "somebody is waiting"


def test_whoever_plays_the_computer_meanwhile_is_announced_and_asked_but_never_paired(
    tmp_path, database_url, connect
):
    with Server(tmp_path, database_url=database_url) as server:
        client, page, other_page, blocker = (connect(server) for _ in range(4))
        ada, bob, eve = (ApiUser(client) for _ in range(3))
        eve.post(f"people/{ada.id}/block").raise_for_status()
        sign_in_with_cookie(page, ada)
        sign_in_with_cookie(blocker, eve)
        assert WAITING not in other_page.get("/").text
        page.post("/play")
        room = page.post("/play/stop", data={"computer": "on"}).headers["location"]
        assert [WAITING in each.get("/").text for each in (other_page, page, blocker)] == [True, False, False]
        assert 'id="searching"' in page.get(room).text
        assert page.post("/play/ask").json() == {"looking": True, "room": None, "company": False}
        assert bob.post("pairing").json() == {"room": None}
        assert page.post("/play/ask").json() == {"looking": True, "room": None, "company": True}
        paired = page.post("/play").headers["location"]
        assert paired == f"/r/{bob.post('pairing').json()['room']}"
        assert (WAITING in other_page.get("/").text, 'id="searching"' in page.get(room).text) == (
            False,
            False,
        )


@pytest.mark.parametrize("answer", ["accept", "stop"])
def test_an_opponent_who_turns_up_is_offered_in_the_computers_game(visit, own_server, answer):
    ada, bob = visit(own_server.url, **phone(375, 553)), visit(own_server.url)
    with ada.expect_response("**/play/ask*"):
        press(ada, "play-now")
    expect(bob.locator("[data-action=play-now]")).to_contain_text(WAITING)
    ada.evaluate("document.getElementById('meanwhile').classList.add('offered')")
    press(ada, "computer")
    expect(ada.locator("#searching")).to_be_visible()
    computers_room = room_id(ada)
    press(bob, "play-now")
    expect(bob.locator("#asked")).to_be_visible()
    expect(ada.locator("#opponent")).to_be_in_viewport()
    assert "Somebody wants to play" in ada.title()
    assert accessibility_problems(ada) == []
    ada.click(f"#opponent [data-action={answer}]")
    if answer == "accept":
        bob.wait_for_url("**/r/*")
        ada.wait_for_url(bob.url)
    else:
        expect(bob.locator("#asked")).to_be_hidden()
        expect(ada.locator("#searching")).to_be_hidden()
        assert room_id(ada) == computers_room
