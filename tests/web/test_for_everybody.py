from collections import Counter

import pytest
from playwright.sync_api import expect

from tests.api import ApiRoom
from tests.browser.accessibility import accessibility_problems, tab_to
from tests.browser.actions import (
    BEFORE_A_SQUARE,
    PHONE,
    click_move,
    expect_ply,
    expect_status,
    open_all_options,
    press,
    sit_down,
    target,
)
from tests.rules.reference import GAMES, options


def arrow_to(page, cell):
    """Steers as a player would, by where the focus ring is."""
    tried = Counter()
    for _ in range(30):
        if page.locator(f'[data-target="{cell}"]:focus-visible').count():
            return
        here, there = page.locator(":focus").bounding_box(), target(page, cell).bounding_box()
        across = there["x"] + there["width"] / 2 - here["x"] - here["width"] / 2
        down = there["y"] + there["height"] / 2 - here["y"] - here["height"] / 2
        keys = ("Left", "Right")[across > 0], ("Up", "Down")[down > 0]
        spot = here["x"], here["y"]
        page.keyboard.press("Arrow" + keys[((abs(down) > abs(across)) + tried[spot]) % 2])
        tried[spot] += 1
    pytest.fail(f"the arrows never reached {cell}")


def test_a_game_by_keyboard_alone(visit, server):
    page = visit(server.url)
    tab_to(page, "[data-action=both]")
    page.keyboard.press("Enter")
    page.wait_for_url("**/one-device*")
    tab_to(page, "[data-action=both]")
    page.keyboard.press("Enter")
    expect_ply(page, 0)
    tab_to(page, "#board")
    moves = GAMES[2]["moves"].split()
    for ply, move in enumerate(moves[:24]):
        for cell in move.replace("-", "x").split("x"):
            arrow_to(page, cell)
            page.keyboard.press("Enter")
        if page.locator("#done").count():
            tab_to(page, "#done")
            page.keyboard.press("Enter")
        expect_ply(page, ply + 1)
    tab_to(page, "[name=typed]")
    for ply, move in enumerate(moves[24:], 24):
        page.keyboard.type(move.upper() + "\n")
        page.locator(f'[data-ply="{ply + 1}"], #done').wait_for()
        if page.locator("#done").count():
            page.keyboard.press("Enter")
        expect_ply(page, ply + 1)
    expect_status(page, "Light wins")


@pytest.mark.journey
def test_a_screen_reader_hears_each_thing_once_and_can_read_the_position(visit, client):
    page, opponent = sit_down(visit, client)
    page.evaluate("""() => {
        window.spoken = [];
        new MutationObserver(changes => {
            const texts = changes.flatMap(c => c.type === 'characterData' ? [c.target] : [...c.addedNodes]);
            spoken.push(...texts.map(node => node.textContent.trim()).filter(Boolean));
        }).observe(announce, {subtree: true, childList: true, characterData: true});
    }""")
    click_move(page, "1a1", 0)
    opponent("moves", move="1b2", ply=1)
    expect_ply(page, 2)
    opponent("chat", text="hm")
    opponent("offers/draw")
    press(page, "accept")
    expect_status(page, "Draw")
    assert page.evaluate("spoken") == [
        "Light placed on 1a1.",
        "Dark placed on 1b2.",
        "Your move",
        "Dark offers a draw.",
        "Draw. By agreement.",
    ]
    expect(page.get_by_role("img", name="Level 1: Light 1a1. Dark 1b2.")).to_be_visible()


@pytest.mark.parametrize("device", [{}, PHONE], ids=["desktop", "phone"])
def test_axe_finds_no_violation_on_any_page(visit, client, server, device):
    violations = []

    def check(page):
        violations.extend(accessibility_problems(page))

    page, opponent = sit_down(visit, client, device=device, moves=BEFORE_A_SQUARE, clock={"initial": 5})
    opponent("chat", text="Hello")
    opponent("offers/draw")
    check(page)
    target(page, "1b2").click()
    expect_status(page, "A square!")
    check(page)
    page.click("#more summary")
    check(page)
    press(page, "carry")
    check(page)
    private_link = page.input_value("#link")

    finished = ApiRoom(client, moves=GAMES[0]["moves"].split()[:-1])
    finished.play_all("4a1")
    four = client.post("/api/rooms", json={"game": "stratosphere"}).json()["url"]
    own = page.request.post(f"{server.url}/rooms").url
    paths = [
        "/rules",
        "/learn?step=3",
        "/learn?game=stratosphere&step=4",
        "/import",
        "/docs",
        "/r/AAAAAAAA",
        f"/r/{finished.id}",
        f"/r/{finished.id}?ply=9",
    ]
    for url in (private_link, four, own, *(server.url + path for path in paths)):
        page.goto(url)
        check(page)
    page.goto(f"{server.url}/r/{finished.id}/review")
    page.locator(".graph").wait_for(timeout=90_000)
    check(page)
    page.goto(server.url)
    open_all_options(page)
    page.check("[value=custom]")
    page.check("[name=handicap][value='2']")
    check(page)
    press(page, "both")
    page.wait_for_url("**/one-device?*")
    check(page)
    page.check("#facing")
    press(page, "both")
    for ply, move in enumerate(BEFORE_A_SQUARE[:5]):
        click_move(page, move, ply)
    page.check("#coach")
    check(page)
    page.click("#view summary")
    check(page)
    assert violations == []


def test_a_first_visit_transfers_at_most_110_kb_and_a_second_no_static_file(visit, client, server):
    for row in GAMES[:12]:
        room = ApiRoom(client, **options(row), moves=row["moves"].split()[:28])
        client.post("/api/rooms", json={"visibility": "open"})
    sizes = "() => performance.getEntries().filter(e => e.transferSize).map(e => [e.name, e.transferSize])"
    invitation = client.post("/api/rooms").json()["url"]
    for url in (server.url, f"{server.url}/r/{room.id}", invitation):
        page = visit(url)
        page.evaluate("document.fonts.ready")
        first = page.evaluate(sizes)
        assert {"woff2", "webp", "css", "js"} <= {name.rpartition(".")[2] for name, _ in first}
        assert sum(size for _, size in first) <= 110_000
        page.goto(f"{url}?again")
        assert [name for name, _ in page.evaluate(sizes) if "/static/" in name] == []
