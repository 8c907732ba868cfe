import re

import pytest
from playwright.sync_api import expect

from tests.api import ApiRoom
from tests.browser.accessibility import accessibility_problems
from tests.browser.actions import (
    cell_position,
    click_move,
    expect_ply,
    phone,
    press,
    room_state,
    sit_down,
    target,
    wait_until,
)
from tests.web.sharing.test_pictures import meta

# The first call is refused, as a browser refuses one that comes too long after the tap.
SHARE_SHEET = """() => {
    window.shared = [];
    navigator.canShare = () => true;
    navigator.share = async ({ files, url }) => {
        if (window.isTooLate) throw ((window.isTooLate = false), new DOMException("", "NotAllowedError"));
        shared.push(url ?? `${files[0].name} ${files[0].type}`);
    };
}"""


def finished(client):
    room = ApiRoom(client)
    room.play_all("1a1 1b1 1c1")
    room.post(1, "resign").raise_for_status()
    return room


@pytest.mark.journey
def test_share_offers_the_position_on_show_as_a_link_a_picture_a_gif_and_code(visit, server, client):
    room = finished(client)
    page = visit(f"{server.url}/r/{room.id}", permissions=["clipboard-read", "clipboard-write"])
    page.click("#previous")
    expect_ply(page, 2)
    press(page, "share")
    page.wait_for_function("() => document.querySelector('#sharing img').naturalWidth === 1200")
    press(page, "share-link")
    expect(page.locator("#share-link")).to_have_text("Link copied")
    assert page.evaluate("navigator.clipboard.readText()") == f"{server.url}/r/{room.id}?ply=2"
    for action, name in (("share-picture", f"pylos-{room.id}-2.png"), ("share-gif", f"pylos-{room.id}.gif")):
        with page.expect_download() as download:
            press(page, action)
        assert download.value.suggested_filename == name
    page.click("#embedding summary")
    page.select_option("#embed-theme", "dark")
    press(page, "share-embed")
    expect(page.locator("[data-action=share-embed]")).to_have_text("Copied")
    code = page.evaluate("navigator.clipboard.readText()")
    assert code.startswith(f'<iframe src="{server.url}/r/{room.id}/embed?ply=2&amp;theme=dark"')


def test_a_phone_sends_the_files_through_its_share_sheet_even_a_slow_one(visit, server, client):
    room = finished(client)
    page = visit(f"{server.url}/r/{room.id}", **phone(320, 568))
    page.evaluate(SHARE_SHEET)
    press(page, "share")
    assert accessibility_problems(page) == []
    press(page, "share-picture")
    wait_until(page, lambda: page.evaluate("shared.length"))
    page.route("**/game.gif", lambda route: route.abort(), times=1)
    press(page, "share-gif")
    expect(page.locator("#share-gif")).to_have_text("Try again")
    page.evaluate("isTooLate = true")
    press(page, "share-gif")
    expect(page.locator("#share-gif")).to_have_text("Tap to send")
    press(page, "share-gif")
    expect(page.locator("#share-gif")).to_have_text("GIF")
    assert page.evaluate("shared") == [f"pylos-{room.id}-3.png image/png", f"pylos-{room.id}.gif image/gif"]


def test_share_stays_open_as_the_game_goes_on_and_a_tap_beside_it_makes_no_move(visit, client):
    page, opponent = sit_down(visit, client, seat=1, device=phone(390, 844))
    page.click("#more summary")
    press(page, "share-position")
    before = page.locator("#sharing img").get_attribute("src")
    opponent("moves", move="1b2", ply=0)
    expect(page.locator("#sharing img")).not_to_have_attribute("src", before)
    page.evaluate("scrollTo(0, 0)")
    page.touchscreen.tap(*cell_position(page, "1a4"))
    expect(page.locator("#sharing")).to_be_hidden()
    assert room_state(client, page)["ply"] == 1
    page.click("#more summary")
    press(page, "share-position")
    expect(page.locator("#share-gif")).to_have_count(0)
    opponent("abort")
    expect(page.locator("#share-gif")).to_be_visible()


def test_the_analysis_board_shares_the_position_that_was_stepped_to(visit, server):
    page = visit(f"{server.url}/analysis?size=3&moves=1a1+1b1")
    page.click("#previous")
    expect_ply(page, 1)
    press(page, "share")
    expect(page.locator("#share-picture")).to_have_attribute(
        "href", re.compile(r"png\?size=3&moves=1a1\+1b1&ply=1")
    )


def test_a_review_shares_the_game_or_the_branch_that_is_on_show(visit, server, client):
    path = f"/r/{finished(client).id}"
    page = visit(f"{server.url}{path}/review?ply=2")

    def shared_picture():
        press(page, "share")
        expect(page.locator("#share-gif")).to_have_attribute("href", f"{path}/game.gif")
        address = page.get_attribute("#share-picture", "href")
        page.keyboard.press("Escape")
        return client.get(address).raise_for_status().content

    assert shared_picture() == client.get(f"{path}/picture.png?ply=2").content
    click_move(page, "1d4", 2)
    page.wait_for_url("**moves=**")
    assert shared_picture() == client.get("/analysis/picture.png?moves=1a1+1b1+1d4").content
    assert page.get_attribute("#share-link", "href") == f"{path}/review?moves=1a1+1b1+1d4&ply=3"


def test_share_follows_a_move_that_was_still_on_its_way_when_it_opened(visit, server):
    page, held = visit(f"{server.url}/analysis?moves=1b2+1c3"), []
    page.route("**/analysis?*", lambda route: held.append(route), times=1)
    target(page, "1d1").click()
    wait_until(page, lambda: held)
    press(page, "share")
    held[0].continue_()
    expect(page.locator("#share-link")).to_have_attribute("href", "/analysis?moves=1b2+1c3+1d1")


def test_a_game_that_is_on_is_embedded_live_even_when_looking_back(visit, server, client):
    room = ApiRoom(client)
    room.play_all("1a1 1b1")
    page = visit(f"{server.url}/r/{room.id}?ply=1")
    page.click("#more summary")
    press(page, "share-position")
    expect(page.locator("#embed-code")).to_have_value(re.compile(f'/r/{room.id}/embed"'))


def test_a_links_preview_has_the_senders_language_and_its_reader_their_own(visit, public_server, connect):
    page, client = visit(public_server.url, locale="fr"), connect(public_server)
    press(page, "create")
    for link in (
        page.input_value("#link").removeprefix("https://pylos.test"),
        page.get_attribute("#share-link", "href"),
    ):
        assert "lang=fr" in meta(client, link)
        assert "lang=fr" in meta(client, link, headers={"accept-language": "en-US"})
        german = client.get(link, headers={"accept-language": "de"}).text
        assert ('<html lang="de">' in german, "Classique" in german.partition("<body")[0]) == (True, True)
