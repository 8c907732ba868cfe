"""A teacher's next tournament: the same players again, a pasted list, and a Swiss of another length."""

import re

import pytest
from playwright.sync_api import expect

from tests.api import ApiTournament, ApiUser, problem, sign_in_with_cookie
from tests.browser.actions import PHONE, press, visit_as, wait_for_socket


def again(tournament, **changes):
    made = tournament.host.post("tournaments", again=tournament.id, **changes).raise_for_status().json()
    return f"tournaments/{made['id']}"


def roll(client, path):
    players = client.get(f"/api/{path}").json()["players"]
    return {one["name"]: "invited" if one["invited"] else one["active"] for one in players}


def test_again_invites_the_devices_and_enters_the_wooden_players(client):
    tournament = ApiTournament(client, 5, size=3, chat="off", clock={"initial": 120}, rounds=2)
    stays, declines, removed, blocks, forgotten = tournament.players
    tournament.command("players", names=["Wood"]).raise_for_status()
    tournament.command(f"players/{removed.id}/remove").raise_for_status()
    blocks.post(f"people/{tournament.host.id}/block").raise_for_status()
    forgotten.delete("me").raise_for_status()
    tournament.command("finish").raise_for_status()
    assert problem(stays.post("tournaments", again=tournament.id)) == (403, "not_the_host")
    assert problem(stays.post("tournaments", again="nonesuch")) == (404, "no_such_tournament")

    path = again(tournament)
    assert roll(client, path) == {"Pupil 0": "invited", "Pupil 1": "invited", "Wood": True}
    assert "You are invited" in sign_in_with_cookie(client, stays).get("/").text
    assert problem(tournament.host.post(f"{path}/rounds", number=1)) == (409, "too_few_players")
    tournament.host.post(path, entries_open=False).raise_for_status()
    stays.post(f"{path}/players", name="Somebody else").raise_for_status()
    declines.post(f"{path}/players/{declines.id}/withdraw").raise_for_status()
    assert roll(client, path) == {"Pupil 0": True, "Pupil 1": False, "Wood": True}
    state = tournament.host.post(f"{path}/rounds", number=1).json()
    assert (state["name"], state["size"], state["chat"], len(state["rounds"][0]["games"])) == (
        "2B",
        3,
        "off",
        1,
    )


def test_other_fields_override_those_of_the_earlier_one(client):
    tournament = ApiTournament(client, 2, size=3, rules="expert", clock={"initial": 120})
    for changes, initial in (({}, [120, 120]), ({"clock": None}, None)):
        path = again(tournament, name="Week 2", format="round_robin", size=4, **changes)
        for player in tournament.players:
            player.post(f"{path}/players").raise_for_status()
        state = tournament.host.post(f"{path}/rounds", number=1).json()
        clock = tournament.room(state["rounds"][0]["games"][0])["clock"]
        assert (state["name"], state["format"], state["size"], state["rules"]) == (
            "Week 2",
            "round_robin",
            4,
            "expert",
        )
        assert (clock and clock["left"]) == initial


def test_a_second_tap_on_again_makes_no_second_tournament_and_a_deleted_one_is_not_offered(
    client, connect, server
):
    tournament = ApiTournament(client, 2)
    tournament.command("finish").raise_for_status()
    host, pupil = (
        sign_in_with_cookie(connect(server), one) for one in (tournament.host, tournament.players[0])
    )
    first, second = (host.post(f"/t/{tournament.id}/again").headers["location"] for _ in range(2))
    assert first == second != f"/t/{tournament.id}"
    assert f'href="{first}"' in pupil.get(tournament.url).text
    assert first not in client.get(tournament.url).text
    host.post(f"{first}/delete")
    assert first not in pupil.get(tournament.url).text


def test_a_pasted_list_is_shown_first_and_then_added_whole_or_not_at_all(client):
    tournament = ApiTournament(client, 1)
    host, path = sign_in_with_cookie(client, tournament.host), f"/t/{tournament.id}/wooden"
    pasted = "Name\r\nDaniel A\r\nDaniela\r\n\r\n Max \r\nmax\r\nMax 2\r\nPupil 0\r\n"
    page = host.post(path, data={"name": pasted}).text
    lines = re.findall(r'name="line" value="([^"]*)"', page)
    taken = re.findall(r'name="taken" value="(\d+)"[^>]* checked', page)
    assert lines == ["Name", "Daniel A", "Daniela", "Max", "max 3", "Max 2", "Pupil 0"]
    assert (taken, page.count('<small class="caution">')) == (list("12345"), 3)
    lines[-1], taken = "Pupil 0 B", [*taken, "6"]

    def add(*names):
        return host.post(f"{path}/list", data={"name": pasted, "line": names, "taken": taken})

    for last, cause in (("Max", "Two have this name"), ("Long" * 11, "at most 40"), ("", "Type a name")):
        assert cause in add(*lines[:-1], last).text
        assert len(tournament.state()["players"]) == 1
    for _ in range(2):
        assert add(*lines).status_code == 303
        assert list(tournament.column("name").values()) == ["Pupil 0", *lines[1:]]


def test_a_programs_list_drops_nobody_and_can_be_sent_again(client):
    tournament = ApiTournament(client, 1)
    for _ in range(2):
        tournament.command("players", names=["Max", "Max", "Max 2", "Leo N", "Leon", "Pupil 0"])
        assert list(tournament.column("name").values())[1:] == [
            "Max",
            "Max 3",
            "Max 2",
            "Leo N",
            "Leon",
            "Pupil 0 2",
        ]
    assert problem(tournament.command("players", names=[f"P{n}" for n in range(300)])) == (
        409,
        "tournament_full",
    )
    assert problem(tournament.command("players", names=[" "])) == (422, "no_name")
    assert problem(ApiUser(client).post(f"{tournament.path}/players", names=["Eve"])) == (403, "not_the_host")


def test_next_week_the_tablets_have_changed_hands(client, connect, server):
    tournament = ApiTournament(client, 4)
    tournament.command("finish").raise_for_status()
    host, first, second = (
        sign_in_with_cookie(connect(server), one) for one in (tournament.host, *tournament.players[:2])
    )
    assert f'data-tournament="{tournament.id}"' in host.get("/").text
    path, wiped, late = again(tournament), connect(server), connect(server)
    url = f"/t/{path.partition('/')[2]}"
    assert f'data-tournament="{tournament.id}"' not in host.get("/").text
    assert url in re.search(r'<section id="waiting".*?</section>', first.get("/").text, re.DOTALL)[0]

    def offered(page):
        return re.findall(r'data-action="pick"><bdi>([^<]+)', page.get(url).text)

    assert (offered(wiped), offered(first)) == (
        [f"Pupil {n}" for n in range(4)],
        ["Pupil 1", "Pupil 2", "Pupil 3"],
    )
    for _ in range(2):
        first.post(f"{url}/pick", data={"number": 1})
    assert "has just picked" in late.post(f"{url}/pick", data={"number": 1}, follow_redirects=True).text
    assert url not in second.get("/").text
    wiped.post(f"{url}/join", data={"name": " pupil 0"})
    second.post(f"{url}/pick", data={"number": 2})
    assert roll(client, path) == {"Pupil 0": True, "Pupil 1": True, "Pupil 2": True, "Pupil 3": "invited"}

    assert (
        "tournament&#39;s host"
        in late.post(f"{url}/command", data={"command": "unpick 2"}, follow_redirects=True).text
    )
    host.post(f"{url}/command", data={"command": "unpick 2"})
    assert offered(second) == ["Pupil 2", "Pupil 3"]
    host.post(f"{url}/command", data={"command": "to-wood 2"})
    tournament.players[3].post(f"{path}/players/player-3/withdraw").raise_for_status()
    assert roll(client, path) == {"Pupil 0": True, "Pupil 1": True, "Pupil 2": True, "Pupil 3": False}
    third = tournament.host.post("tournaments", again=path.partition("/")[2]).json()["id"]
    assert roll(client, f"tournaments/{third}") == {f"Pupil {n}": "invited" for n in range(4)}


def test_a_leaver_who_ended_a_round_robin_comes_back_and_a_host_reopens_one(client):
    tournament = ApiTournament(client, 3, format="round_robin")
    for number in (1, 2):
        (game,) = tournament.start(number)
        tournament.light_wins(game)
    games = tournament.column("games")
    leaver, other = (one for one in tournament.players if games[one.id] == 1)
    assert leaver.post(f"{tournament.path}/players/{leaver.id}/withdraw").json()["status"] == "finished"
    assert problem(other.post(f"{tournament.path}/players")) == (409, "tournament_over")
    assert problem(other.post(f"{tournament.path}/reopen")) == (403, "not_the_host")
    assert leaver.post(f"{tournament.path}/players/{leaver.id}/return").json()["status"] == "playing"
    tournament.light_wins(*tournament.start(3))
    assert (tournament.state()["status"], set(tournament.column("games").values())) == ("finished", {2})
    assert tournament.command("reopen").json()["status"] == "playing"
    tournament.command("players", name="Late", wooden=True).raise_for_status()
    assert (len(tournament.start(4)), tournament.state()["planned_rounds"]) == (1, 6)


@pytest.mark.parametrize(
    ("region", "row"),
    [
        ("es-MX", "0.5,1"),
        ("es-ES", "0,5;1"),
        ("de-CH", "0.5;1"),
        ("de", "0,5;1"),
        ("en-DE", "0,5;1"),
        ("xx-ZZ", "0.5,1"),
    ],
)
def test_a_spreadsheets_marks_follow_the_region_and_a_forfeit_is_no_game(client, region, row):
    tournament = ApiTournament(client, 4)
    drawn, _ = tournament.start()
    tournament.command(f"games/{drawn['number']}/result", result="1/2-1/2")
    tournament.command("rounds/1/end")
    text = client.get(f"/api/{tournament.path}/standings.csv", headers={"accept-language": region}).text
    assert (text.count(f"{row[-2]}{row}{row[-2]}"), sorted(tournament.column("games").values())) == (
        2,
        [0, 0, 1, 1],
    )


def test_a_running_swiss_gains_a_round_and_loses_one(client):
    tournament = ApiTournament(client, 6, rounds=1)
    games = tournament.start()
    assert tournament.command("", rounds=3).json()["planned_rounds"] == 3
    tournament.light_wins(*games)
    games = tournament.start(2)
    assert problem(tournament.command("", rounds=1)) == (409, "round_begun")
    assert problem(tournament.command("", rounds=21)) == (422, "bad_rounds")
    assert tournament.command("", rounds=2).json()["planned_rounds"] == 2
    tournament.light_wins(*games)
    assert (tournament.state()["status"], tournament.state()["ran_out_of_pairings"]) == ("finished", False)
    assert problem(tournament.command("", rounds=3)) == (409, "tournament_over")
    assert problem(ApiTournament(client, 0, format="arena").command("", rounds=2)) == (409, "not_a_swiss")


def test_from_the_podium_to_the_next_tournament_on_pages(visit, server, client):
    tournament = ApiTournament(client, 2)
    tournament.light_wins(*tournament.start())
    host = visit_as(visit, tournament.host, f"/t/{tournament.id}")
    pupil = visit_as(visit, tournament.players[0], f"/t/{tournament.id}", **PHONE)
    screen = visit(f"{server.url}/t/{tournament.id}/screen")
    wait_for_socket(screen)
    press(host, "again")
    expect(screen.locator("#code")).to_have_text(host.locator("#code").inner_text())
    press(pupil, "next-tournament")
    expect(pupil.locator("#own")).to_contain_text("Pupil 0")
    press(pupil, "return")
    expect(host.locator("#standings h2")).to_have_text("Players: 1")
    host.click(".wooden summary")
    host.fill("#wooden [name=name]", "\n".join(f"{n}\tWood\t{'ABCDEFGH'[n]}\t4C" for n in range(8)))
    host.press("#wooden [name=name]", "Enter")
    host.check("#column-3")
    expect(host.locator("[name=line]").first).to_have_value("Wood A 4C")
    press(host, "add-list")
    expect(host.locator("#standings h2")).to_have_text("Players: 9")
    press(host, "start")
    for action, rounds in (("more-rounds", 6), ("fewer-rounds", 5)):
        press(host, action)
        expect(host.locator("#progress")).to_contain_text(f"Round 1 of {rounds}")
    press(host, "bye")
    expect(host.locator("#pairings")).to_contain_text("gets no point")


CUT_OR_SMALL = """(smallest) => [...document.querySelectorAll(".wall-name, tbody a")].filter((name) => {
    const text = document.createRange();
    text.selectNodeContents(name);
    const [own, box] = [text, name.closest("ol, th")].map((each) => each.getBoundingClientRect());
    const isCut = own.right > box.right + 1 || own.bottom > box.bottom + 3;
    return name.checkVisibility() && (isCut || parseFloat(getComputedStyle(name).fontSize) < smallest);
}).map((name) => name.textContent)"""


@pytest.mark.parametrize("clock", [None, {"initial": 600}], ids=["untimed", "timed"])
def test_every_name_of_a_class_can_be_read_on_the_projector_and_the_print(visit, client, clock):
    tournament = ApiTournament(client, 0, clock=clock)
    names = [
        "Maria Rossi",
        "Alessandro Bianchi",
        "Massimiliano Della Rovere",
        "Wilhelmina Margaretha van Wijngaarden",
    ]
    for number in range(30):
        tournament.add_player(f"{names[number % 4]} {number}")
    page = visit(f"{tournament.url}/screen", viewport={"width": 1920, "height": 1080})
    expect(page.locator(".roll li:visible")).to_have_count(30)
    assert page.evaluate(CUT_OR_SMALL, 24) == []
    tournament.start()
    expect(page.locator("#boards li:visible")).to_have_count(15)
    assert page.evaluate(CUT_OR_SMALL, 20) == []
    page.set_viewport_size({"width": 703, "height": 1030})
    page.emulate_media(media="print")
    page.goto(f"{tournament.url}/print")
    assert page.evaluate(CUT_OR_SMALL, 13) == []


def test_the_host_is_told_of_namesakes_a_lost_tap_and_players_who_are_only_invited(visit, client, relay):
    first = ApiTournament(client, 2)
    first.command("players", name="Dan", wooden=True)
    again = first.host.post("tournaments", again=first.id).json()["id"]
    host = visit_as(visit, first.host, "/")
    host.goto(f"{relay.url}/t/{again}")
    expect(host.locator("#invited")).to_have_text("Invited, but not joined yet: 2.")
    host.click(".wooden summary")
    host.fill("#wooden [name=name]", "dan\nLeo")
    host.press("#wooden [name=name]", "Enter")
    expect(host.locator("#class-list")).to_contain_text("Somebody of this name is here already")
    press(host, "add-list")
    expect(host.locator("#class-list")).to_have_text("Players added: 1.")
    relay.cut()
    expect(host.locator("#offline")).to_be_visible()
    press(host, "start")
    expect(host.locator("#notice")).to_contain_text("did not answer")
    relay.mend()
    expect(host.locator("#offline")).to_be_hidden()
    expect(host.locator("#notice")).to_contain_text("did not answer", use_inner_text=True)
