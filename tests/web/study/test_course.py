"""The course, the mathematics of the pyramid, and a worksheet on a screen."""

import re

import pytest
from playwright.sync_api import expect

from app.study import course
from app.study.collection import puzzle_of
from app.web.study.views.layers import layers_of
from tests.api import ApiUser, sign_in_with_cookie
from tests.browser.accessibility import accessibility_problems
from tests.browser.actions import PHONE, expect_ply, expect_status, press
from tests.web.study.test_puzzles import solve

LESSON = "1b2", "2b2", "1a1 2b2", "1c3 1b2 1c2", "4a1"


def ticked(client):
    return re.findall(r'data-chapter="([\w-]+)" data-done', client.get("/learn/course").text)


def solve_in(client, puzzle, name):
    *earlier, last = puzzle_of(puzzle).solution
    form = {"set": name, "moves": " ".join(earlier[:-1]), "move": last}
    assert "Solved!" in client.post(f"/puzzles/{puzzle}", data=form, follow_redirects=True).text


def test_learn_goes_on_where_one_left_off(client):
    for number, taps in enumerate(LESSON, 1):
        assert f"<span>{number}/5</span>" in client.get("/learn").text
        assert (
            "callout solved"
            in client.post("/learn", data={"step": number, "taps": taps}, follow_redirects=True).text
        )
    assert 'href="/learn/count" data-action="continue"' in client.get("/learn").text
    assert ticked(client) == ["rules"]


def test_every_chapter_can_be_finished_and_survives_a_merge(client, server, connect):
    client.get("/")
    for chapter in course.IDEAS:
        assert str(chapter.claim) in client.get(f"/learn/{chapter.name}").text.replace("&#39;", "'")
        for puzzle in chapter.puzzles:
            assert chapter.name not in ticked(client)
            solve_in(client, puzzle, chapter.name)
    ada = ApiUser(client, "Ada")
    learner = client.get("/me/data.json").json()["people"][0]["id"]
    client.post(f"/link/{ada.link()['code']}", data={"bring": learner})
    other_device = sign_in_with_cookie(connect(server), ada)
    assert ticked(other_device) == [chapter.name for chapter in course.IDEAS]
    assert 'href="/learn/dark" data-action="continue"' in other_device.get("/learn").text
    assert "again.3" in other_device.get("/me/data.json").json()["people"][0]["progress"]["learnt"]


def test_a_puzzle_of_another_chapter_ticks_nothing(client):
    client.get("/")
    solve_in(client, course.CHAPTERS["wait"].puzzles[0], "block")
    assert client.get("/me/data.json").json()["people"][0]["progress"]["learnt"] == []


def test_a_chapter_shows_its_idea_and_then_asks(visit, server):
    chapter = course.CHAPTERS["block"]
    page = visit(f"{server.url}/learn/block", **PHONE)
    expect(page.locator("#advice [data-mark=try-here]")).to_be_attached()
    press(page, "show")
    expect_ply(page, puzzle_of(chapter.example).history.ply + 1)
    assert accessibility_problems(page) == []
    for puzzle in chapter.puzzles:
        press(page, "next")
        page.wait_for_url(f"**/puzzles/{puzzle}*")
        solve(page, puzzle_of(puzzle))
    press(page, "next")
    expect(page.locator("[data-done]")).to_have_attribute("data-chapter", "block")
    assert accessibility_problems(page) == []


def test_a_worksheet_on_a_screen_keeps_its_answers(visit, server):
    first, second = course.CHAPTERS["raise"].puzzles[:2]
    page = visit(f"{server.url}/puzzles/sheet?ids={first}+{second}", **PHONE)
    press(page, "play-sheet")
    press(page, "hint")
    expect(page.locator("[data-action=hint]")).to_have_count(0)
    page.goto(page.url.replace("help=1", "help=2"))
    assert puzzle_of(first).first_move not in page.inner_text("#task")
    solve(page, puzzle_of(first))
    press(page, "next")
    expect(page.locator("[data-set] small")).to_have_text("2/2")
    expect_status(page, "to move and win")


@pytest.mark.parametrize("size", range(1, 11))
def test_the_layers_are_shared_out_evenly(size):
    colours = [sphere.colour for layer in layers_of(size).layers for sphere in layer.spheres]
    assert len(colours) == sum(width**2 for width in range(size + 1))
    assert (colours.count("light") - colours.count("dark"), colours.count("orange")) == (
        0,
        size % 4 in (1, 2),
    )


def test_the_pattern_shows_only_after_an_answer(client):
    def shows_it(query):
        return "multiple of 4" in client.get(f"/learn/maths?{query}").raise_for_status().text

    right = "&".join(f"works={size}" for size in (7, 8, 11, 12, 15, 16))
    assert not any(map(shows_it, ("", "do=explain", "do=check&works=7", f"do=hint&{right}")))
    assert all(map(shows_it, (f"do=check&{right}", "do=explain&works=6")))


@pytest.mark.parametrize("locale", ["en", "de"])
def test_the_mathematics_by_keyboard_and_on_one_sheet(visit, server, locale):
    page = visit(f"{server.url}/learn/maths", locale=locale)
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format="A4"))) == 1
    page.press("[name=do][value='6']", "Enter")
    expect(page.locator("figure[data-spheres]")).to_have_attribute("data-spheres", "91")
    for count in (1, 2):
        page.press("[data-action=hint]", "Enter")
        expect(page.locator("form .hints li")).to_have_count(count)
    for size in (7, 8, 11, 12, 15, 16):
        page.press(f"[name=works][value='{size}']", "Space")
    page.press("[data-action=check]", "Enter")
    expect(page.locator(".pattern .works")).to_have_count(8)
    assert accessibility_problems(page) == []
    press(page, "computer")
    expect(page.locator("#board")).to_have_attribute("data-size", "7")
