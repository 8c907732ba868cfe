import pytest
from playwright.sync_api import expect

from tests.api import ApiUser, sign_in_with_cookie
from tests.browser.accessibility import accessibility_problems
from tests.browser.actions import phone, press, room_id
from tests.server import Server

WAITING = "somebody is waiting"


def searching_meanwhile(visit, server):
    page = visit(server.url, **phone(375, 553))
    press(page, "play-now")
    page.wait_for_url(lambda url: "/play" in url or "/r/" in url)
    if "/play" in page.url:  # Somebody else is on the site.
        press(page, "computer")
    expect(page.locator("#searching")).to_be_visible()
    return page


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
    ada, bob = searching_meanwhile(visit, own_server), visit(own_server.url)
    expect(bob.locator("[data-action=play-now]")).to_contain_text(WAITING)
    computers_room = room_id(ada)
    expect(ada.locator("#headline.mine")).to_be_visible(
        timeout=90_000
    )  # The computer's move clears a notice.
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
        expect(ada.locator("#notice")).to_have_text("You declined, so the search has ended.")
        assert room_id(ada) == computers_room


def test_two_who_both_play_the_computer_stay_on_their_boards_until_both_accept(visit, own_server):
    ada, bob = (searching_meanwhile(visit, own_server) for _ in range(2))
    computers_room = room_id(ada)
    press(ada, "accept")
    expect(ada.locator("#opponent")).to_have_text("Waiting for their answer…")
    assert room_id(ada) == computers_room
    with ada.expect_navigation(), bob.expect_navigation():
        press(bob, "accept")
    assert room_id(ada) == room_id(bob) != computers_room


def test_an_offer_that_is_ignored_lapses_and_frees_the_other(visit, own_server):
    ada, bob = searching_meanwhile(visit, own_server), visit(own_server.url)
    ada.clock.install()
    press(bob, "play-now")
    expect(ada.locator("#opponent")).to_contain_text("Somebody wants to play")
    expect(bob.locator("#asked")).to_be_visible()
    ada.clock.fast_forward(31_000)
    expect(ada.locator("#searching")).to_be_hidden()
    expect(bob.locator("#asked")).to_be_hidden()
