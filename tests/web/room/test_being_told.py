"""Nothing that matters happens, or is lost, without a word."""

import re

import pytest
from playwright.sync_api import expect

from pylos.records.read import read_record
from pylos.records.record import Record
from pylos.records.write import write_record
from pylos.refusals import Refusal
from pylos.rules.family import game_of
from pylos.rules.history import History
from tests.api import ApiRoom, ApiUser, sign_in_with_cookie
from tests.browser.actions import choose_language, expect_status, open_all_options, press

DARK_FIRST = '[Position "light 1a1 dark turn dark"]\n'


def part(page, name):
    return re.search(rf'id="{name}"[^>]*>(.*?)</(p|div)>', page, re.DOTALL)[1]


def test_an_invitation_names_what_differs_above_its_button(client):
    plain = client.post("/api/rooms").json()["url"]
    assert 'class="terms"' not in client.get(plain).text
    url = client.post("/api/rooms", json={"size": 7, "rules": "expert", "clock": {"initial": 30}}).json()[
        "url"
    ]
    terms = re.search(r'class="terms"(.*?)data-action="sit"', client.get(url).text, re.DOTALL)[1]
    assert all(words in terms for words in ("7×7", "Expert", "full line", "0:30 each"))


def test_the_home_page_shows_the_options_that_it_remembers(client):
    client.post("/rooms", data={"game": "pylos", "size": 7, "clock": "custom", "minutes": "0.5"})
    assert "<b>7×7 · 0.5+3</b>" in client.get("/").text
    assert "data-remembered" not in client.get("/?ordinary=on").text


def test_a_greyed_button_says_when_it_returns_and_a_long_name_is_no_colour(client):
    ada, other = ApiUser(client, "Ada"), ApiUser(client, "Maximiliane Freifrau von Hohenlohe")
    ada.beats(other)
    room = ada.sits_with(other)
    room.play_all("1a1 1b1")
    room.post(0, "offers/draw")
    room.post(1, "offers/draw/decline")
    page = sign_in_with_cookie(client, ada).get(f"/r/{room.id}").text
    assert "Offer a draw <small>after 3 moves</small>" in page
    assert "you 1 – 0 Maximiliane" in part(page, "rivalry")


def test_strat_o_sphere_tells_of_a_fill_and_a_discard_for_a_round(client):
    room = ApiRoom(client, game="stratosphere")
    room.play_all("1a1 1b1 1b2 1a2 fill")
    told = part(client.get(f"/r/{room.id}").text, "last-move")
    assert told.endswith("filled the level. Spheres used: 22. White has no spheres left, and is out.")
    room.play_all("tomb")
    assert re.search(
        "is out. Black used the game.*s one discard", part(client.get(f"/r/{room.id}").text, "last-move")
    )


@pytest.mark.parametrize(
    "moves", ["1... 1b2 2. 1c3 1d4", "1. 1b2 2. 1c3 1d4", "1. 1b2 1c3\n2. 1d4", "1… 1b2\n2. 1c3 1d4"]
)
def test_dark_first_is_read_with_the_pages_numbers_or_an_older_records(moves):
    record = read_record(DARK_FIRST + moves)
    assert write_record(record).endswith("\n1... 1b2\n2. 1c3 1d4\n")


def test_a_missing_move_is_still_noticed_and_a_colour_that_is_out_shortens_a_round():
    with pytest.raises(Refusal, match="does not fit"):
        read_record(DARK_FIRST + "1... 1b2 2. 1c3 3. 1d4 1a2")
    history = History.of(game_of("stratosphere"), "1a1 1b1 1b2 1a2 fill tomb".split())
    while history.ply < 14:
        history = history.play(history.game.legal_moves(history.position)[0])
    text = write_record(Record(history, ("",) * 4, "?", None))
    assert len(re.search(r"\n3\. (.*)", text)[1].split()) < 4
    assert read_record(text).history.moves == history.moves


def test_somebody_who_takes_challenges_gets_their_pages_link(client, server):
    (ada := ApiUser(client)).post("me", open_to_all=True)
    assert f'value="{server.url}/p/{ada.id}"' in sign_in_with_cookie(client, ada).get("/me/devices").text


def test_taking_the_friends_seat_asks_first(visit, server):
    page = visit(server.url)
    press(page, "create")
    press(page, "ask-both")
    expect(page.locator("#ask-both")).to_contain_text("can only watch")
    expect_status(page, "Waiting")
    press(page, "both")
    expect(page.locator("main.one-device")).to_be_visible()


def test_back_after_a_refused_form_shows_the_form(visit, server):
    page = visit(server.url)
    open_all_options(page)
    page.check("[name=clock][value=custom]")
    page.fill("[name=minutes]", "0")
    press(page, "create")
    expect(page.locator("form .caution")).to_be_visible()
    page.goto(f"{server.url}/rules")
    page.go_back()
    expect(page.locator("[data-action=create]")).to_be_visible()


def test_a_position_that_is_being_set_up_outlasts_a_reload_and_a_change_of_language(visit, server):
    page = visit(f"{server.url}/analysis/set-up?size=3")
    page.click("[data-set-up='1b2']")
    page.check("[name=turn][value=dark]")
    page.wait_for_url("**turn+dark")
    page.reload()
    expect(page.locator("#verdict")).to_contain_text("Light 6, Dark 7")
    choose_language(page, "de")
    expect(page.locator("#verdict")).to_contain_text("Hell 6, Dunkel 7")
    expect(page.locator("[name='1b2'][value=light]")).to_be_checked()


@pytest.mark.parametrize("is_scripted", [True, False])
def test_an_embed_that_has_no_socket_asks_again_or_says_so(visit, server, client, is_scripted):
    page = visit(server.url)
    if is_scripted:
        page.route_web_socket("**/live*", lambda socket: socket.close())
    else:
        page.route("**/*.js*", lambda route: route.abort())
    page.goto(f"{server.url}/r/{(room := ApiRoom(client)).id}/embed")
    if is_scripted:
        room.play_all("1b2")
        expect(page.locator("[data-cell='1b2']")).to_be_visible()
        page.route("**/embed*", lambda route: route.abort())
    expect(page.locator("#offline" if is_scripted else "#not-live")).to_be_visible()
