import pytest
from playwright.sync_api import expect

from tests.api import PATIENCE, bearer
from tests.browser.actions import (
    BEFORE_A_SQUARE,
    PHONE,
    click_turn,
    expect_ply,
    expect_status,
    press,
    replied,
    spheres,
    target,
    targets,
)
from tests.server import Server

BLUNDER = "1b2 1a1 1c3 1a2 1a3 1b1 1c1 1c2 1b3 2a1 2a2 2b1 2b2 3a1"


@pytest.mark.journey
def test_one_click_to_a_game_with_a_hint_an_undo_and_a_review(visit, server):
    page = visit(server.url, **PHONE)
    expect(page.locator("[name=level] option")).to_have_count(14)
    page.click(".options > summary")
    page.check("[name=side][value=light]")
    press(page, "computer")
    click_turn(page, "1a1", 0)
    replied(page, 2)
    expect(page.locator(".chat")).to_be_hidden()
    visit(page.url)
    expect(page.locator(".chat")).to_be_visible()
    press(page, "undo")
    click_turn(page, "1b1", 0)
    replied(page, 2)
    press(page, "hint")
    expect(page.locator("#tip")).to_contain_text("the move in blue")
    hinted = page.text_content("#tip").split()[-1]
    expect(page.locator(f"[data-on='{hinted}'] [data-mark=try-here]")).to_be_attached()
    assert hinted in targets(page) - spheres(page).keys()
    click_turn(page, hinted, 2)
    replied(page, 4)
    page.click("#resigning summary")
    press(page, "resign")
    press(page, "review")
    expect(page.locator("#review")).to_contain_text("This review is exact", timeout=PATIENCE * 1000)


def test_a_hint_lasts_through_a_chat_line_a_reload_and_its_take_backs(visit, client):
    made = client.post("/api/rooms", json={"sit": False, "moves": BEFORE_A_SQUARE}).json()
    page = visit(made["url"])
    page.click("[data-action=sit][value='0']")
    client.post(f"/api/rooms/{made['id']}/computer", headers=bearer(made["token"])).raise_for_status()
    press(page, "hint")
    marks = page.locator("#advice [data-mark]")
    expect(page.locator("#tip")).to_contain_text("It makes a square, which gives spheres back. 1b2x")
    count = marks.count()
    client.post(f"/api/rooms/{made['id']}/chat", json={"text": "hm"}, headers=bearer(made["token"]))
    page.wait_for_url("**hint=1b2x**")
    page.reload()
    target(page, "1b2").click()
    expect_status(page, "A square!")
    expect(marks).to_have_count(count)
    expect(marks.first).to_be_visible()


def test_an_exact_review_and_playing_on_against_perfect(visit, tmp_path, connect):
    with Server(tmp_path) as server:
        client = connect(server)
        room = client.post("/api/records", content=f'[Size "3"] {BLUNDER}').json()["url"]
        page = visit(f"{room}/review")
        expect(page.locator("#verdict h1")).to_contain_text(
            "Here Light let the game slip", timeout=PATIENCE * 1000
        )
        expect(page.locator("#note")).to_contain_text("It turns a win into a loss.")
        expect(page.locator("#review")).to_contain_text("This review is exact.")
        expect(page.locator("[data-mark^=try]").first).to_be_attached()
        ply, position = int(page.get_attribute("#board", "data-ply")), spheres(page)
        page.keyboard.press("ArrowRight")
        expect_ply(page, ply + 1)
        page.keyboard.press("End")
        expect_ply(page, len(BLUNDER.split()))
        press(page, "turning")
        expect_ply(page, ply)
        page.select_option("[name=level]", "6")
        press(page, "play-on")
        expect_status(page, "Your move")
        expect(page.locator("#player-1")).to_contain_text("Computer (level 6)")
        assert spheres(page) == position

        page.goto(server.url)
        page.click(".options > summary")
        page.select_option("[name=level]", "6")
        press(page, "computer")
        expect(page.locator(".about h2")).to_have_text("Pylos 3×3 · Classic")


def test_the_computer_is_seated_in_a_waiting_room(visit, server):
    page = visit(server.url)
    page.click(".options > summary")
    page.check("[name=side][value=dark]")
    press(page, "create")
    expect_status(page, "Waiting")
    page.select_option("[name=level]", "3")
    press(page, "computer")
    replied(page, 1)
    expect_status(page, "Your move")
