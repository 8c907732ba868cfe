"""A tournament in Chromium."""

import re

import pytest
from playwright.sync_api import expect

from tests.api import ApiTournament
from tests.browser.accessibility import accessibility_problems, tab_to
from tests.browser.actions import (
    PHONE,
    expect_ply,
    expect_status,
    phone,
    press,
    room_id,
    submit_twice,
    target,
    touch_twice,
    visit_as,
    wait_for_socket,
)


def join(visit, server, code, name, **device):
    page = visit(server.url, **PHONE | device)
    page.fill("[name=code]", code.lower())
    press(page, "enter-code")
    page.fill("#own [name=name]", name)
    submit_twice(page, page.locator("[data-action=join]"))
    expect(page.locator(".who")).to_contain_text(name)
    return page


def play_out(pages):
    """Each game begins on the pages, and Dark resigns. A lone Light moves first, ahead of the countdown."""
    tables = {}
    for page in pages:
        page.wait_for_url("**/r/*")
        tables.setdefault(room_id(page), []).append(page)
    for (alone,) in (each for each in tables.values() if len(each) == 1):
        expect_ply(alone, 0)
        if alone.locator("#headline.mine").count():
            target(alone, "1a1").click()
    for both in (both for both in tables.values() if len(both) == 2):
        light, dark = sorted(both, key=lambda page: not page.locator("#headline.mine").count())
        for ply, (page, cell) in enumerate(((light, "1a1"), (dark, "1b1"))):
            expect_ply(page, ply)
            target(page, cell).click()
        expect_ply(dark, 2)
        dark.click("#resigning summary")
        press(dark, "resign")
    return tables


def test_a_class_from_the_form_to_the_podium(visit, server, client):
    host = visit(server.url, has_touch=True)
    press(host, "new-tournament")
    expect(host.locator("#estimate")).to_have_text("It takes about 55 minutes.")
    host.fill("[name=title]", "<b>2B</b>")
    host.fill("[name=rounds]", "2")
    expect(host.locator("#estimate")).to_have_text("It takes about 20 minutes.")
    host.click("main summary")
    host.fill("[name=first_move]", "20")
    press(host, "create")
    code = host.inner_text("#code")
    screen = visit(f"{host.url}/screen")
    expect(screen.locator("#code")).to_have_text(code)
    expect(screen.locator("h1")).to_have_text("<b>2B</b>")
    ada, bob = join(visit, server, code, "Ada"), join(visit, server, code, "Bob")
    cleo, absent = join(visit, server, code, "Cleo", locale="it"), join(visit, server, code, "Dan")
    absent.close()
    bob.goto(f"{server.url}/rules")
    expect(screen.locator(".roll li")).to_have_text(["Ada", "Bob", "Cleo", "Dan"])
    expect(host.locator("[data-reach=here]")).to_be_visible()

    touch_twice(host, host.locator("[data-action=start]"))
    play_out([ada, bob, cleo])
    late = join(visit, server, code, "Eve")
    expect(screen.locator("#boards li")).to_have_count(2)
    expect(screen.locator("#boards .view > b").first).to_have_text(re.compile("1–0|0–1"))
    expect(host.locator("#progress")).to_contain_text("The round is over.", timeout=40_000)
    expect(host.locator(".standings .out")).to_contain_text("Dan missed a game")
    for page in (ada, bob, cleo):
        page.wait_for_url(host.url)
    expect(cleo.locator("#standings h2")).to_have_text("Classifica")

    press(host, "start")
    assert len(play_out([ada, bob, cleo, late])) == 2
    expect(screen.locator(".podium .rank-1")).to_be_visible()
    winner = client.get(f"/api/tournaments/{host.url[-8:]}").json()["players"][0]["name"]
    expect(screen.locator(".podium .rank-1")).to_contain_text(winner)
    late.wait_for_url(host.url)
    expect(late.locator("#own")).to_contain_text("The tournament is over.")


@pytest.mark.journey
def test_the_projector_shows_moves_and_clocks_and_all_of_a_class_fits(visit, client):
    tournament = ApiTournament(client, 30, clock={"initial": 300})
    screen = visit(f"{tournament.url}/screen", viewport={"width": 1024, "height": 768})
    wait_for_socket(screen)
    game = tournament.start()[7]
    tournament.begin(game)
    board = screen.locator(f"#boards li:has([data-game={game['room']!r}])")
    expect(board.locator(".picture [href^='#ball']")).to_have_count(2)
    expect(board.locator(".to-move")).to_contain_text(tournament.column("name")[game["light"]])
    expect(board.locator(".clock[data-until]")).to_contain_text("4:5")
    expect(screen.locator("#boards li:visible")).to_have_count(15)
    for shown in screen.locator("#boards li, .roll li:visible").all()[:18]:
        expect(shown).to_be_in_viewport(ratio=0.98)


def test_a_pause_takes_the_targets_and_a_new_tablet_takes_the_game(visit, server, client):
    tournament = ApiTournament(client, 2)
    (game,) = tournament.start()
    host, old = (
        visit_as(visit, tournament.host, f"/t/{tournament.id}"),
        visit(tournament.people[game["light"]].link()["url"]),
    )
    press(old, "join")
    old.wait_for_url(f"**/r/{game['room']}")
    press(host, "pause")
    expect_status(old, "Paused")
    expect(old.locator("[data-target]")).to_have_count(0)
    press(host, "resume")
    target(old, "1a1").click()
    expect_ply(old, 1)
    name = tournament.column("name")[game["light"]]
    host.get_by_role("link", name=name).click()
    press(host, "give-place")
    new = visit(server.url, **PHONE)
    new.fill("[name=code]", host.inner_text("#code"))
    press(new, "enter-code")
    submit_twice(new, new.locator("[data-action=take-place]"))
    new.wait_for_url(f"**/r/{game['room']}")
    expect_status(old, "You are watching")
    host.wait_for_url(tournament.url)
    for _ in ("as it happens", "after a reload"):
        expect(old.locator("#from-the-host")).to_contain_text(f"{name} now plays on another device.")
        old.reload()
    expect(visit(f"{server.url}/r/{game['room']}").locator("#from-the-host")).to_be_hidden()
    press(old, "standings")
    expect(old.locator("#own > p")).to_have_text(f"{name} now plays on another device.")
    old.set_viewport_size(PHONE["viewport"])
    assert old.locator("#own").bounding_box()["y"] < old.locator("#standings").bounding_box()["y"]
    expect(old.locator("#own [data-action=join]")).to_be_hidden()
    expect(visit(tournament.url).locator("#own [data-action=join]")).to_be_visible()


def test_a_corrected_game_says_what_it_counts_as(visit, client):
    tournament = ApiTournament(client, 2)
    (game,) = tournament.start()
    tournament.light_wins(game)
    page = visit_as(visit, tournament.people[game["dark"]], f"/r/{game['room']}")
    for result, words in (
        ("0-1", f"The host gave this game to {tournament.column('name')[game['dark']]}."),
        ("1/2-1/2", "The host changed the result to ½–½."),
        ("1-0", ""),
    ):
        tournament.command(f"games/{game['number']}/result", result=result).raise_for_status()
        page.reload()
        expect(page.locator("#from-the-host")).to_have_text(words)
    expect(
        visit_as(visit, tournament.host, f"/r/{game['room']}").locator("#buttons #standings")
    ).to_be_visible()


def test_the_projector_tells_long_names_apart(visit, client):
    tournament = ApiTournament(client, 0)
    for surname in ("Rossi", "Russo"):
        tournament.add_player(f"Maria Alessandra Giovanna {surname}")
    tournament.start()
    surnames = visit(f"{tournament.url}/screen").locator(".wall-name")
    expect(surnames).to_have_count(4)
    expect(surnames).to_contain_text([re.compile("Rossi|Russo")] * 4)
    assert surnames.evaluate_all("all => all.filter((one) => one.scrollWidth > one.clientWidth).length") == 0


def test_the_podium_says_where_a_tie_break_decided_and_nobody_is_offered_a_next_game(visit, client):
    tournament = ApiTournament(client, 3, rounds=1)
    (game,) = tournament.start()
    page = visit_as(visit, tournament.people[tournament.state()["rounds"][0]["bye"]], f"/t/{tournament.id}")
    expect(page.locator("#notify")).to_be_visible()
    tournament.light_wins(game)
    expect(page.locator(".plinth")).to_have_text(["1 Points: 1 on tie-break", "2 Points: 1"])
    expect(page.locator("#notify")).to_be_hidden()


def test_resigning_and_playing_on_are_separate_buttons_where_there_is_no_undo(visit, client):
    tournament = ApiTournament(client, 2)
    (game,) = tournament.start()
    tournament.begin(game)
    page = visit(tournament.people[game["light"]].link()["url"], **PHONE)
    press(page, "join")
    page.wait_for_url(f"**/r/{game['room']}")
    page.click("#resigning summary")
    yes, no = (page.locator(f"#resigning > {part}").bounding_box() for part in ("button", "summary"))
    assert yes["x"] + yes["width"] <= no["x"]


def test_a_pupil_is_called_from_a_practice_game_and_to_a_wooden_board(visit, client):
    tournament = ApiTournament(client, 2)
    practice = tournament.players[0].post("rooms", computer=1, seat=0).json()["id"]
    page = visit_as(visit, tournament.players[0], f"/r/{practice}")
    (game,) = tournament.start()
    page.wait_for_url(f"**/r/{game['room']}")
    tournament.command(f"players/{tournament.players[1].id}/withdraw")
    tournament.command("players", name="Wood", wooden=True)
    tournament.light_wins(game)
    page.goto(page.url.partition("/r/")[0] + "/learn")
    tournament.start(2)
    expect(page.locator("#own")).to_contain_text("against Wood on wooden board 1")


def test_the_host_sees_who_is_awaited_and_cannot_overrule_a_game_unawares(visit, client):
    tournament = ApiTournament(client, 2, first_move=24)
    host = visit_as(visit, tournament.host, f"/t/{tournament.id}")
    (game,) = tournament.start()
    expect(host.locator("#awaited")).to_contain_text(
        re.compile(tournament.column("name")[game["light"]] + " 0:[01]")
    )
    press(host, "correct")
    expect(host.locator("main")).to_contain_text("still on")
    tournament.light_wins(game)
    host.get_by_role("button", name="Draw").click()
    expect(host.locator("#notice")).to_contain_text("has just ended 1–0")
    assert tournament.column("score")[game["light"]] == 1


@pytest.mark.parametrize("result", ["1-0", "1/2-1/2"])
def test_a_podium_of_long_and_shared_names_stays_on_the_wall(visit, client, result):
    tournament = ApiTournament(client, 0, rounds=1)
    for number in range(6):
        tournament.add_player(f"Maria Vittoria Della Rovere Bianchi {number}")
    for game in tournament.start():
        tournament.command(f"games/{game['number']}/result", result=result if game["number"] else "1/2-1/2")
    screen = visit(f"{tournament.url}/screen", viewport={"width": 1280, "height": 720})
    for shown in screen.locator("h1, #progress, .podium li, .roll").all():
        expect(shown).to_be_in_viewport(ratio=0.99)
    title = screen.locator("h1").bounding_box()
    assert screen.locator(".rank-1").bounding_box()["y"] > title["y"] + title["height"]


@pytest.mark.journey
def test_by_keyboard_from_the_form_to_a_wooden_result_and_its_correction(visit, server):
    page = visit(f"{server.url}/tournaments/new")

    def activate(selector):
        expect(page.locator(selector).first).to_be_enabled()
        tab_to(page, selector)
        expect(page.locator(f"{selector}:focus")).not_to_have_attribute("aria-disabled", "true")
        page.keyboard.press("Enter")

    activate("[data-action=create]")
    page.wait_for_url("**/t/*")
    wait_for_socket(page)
    page.wait_for_function("() => document.fonts.status === 'loaded'")
    activate(".wooden summary")
    tab_to(page, "#wooden textarea")
    page.keyboard.type("Ada\nBob\n")
    expect(page.locator(".names li")).to_have_count(2)
    activate("[data-action=start]")
    activate("[data-action=result]")
    expect(page.locator(".matches .score")).to_have_text("1–0")
    activate("[data-action=correct]")
    activate("[value$='1/2-1/2']")
    expect(page.locator(".standings .points")).to_have_text(["½", "½"])


def test_without_scripts_a_player_joins_finds_their_game_and_sits_out(visit, client):
    tournament = ApiTournament(client, 1)
    page = visit(tournament.url, java_script_enabled=False)
    page.fill("#own [name=name]", "Ada")
    press(page, "join")
    press(page, "rest")
    assert list(tournament.column("active").values()) == [True, False]
    press(page, "return")
    (game,) = tournament.start()
    page.reload()
    press(page, "my-game")
    assert room_id(page) == game["room"]


def test_a_page_hears_of_its_deletion(visit, client):
    tournament = ApiTournament(client, 1)
    page, host = visit(tournament.url), visit_as(visit, tournament.host, f"/t/{tournament.id}")
    wait_for_socket(page)
    press(host, "ask-delete")
    press(host, "delete")
    expect(page.locator("main")).to_contain_text("There is no tournament")


@pytest.mark.parametrize("players", [36, 80, 256])
def test_the_standings_print_on_one_page(visit, client, players):
    tournament = ApiTournament(client, players)
    tournament.start()
    assert visit(f"{tournament.url}/print").pdf(format="A4").count(b"/Type /Page\n") == 1


@pytest.mark.parametrize("device", [{}, phone(320, 568) | {"locale": "de"}], ids=["desktop", "phone-german"])
def test_axe_finds_no_violation(visit, server, client, device):
    tournament = ApiTournament(client, 3, name="W" * 40, clock={"initial": 600}, first_move=600)
    tournament.add_player("M" * 40)
    page, faults = visit_as(visit, tournament.host, "/tournaments/new", **device), []

    def check(*paths):
        for path in paths:
            page.goto(path if "://" in path else tournament.url + path)
            page.evaluate(
                "document.querySelectorAll('details:not(.pop)').forEach((each) => (each.open = true))"
            )
            faults.extend(accessibility_problems(page))

    check(page.url, f"{server.url}/join?code=X", "", "/screen")
    over, _ = tournament.start()
    tournament.light_wins(over)
    tournament.command("rounds/1/end")
    for name in ("Wood", "Oak"):
        tournament.command("players", name=name, wooden=True)
    tournament.start(2)
    place = tournament.command(f"players/{over['light']}/place").json()["url"]
    check("", "/screen", "/players/3", "/games/0", "/print", place)
    tournament.command("finish")
    check("", "/screen", "/delete")
    assert faults == []
