from playwright.sync_api import expect

from tests.browser.hands import PHONE, at_ply, click_move, press, says, sit_down, spheres, target, targets
from tests.rules.reference import GAMES


def make_room(visit, server, *options):
    page = visit(server.url)
    page.click("summary:text('More options')")
    for option in options:
        page.check(option)
    return page


def test_strat_o_sphere_in_four_browsers(visit, server):
    row = next(row for row in GAMES if row["game"] == "stratosphere")
    first = make_room(visit, server, "[name=side][value=light]", "[value=stratosphere]")
    press(first, "create")
    says(first, "Waiting for 3 more players")
    pages = [first]
    for left in (3, 2, 1):
        expect(first.locator("[data-action=sit]")).to_have_count(left)
        pages.append(visit(first.url, reduced_motion="reduce"))
        press(pages[-1], "sit")
    expect(pages[1].locator("#discard")).to_contain_text("still there")

    for ply, move in enumerate(row["moves"].split()):
        for page in pages:
            at_ply(page, ply)
        (page,) = [page for page in pages if "Your move" in page.text_content("#status")]
        if move == "tomb":
            page.click("#discard summary")
            press(page, "tomb")
            expect(page.locator("#discard")).to_contain_text("has been used")
        elif move == "fill":
            says(page, "you fill this level")
            assert targets(page) == set()
            assert page.locator(".ghost").count() > 0
            press(page, "fill")
        else:
            assert page.locator("[data-target]").count() == row["legal_counts"][ply] - (ply <= 5)
            target(page, move).click()
    says(pages[row["winner"]], "You win as Blue")
    says(first, "Blue wins")


def test_two_people_can_play_two_colours_each(visit, client):
    one = visit(client.post("/api/rooms", json={"game": "stratosphere", "seat": 3}).json()["url"])
    for seat in (0, 2):
        one.click(f"#sit-{seat}")
        expect(one.locator(f"#player-{seat}")).to_contain_text("you")
    press(visit(one.url), "sit")
    says(one, "Your move, White")


def test_a_line_earns_a_take_back_under_expert(visit, server):
    page = make_room(visit, server, "[value=expert]")
    press(page, "both")
    expect(page.locator(".about")).to_contain_text("a full line")
    for ply, move in enumerate(["1a1", "1a4", "1b1", "1b4", "1c1", "1c3"]):
        click_move(page, move, ply)
    target(page, "1d1").click()
    expect(page.locator("[data-action=done]")).to_be_disabled()
    press(page, "cancel")
    says(page, "Your move")
    click_move(page, "1d1x1b1", 6)
    assert {cell for cell, seat in spheres(page).items() if seat == 0} == {"1a1", "1c1", "1d1"}


def test_a_sideways_move(visit, client):
    opening = ["1a2", "1b2", "1b3", "1a3", "1c2", "1c3", "2a2", "1d1"]
    page, _ = sit_down(visit, client, sideways=True, moves=opening)
    click_move(page, "2a2-2b2", 8)
    assert {"2a2", "2b2"} & spheres(page).keys() == {"2b2"}


def test_size_7_on_a_phone_takes_a_confirming_tap(visit, client):
    page, opponent = sit_down(
        visit, client, device=PHONE, size=7, moves=["1a1", "1g7", "1a2", "1g6", "1b1", "1g5"]
    )
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    target(page, "1c4").tap()
    expect(page.locator("#tap-again")).to_contain_text("1c4")
    target(page, "1d4").tap()
    expect(page.locator("#tap-again")).to_contain_text("1d4")
    target(page, "1d4").tap()
    at_ply(page, 7)
    opponent("moves", move="1f1", ply=7)
    at_ply(page, 8)
    target(page, "1b2").tap()
    says(page, "Take back up to two")
    target(page, "1a1").tap()
    says(page, "one more")
    target(page, "1d4").tap()
    target(page, "1d4").tap()
    expect(page.locator("#moves")).to_contain_text("1b2x1a1x1d4")
    assert "1c4" not in spheres(page)


def test_the_whole_lesson_from_a_room_and_back(visit, client):
    page, _ = sit_down(visit, client, device=PHONE)
    room = page.url
    page.click("header >> text=Learn")
    expect(page.locator("[data-action=back]")).to_contain_text("Your move")

    def tap(cell, answer):
        target(page, cell).tap()
        says(page, answer)

    tap("1c2", "That is a whole turn")
    press(page, "next")
    tap("1a1", "on the board itself")
    tap("2b2", "The pyramid grows")
    press(page, "next")
    tap("2b2", "That costs a sphere")
    tap("1c2", "1c2 is not yours")
    tap("1b2", "1b2 is one of the four spheres under 2b2")
    tap("1a1", "Choose where it goes")
    tap("2b2", "a raise saves a sphere")
    press(page, "next")
    tap("1a1", "That makes no square")
    tap("1c3", "Take back up to two")
    press(page, "done")
    says(page, "took nothing")
    tap("1c3", "Take back up to two")
    tap("1b2", "one more")
    tap("1c2", "They go back to your reserve")
    press(page, "next")
    tap("4a1", "You win!")
    press(page, "next")
    expect(page).to_have_url(room)
    click_move(page, "1a1", 0)
