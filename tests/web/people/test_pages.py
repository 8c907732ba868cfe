"""People in a browser."""

import re

import pytest
from playwright.sync_api import expect

from tests.api import ApiUser, eventually
from tests.browser.accessibility import accessibility_problems, tab_to
from tests.browser.actions import (
    PHONE,
    click_move,
    expect_ply,
    expect_status,
    open_all_options,
    phone,
    press,
    room_id,
    submit_twice,
    visit_as,
    wait_for_socket,
)


def card(page, room, section="waiting"):
    return page.locator(f'#{section} .card:has([data-game="{room}"])')


@pytest.mark.journey
def test_what_waits_comes_live_to_a_phones_first_screen_and_as_a_sign_elsewhere(visit, server, ada, bob):
    elsewhere = ada.sits_with(bob)
    elsewhere.play_all("1a1")
    home = visit_as(visit, ada, "/", **phone(375, 553))
    rules, room = home.context.new_page(), home.context.new_page()
    rules.goto(f"{server.url}/rules")
    room.goto(f"{server.url}/r/{elsewhere.id}")
    expect(home.locator("#waiting")).to_be_hidden()

    game = bob.sits_with(ada)
    game.play_all("1a1")
    expect(card(home, game.id)).to_contain_text("Your move")
    expect(card(home, game.id)).to_be_in_viewport(ratio=1)
    expect(home).to_have_title("● Your move · Pylos")
    for page in (rules, room):
        expect(page.locator("#badge")).to_have_text("1 Your move")
    game.post(0, "resign")
    expect(card(home, game.id)).to_contain_text("You win")
    game.post(0, "offers/rematch")
    expect(card(home, game.id)).to_contain_text("Bob offers a rematch.")
    challenge = bob.post("rooms", opponent=ada.id).json()["id"]
    expect(card(home, challenge)).to_contain_text("Challenges you")
    for page in (rules, room):
        expect(page.locator("#badge")).to_have_text("2 Challenge")

    card(home, game.id).locator("[data-action=decline]").click()
    expect(card(home, game.id)).to_have_count(0)
    assert game.state()["offer"]["state"] == "declined"
    card(home, challenge).locator("[data-action=accept]").click()
    home.wait_for_url(f"**/r/{challenge}")
    assert ada.get(f"rooms/{challenge}").json()["status"] == "playing"


def test_an_end_waits_only_until_it_is_seen(visit, server, ada, bob):
    watched = ada.sits_with(bob)
    page = visit_as(visit, ada, f"/r/{watched.id}")
    wait_for_socket(page)
    watched.post(1, "resign")
    expect_status(page, "You win")
    opened, cleared = ada.beats(bob), ada.beats(bob)
    expect(page.locator("#badge")).to_have_text("2 Game over")
    press(page, "waiting")
    card(page, opened.id).click()
    expect(page.locator("#badge")).to_have_text("1 Game over")
    press(page, "waiting")
    expect(page.locator("#waiting [data-game]")).to_have_attribute("data-game", cleared.id)
    press(page, "clear")
    expect(page.locator("#waiting")).to_be_hidden()


def test_a_card_that_moves_the_buttons_rests_them(visit, ada, bob):
    page = visit_as(visit, ada, "/", **PHONE)
    wait_for_socket(page)
    page.evaluate("""() => new MutationObserver(() => window.rested = true)
        .observe(document.querySelector('[data-action=create]'), {attributeFilter: ['disabled']})""")
    ada.sits_with(bob)
    page.wait_for_function("() => window.rested")
    expect(page.locator("[data-action=create]")).to_be_enabled()


def test_the_home_page_remembers_the_last_options_on_every_device(visit, ada):
    page = visit_as(visit, ada, "/")
    open_all_options(page)
    for chosen in ("[name=size][value='7']", "[name=clock][value='5+3']", "[name=listed]"):
        page.check(chosen)
    press(page, "create")
    page.wait_for_url("**/r/*")
    other = visit_as(visit, ada, "/")
    expect(other.locator("main summary").first).to_have_text("More options 7×7 · 5+3")
    press(other, "create")
    other.wait_for_url("**/r/*")
    state = ada.get(f"rooms/{room_id(other)}").json()
    assert (state["size"], state["clock"]["increment"], state["visibility"]) == (7, 3, "unlisted")


@pytest.mark.journey
def test_a_typed_code_joins_a_phone_that_is_in_a_game(visit, server, ada, bob):
    laptop, mobile = visit_as(visit, ada, "/me"), visit(bob.post("rooms", seat=1).json()["url"], **PHONE)
    press(mobile, "sit")
    click_move(mobile, "1a1", 0)
    typing = mobile.context.new_page()
    press(laptop, "add-device")
    typing.goto(f"{server.url}/link")
    typing.fill("[name=code]", "2222 2222")
    typing.keyboard.press("Enter")
    expect(typing.locator("#fault")).to_contain_text("mistyped")
    typing.fill("[name=code]", laptop.text_content("#code").lower().replace("-", " "))
    typing.keyboard.press("Enter")
    expect(typing.locator("main")).to_contain_text("This device will be Ada")
    submit_twice(typing, typing.locator("[data-action=join]"))
    expect(typing.locator("[data-game]")).to_have_attribute("data-game", room_id(mobile))
    expect(laptop.locator("[data-device]")).to_have_count(3)
    bob.post(f"rooms/{room_id(mobile)}/moves", move="1b1", ply=1)
    click_move(mobile, "1c1", 2)


@pytest.mark.journey
def test_a_rated_challenge_from_a_persons_page_to_its_ratings(visit, ada, bob):
    ada.beats(bob)
    page, other = visit_as(visit, ada, f"/p/{bob.id}", **PHONE), visit_as(visit, bob, "/")
    expect(page.locator("[data-score]")).to_have_text("1 – 0")
    page.click("main summary")
    page.check("[name=rated]")
    page.check("[name=side][value=light]")
    submit_twice(page, page.locator("[data-action=challenge]"))
    expect_status(page, "Waiting for Bob")
    expect(other.locator("#waiting [data-action=accept]")).to_have_count(1)
    card(other, room_id(page)).locator("a").click()
    expect(other.locator(".terms")).to_contain_text("Rated")
    press(other, "sit")
    expect(page.locator("#messages")).to_contain_text("All your games: you 1 – 0 Bob", use_inner_text=True)
    expect(page.locator("[data-action=undo], [data-action=branch]")).to_have_count(0)
    bob.post(f"rooms/{room_id(page)}/resign")
    expect(page.locator("[data-rating]")).to_have_text("Rating +162")
    expect(other.locator("#player-1")).to_contain_text("1338? −162")
    expect(other.locator("#messages")).to_contain_text("you 0 – 2 Ada", use_inner_text=True)
    press(page, "me")
    expect(page.get_by_role("img", name="between 1500 and 1662")).to_be_visible()


@pytest.mark.journey
def test_two_who_press_play_now_are_paired(visit, own_server):
    pages = [visit(own_server.url) for _ in range(2)]
    expect(pages[0].locator("#seekers")).to_contain_text("a public game")
    for page in pages:
        press(page, "play-now")
    for page in pages:
        expect_ply(page, 0)
    assert room_id(pages[0]) == room_id(pages[1])


def test_play_now_offers_the_computer_goes_on_looking_and_leaves_with_its_page(visit, own_server, connect):
    wait_for_socket(visit(own_server.url))  # Whoever is alone on the site gets the computer at once.
    gone = visit(own_server.url)
    press(gone, "play-now")
    expect(gone.locator("h1")).to_have_text("Looking for an opponent")
    gone.wait_for_load_state()
    gone.goto(f"{own_server.url}/rules")
    eventually(lambda: 'id="idle"' in gone.request.get(f"{own_server.url}/play").text())

    page = visit(own_server.url, **PHONE)
    page.fill("[name=name]", "Di")
    press(page, "play-now")
    expect(page.locator("#looking")).to_be_visible()
    page.reload()
    expect(page.locator("[data-action=computer]")).to_be_visible(timeout=20_000)
    other = visit(own_server.url)
    press(other, "play-now")
    for each in (page, other):
        expect_ply(each, 0)
        expect(each.locator(".countdown")).to_have_text(re.compile("0:[123]"))
    assert room_id(page) == room_id(other)
    expect(other.locator(".play")).to_contain_text("Di")


def test_from_my_page_to_a_challenge_and_to_being_forgotten_by_keyboard(visit, client, ada, bob):
    ada.beats(bob)
    page = visit_as(visit, ada, "/")
    for control in (".me", f'a.button[href="/p/{bob.id}"]', "[data-action=challenge]", ".me"):
        tab_to(page, control)
        with page.expect_navigation():
            page.keyboard.press("Enter")
    expect(page.locator("[data-game]")).to_have_count(2)
    for action in ("devices", "forget-me", "forget"):
        tab_to(page, f"[data-action={action}]")
        with page.expect_navigation():
            page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("You are forgotten")
    assert client.get(f"/api/people/{ada.id}").status_code == 404


@pytest.mark.parametrize("device", [{}, phone(320, 568) | {"locale": "de"}], ids=["desktop", "phone-german"])
def test_axe_finds_no_violation(visit, server, client, bob, device):
    me, bot = ApiUser(client, "W" * 40), ApiUser(client, "M" * 40, bot=True)
    ended = me.beats(bot, rated=True)
    bob.beats(me, size=7)
    challenge = bot.post("rooms", opponent=me.id, rated=True).json()["id"]
    me.post(f"people/{bob.id}/block")
    page, faults = visit_as(visit, me, "/", **device), []
    paths = [
        "/",
        "/me",
        f"/p/{bot.id}",
        f"/p/{bob.id}",
        f"/r/{challenge}",
        f"/r/{ended.id}",
        f"/rules?room={ended.id}",
    ]
    paths += ["/me/devices", "/me/not-you", "/me/forget", "/link", f"/link/{bob.link()['code']}"]
    urls = [page.request.post(server.url + path).url for path in ("/me/link", "/me/recovery", "/play")]
    for url in [server.url + path for path in paths] + urls:
        page.goto(url)
        faults += accessibility_problems(page)
    me.delete("pairing")
    assert faults == []


@pytest.mark.journey
def test_a_recovery_link_works_and_its_secret_is_in_no_request_line(visit, ada):
    page, asked = visit_as(visit, ada, "/me/devices"), []
    press(page, "recovery")
    link = page.locator("#link").input_value()
    page.reload()
    expect(page.locator("#link")).to_have_value(link)
    assert page.url == link
    other = visit(link.partition("/recover")[0])
    other.on("request", lambda request: asked.append(request.url.partition("#")[0]))
    other.goto(link)
    press(other, "join")
    expect(other.locator("h1")).to_have_text("Ada")
    assert asked
    assert not [url for url in asked if link.partition("#")[2] in url]
