"""What a page is pushed adds up to what a fresh page is given."""

import random

import pytest
from playwright.sync_api import expect

from pylos.rules.family import game_of
from pylos.rules.history import History
from tests.api import ApiRoom, ApiUser
from tests.browser.actions import (
    BEFORE_A_SQUARE,
    click_move,
    expect_ply,
    sit_down,
    wait_for_socket,
)
from tests.rules.reference import GAMES, options

# Less what only says how a page got here, or depends on the moment.
DESCRIBE = """(parts) => {
    const passing = ["hx-swap-oob", "aria-current", "disabled", "aria-disabled"];
    const describe = (node) => {
        if (node.nodeType === 3) return node.data.trim();
        if (node.localName === "noscript") return "";
        const kept = [...node.attributes].filter(({ name, value }) => value && !passing.includes(name));
        const attributes = kept.map(({ name, value }) => `${name}=${value.trim()}`).sort();
        const inside = node.matches(".clock, #flying") ? [] : [...node.childNodes].map(describe);
        return `<${[node.localName, ...attributes].join(" ")}>${inside.join("")}</>`;
    };
    return [...document.querySelectorAll(parts)].map(describe).join("\\n");
}"""
PARTS = "#surface, #maps, .reserve, .player, .clock, #status, #messages, #buttons, #moves"
PARTS += ", #lines, #announce, .steps, #company, #position-links"


def same_as_fresh(page, fresh, version):
    expect(page.locator("#sync")).to_have_attribute("data-version", str(version))
    fresh.goto(f"{page.url.partition('?')[0]}?turn=1")
    assert page.evaluate(DESCRIBE, PARTS).split(">") == fresh.evaluate(DESCRIBE, PARTS).split(">")
    assert page.title() == fresh.title()


@pytest.mark.parametrize(
    "row",
    [GAMES[2], next(row for row in GAMES if row["game"] == "stratosphere")],
    ids=["pylos", "stratosphere"],
)
def test_a_pages_pushes_add_up_to_a_fresh_page(visit, client, server, row):
    duel, rng = row["game"] == "pylos", random.Random(0)
    room = ApiRoom(client, **options(row), name="Ada", **({"clock": {"initial": 900}} if duel else {}))
    page = visit(server.url, reduced_motion="reduce")
    page.context.add_cookies([{"name": "pylos_visitor", "value": room.tokens[0], "url": server.url}])
    page.goto(f"{server.url}/r/{room.id}?turn=1")
    wait_for_socket(page)
    fresh = page.context.new_page()
    for ply, move in enumerate(row["moves"].split()):
        mover = room.state()["turn"]
        if duel and ply % 9 == 5:
            room.play_all(move)
            room.post(mover, "offers/undo").raise_for_status()
            same_as_fresh(page, fresh, room.state()["version"])
            room.post(1 - mover, "offers/undo/accept").raise_for_status()
        if ply % 7 == 3:
            room.post(mover, "chat", text=f"Move {ply}")
            ApiUser(client).post(f"rooms/{room.id}/chat", text="From the stands").raise_for_status()
        looks_back = ply > 2 and ply % 5 == 0
        if looks_back:
            expect_ply(page, ply)
            # After an undo, a timer returns the page to the present. It must run before the key is pressed.
            page.evaluate("new Promise((done) => setTimeout(done))")
            page.keyboard.press("Home")
            expect_ply(page, 0)
        version = room.play_all(move)["version"]
        if looks_back:
            expect(page.locator("#sync")).to_have_attribute("data-version", str(version))
            page.keyboard.press("End")
        expect_ply(page, ply + 1)
        if rng.random() < 0.3 or move in ("fill", "tomb") or "x" in move:
            same_as_fresh(page, fresh, version)
    same_as_fresh(page, fresh, room.state()["version"])


def test_a_move_sends_only_what_changed_and_nothing_twice(visit, client):
    page, _ = sit_down(visit, client, moves=BEFORE_A_SQUARE)
    pushes = []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda text: pushes.append(text)))
    page.reload()
    wait_for_socket(page)
    with page.expect_response("**/move") as reply:
        click_move(page, "1c3", 6)
    (push,) = [push for push in pushes if "data-since" in push]
    assert reply.value.status == 204
    assert (push.count("data-cell"), push.count("<a ")) == (2, 1)
    assert len(push) < 5000


def movers(row):
    history = History.of(game_of(row["game"]), row["moves"].split())
    return [history.mover(index) for index in range(history.ply)]


def test_a_skipped_colour_leaves_a_gap_in_the_move_list(visit, client):
    row = next(
        row
        for row in GAMES
        if row["game"] == "stratosphere" and movers(row) != [n % 4 for n in range(len(movers(row)))]
    )
    page = visit(
        client.post("/api/rooms", json={"game": "stratosphere", "moves": row["moves"].split()}).json()["url"]
    )
    lefts = page.eval_on_selector_all("#moves a", "all => all.map(a => a.getBoundingClientRect().x)")
    assert [sorted(set(lefts)).index(left) for left in lefts] == movers(row)
