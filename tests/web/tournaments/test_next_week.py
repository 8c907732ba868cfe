"""A teacher's next tournament: the same players again, a pasted list, and a Swiss of another length."""

import re

import pytest
from playwright.sync_api import expect

from tests.api import ApiTournament, ApiUser, problem, sign_in_with_cookie
from tests.browser.actions import PHONE, press, visit_as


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


def test_a_pasted_list_is_added_whole_or_not_at_all(client):
    tournament = ApiTournament(client, 1)
    host, pasted = sign_in_with_cookie(client, tournament.host), "Ada\tRossi\r\n\r\n Bo \r\nbo\r\nPupil 0\r\n"

    def paste(text):
        return host.post(f"/t/{tournament.id}/wooden", data={"name": text}, headers={"hx-request": "true"})

    refused = paste(f"Cy\n{'Long' * 11}")
    assert (refused.status_code, bool(re.search("LongLong.* is too long", refused.text))) == (422, True)
    for _ in range(2):
        assert paste(pasted).is_success
        assert list(tournament.column("name").values()) == ["Pupil 0", "Ada Rossi", "Bo", "bo 2"]
    assert problem(tournament.command("players", names=[f"P{n}" for n in range(300)])) == (
        409,
        "tournament_full",
    )
    assert problem(tournament.command("players", names=[" "])) == (422, "no_name")
    assert problem(ApiUser(client).post(f"{tournament.path}/players", names=["Eve"])) == (403, "not_the_host")
    assert len(tournament.state()["players"]) == 4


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
    press(host, "again")
    press(pupil, "next-tournament")
    expect(pupil.locator("#own")).to_contain_text("Pupil 0")
    press(pupil, "return")
    expect(host.locator("#standings h2")).to_have_text("Players: 1")
    host.click(".wooden summary")
    host.fill("#wooden [name=name]", "\n".join(f"Wood {number}" for number in range(8)))
    host.press("#wooden [name=name]", "Enter")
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


def test_the_host_is_told_of_skipped_names_a_lost_tap_and_players_who_are_only_invited(visit, client, relay):
    first = ApiTournament(client, 2)
    first.command("players", name="Dan", wooden=True)
    again = first.host.post("tournaments", again=first.id).json()["id"]
    host = visit_as(visit, first.host, "/")
    host.goto(f"{relay.url}/t/{again}")
    expect(host.locator("#invited")).to_have_text("Invited, but not joined yet: 2.")
    host.click(".wooden summary")
    host.fill("#wooden [name=name]", "dan\nLeo")
    host.press("#wooden [name=name]", "Enter")
    expect(host.locator("#notice")).to_have_text("Already here, so not added: “dan”.")
    relay.cut()
    expect(host.locator("#offline")).to_be_visible()
    press(host, "start")
    expect(host.locator("#notice")).to_contain_text("did not answer")
    relay.mend()
    expect(host.locator("#offline")).to_be_hidden()
    expect(host.locator("#notice")).to_contain_text("did not answer", use_inner_text=True)
