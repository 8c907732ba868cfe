"""An evening with friends: everything around the board."""

import re

import pytest
from playwright.sync_api import expect

from tests.api import ApiRoom
from tests.browser.actions import (
    BEFORE_A_RAISE,
    BEFORE_A_SQUARE,
    PHONE,
    click_move,
    count_tones,
    expect_ply,
    expect_status,
    press,
    room_id,
    send_phrase,
    sit_down,
    spheres,
    target,
    targets,
)
from tests.server import Server


def two_players(visit, server):
    light = visit(server.url)
    light.fill("[name=name]", "Ada")
    light.click(".options > summary")
    light.check("[name=side][value=light]")
    press(light, "create")
    expect_status(light, "Waiting")
    dark = visit(light.url, **PHONE)
    press(dark, "sit")
    click_move(light, "1a1", 0)
    click_move(dark, "1b1", 1)
    return light, dark


def from_the_menu(page, action):
    page.click(f"details:has([data-action={action}]) > summary")
    press(page, action)


def test_a_timed_game_to_the_flag(visit, server):
    light = visit(server.url)
    light.click(".options > summary")
    light.check("[name=side][value=light]")
    light.check("[value=custom]")
    light.fill("[name=minutes]", "0.05")
    light.fill("[name=their_minutes]", "10")
    press(light, "create")
    expect_status(light, "Waiting")
    dark = visit(light.url)
    expect(dark.locator(".about")).to_contain_text("0:03 for Light and 10:00 for Dark")
    press(dark, "sit")
    click_move(light, "1a1", 0)
    dark.evaluate("""() => {
        window.readings = new Set();
        setInterval(() => readings.add(document.getElementById("clock-0").textContent), 50);
    }""")
    click_move(dark, "1b1", 1)
    expect_status(dark, "You win")
    assert re.search(r"0:0[0-2]\.[1-9]", dark.evaluate("[...readings].join()"))
    expect_status(light, "You ran out of time")
    expect(light.locator("#clock-0")).to_have_text("0:00.0")


def test_an_undo_is_declined_and_then_another_accepted(visit, server):
    light, dark = two_players(visit, server)
    press(light, "undo")
    press(dark, "decline")
    expect(light.locator("#messages")).to_contain_text("The undo was declined")
    expect(light.locator("[data-action=undo]")).to_be_disabled()
    press(dark, "undo")
    press(light, "accept")
    expect_ply(dark, 1)
    assert spheres(dark) == {"1a1": 0}
    click_move(dark, "1c1", 1)


def test_an_undo_cancels_a_half_made_turn(visit, client):
    page, opponent = sit_down(visit, client, moves=BEFORE_A_SQUARE[:-1])
    opponent("moves", move="1d2", ply=5)
    target(page, "1b2").click()
    expect_status(page, "A square!")
    opponent("offers/undo")
    press(page, "accept")
    expect_status(page, "Dark is thinking")
    assert "1b2" not in spheres(page)


@pytest.mark.journey
def test_a_rematch_with_a_spectator_following(visit, server):
    light, dark = two_players(visit, server)
    old_link = light.url
    spectator = visit(old_link)
    send_phrase(light, "Good luck")
    expect(dark.locator("#bubble")).to_have_text("Ada Good luck")
    expect(dark.locator("[data-action=resign]")).to_be_hidden()
    dark.click("#resigning summary")
    press(dark, "resign")
    press(dark, "rematch")
    press(light, "accept")
    expect_status(dark, "Your move")
    click_move(dark, "1d4", 0)
    expect_ply(spectator, 1)
    expect(spectator.locator("#player-1")).to_have_text(re.compile(r"Ada\s+Dark\s+Score 1"))
    assert visit(old_link).url == spectator.url == light.url != old_link


@pytest.mark.journey
def test_a_seat_is_carried_to_a_second_browser(visit, client):
    page, _ = sit_down(visit, client)
    room = page.url
    from_the_menu(page, "carry")
    link = page.input_value("#link")
    assert "private-seat" in link
    phone = visit(link, **PHONE)
    phone.goto(room)
    assert targets(phone) == set()
    phone.goto(link)
    press(phone, "redeem")
    click_move(phone, "1a1", 0)
    expect(visit(link).locator("main")).to_contain_text("has been used")


def test_chat_arrives_in_the_middle_of_a_half_made_turn(visit, client):
    page, opponent = sit_down(visit, client, moves=BEFORE_A_SQUARE)
    spectator = visit(page.url)
    target(page, "1b2").click()
    expect_status(page, "A square!")
    page.fill("#say [name=text]", "one mom")
    spectator.fill("#say [name=text]", "take 1a1")
    press(spectator, "say")
    expect(spectator.locator("#say [name=text]")).to_have_value("")
    opponent("chat", text="<b>hurry</b>")
    expect(page.locator("#lines li > :not(time)")).to_have_text(["Dark", "<b>hurry</b>"])
    expect(page.locator("#say [name=text]")).to_have_value("one mom")
    send_phrase(page, "Thanks")
    expect(page.locator("#lines")).to_contain_text("Light Thanks")
    target(page, "1a1").click()
    expect_status(page, "one more")
    page.check("#mute")
    expect(page).to_have_url(re.compile("taps=1b2.1a1"))
    page.reload()
    expect(page.locator("#lines")).to_be_hidden()
    press(page, "done")
    expect(spectator.locator("#moves")).to_contain_text("1b2x1a1")


def test_looking_back_is_not_interrupted(visit, client, server):
    room = ApiRoom(client)
    room.play_all("1a1 1b1 1c1")
    page = visit(f"{server.url}/r/{room.id}")
    page.click("#previous")
    page.keyboard.press("ArrowLeft")
    expect_ply(page, 1)
    room.play_all("1d1")
    expect(page.locator("#moves")).to_contain_text("1d1")
    expect(page).to_have_url(re.compile("ply=1"))
    assert spheres(page) == spheres(visit(page.url)) == {"1a1": 0}
    expect(page.locator("#moves [aria-current]")).to_have_text("1a1")
    page.click("#moves >> text=1c1")
    expect_ply(page, 3)
    press(page, "present")
    expect_ply(page, 4)
    room.play_all("1d2")
    expect_ply(page, 5)

    room.post(0, "resign")
    expect_status(page, "resigned")
    page.click("#moves >> text=1b1")
    expect_ply(page, 2)
    from_the_menu(page, "branch")
    expect_status(page, "Waiting")
    assert client.get(f"/api/rooms/{room_id(page)}").json()["moves"] == ["1a1", "1b1"]


@pytest.mark.journey
def test_a_record_is_pasted_corrected_downloaded_and_uploaded(visit, server):
    page = visit(f"{server.url}/import")
    page.fill("textarea", "1. 1a1 1b1\n2. 2b2")
    press(page, "import")
    expect(page.locator("main [role=alert]")).to_contain_text("Line 2: “2b2”")
    page.fill("textarea", page.input_value("textarea").replace("2b2", "1b2"))
    press(page, "import")
    expect_ply(page, 0)
    with page.expect_download() as download:
        from_the_menu(page, "download")
    page.goto(f"{server.url}/import")
    page.set_input_files("[type=file]", download.value.path())
    press(page, "import")
    page.click("#last")
    expect_ply(page, 3)


def test_the_board_is_turned_and_tilted_and_a_sphere_dragged(visit, client):
    page, opponent = sit_down(visit, client, moves=BEFORE_A_RAISE)

    def place(cell):
        return page.locator(f'[data-cell="{cell}"]').bounding_box()

    assert place("1a1")["x"] < place("1d4")["x"]
    from_the_menu(page, "turn")
    expect(page).to_have_url(re.compile("turn=1"))
    target(page, "1d4").drag_to(target(page, "2a1"))
    expect_ply(page, 7)
    assert place("1a1")["x"] > place("1d3")["x"]
    from_the_menu(page, "tilt")
    expect(page).to_have_url(re.compile("view=angled"))
    opponent("moves", move="1d4", ply=7)
    click_move(page, "1d1", 8)
    expect(page.locator("#board > use")).to_have_attribute("href", "#slab-4-angled-1")


def test_sounds_play_until_muted_and_the_mute_is_remembered(visit, client):
    page, opponent = sit_down(visit, client)
    count_tones(page)
    click_move(page, "1a1", 0)
    assert page.evaluate("tones") > 0
    page.click("#view summary")
    page.uncheck("#sound")
    page.reload()
    count_tones(page)
    opponent("moves", move="1b1", ply=1)
    click_move(page, "1c1", 2)
    assert page.evaluate("tones") == 0


def test_sound_comes_back_after_the_system_interrupts_it(visit, client):
    page, _ = sit_down(visit, client)
    page.add_init_script("""
        window.contexts = [];
        AudioContext = class extends AudioContext { constructor() { super(); contexts.push(this); } };
    """)
    page.reload()
    page.wait_for_function("() => contexts.length === 1")
    page.evaluate("() => { Object.defineProperty(contexts[0], 'state', {value: 'interrupted'}) }")
    click_move(page, "1a1", 0)
    page.wait_for_function("() => contexts[1]?.state === 'running'")


def test_the_win_is_claimed_from_an_opponent_who_has_gone(visit, tmp_path, connect):
    with Server(tmp_path, claim_after_seconds=0.1) as server:
        page, opponent = sit_down(visit, connect(server), seat=1, clock={"initial": 600})
        opponent("moves", move="1a1", ply=0)
        click_move(page, "1b1", 1)
        press(page, "claim-win")
        expect_status(page, "Light left the game")
