import re

import pytest
from playwright.sync_api import expect

from tests.api import ApiTournament, ApiUser, bearer, problem, sign_in_with_cookie
from tests.browser.accessibility import accessibility_problems
from tests.browser.actions import PHONE, press, visit_as
from tests.server import Server
from tests.web.safety.visitors import Visitor


def places_of(tournament):
    pages = (f"/t/{tournament.id}{each}" for each in ("", "/screen", "/print", "/standings.csv"))
    return [*pages, f"/api/{tournament.path}", f"/api/{tournament.path}/standings.csv"]


def test_a_rude_name_is_hidden_where_strangers_read_and_its_owner_is_told(tmp_path, connect):
    with Server(tmp_path, blocked_words="Mr Snape, dummy") as server:
        client = connect(server)
        for name in ("Sh1thead", "mr. snape"):
            owner, bob = ApiUser(client, name), ApiUser(client, "Bob")
            listed, private = owner.sits_with(bob, visibility="listed"), owner.sits_with(bob)
            owner.post(f"rooms/{bob.beats(ApiUser(client)).id}/chat", text="hi").raise_for_status()
            pages = f"/ /tv /r/{listed.id} /p/{owner.id} /r/{private.id}/embed /r/{bob.games()[0]}"
            routes = f"rooms rooms/{listed.id} rooms/{listed.id}/record people/{owner.id}"
            for path in [*pages.split(), *(f"/api/{each}" for each in routes.split())]:
                assert name not in client.get(path).raise_for_status().text, path
            head, body = (
                sign_in_with_cookie(connect(server), bob).get(f"/r/{private.id}").text.split("<body>")
            )
            assert (name in head, name in body, private.state()["players"][0]["name"]) == (False, True, name)
            assert (owner.get("me").json()["name"], owner.get("me").json()["name_is_hidden"]) == (name, True)
            assert "data-name-hidden" in sign_in_with_cookie(connect(server), owner).get("/").text


def test_what_a_tournaments_host_types_is_shown_as_typed(client):
    tournament, names = ApiTournament(client, 1, name="Club Caballo Negro"), ["Ana Negro", "Philip Dick"]
    tournament.command("players", names=names).raise_for_status()
    tournament.command("players/player-0/name", name="Giovanni Verga").raise_for_status()
    for path in places_of(tournament):
        assert sorted(
            set(re.findall("Ana Negro|Philip Dick|Giovanni Verga", client.get(path).text))
        ) == sorted([*names, "Giovanni Verga"]), path
    assert "<h1>Club Caballo Negro</h1>" in client.get(f"/t/{tournament.id}").text


def test_a_doubtful_name_that_a_pupil_types_waits_for_the_host(client, server, connect):
    tournament = ApiTournament(client, 1)
    pupil = tournament.add_player("Ana Negro")
    room = tournament.start()[0]["room"]
    own, teacher = (sign_in_with_cookie(connect(server), each) for each in (pupil, tournament.host))
    places = [*places_of(tournament), f"/r/{room}", f"/api/rooms/{room}", f"/t/{tournament.id}/players/1"]
    assert [path for path in places if "Negro" in client.get(path).text] == []
    assert [
        path for path in places if "Negro" not in teacher.get(path).text and "/api/" not in path
    ] == places[1:3]
    assert re.search("Ana Negro.*once the host has allowed", own.get(places[0]).text, re.DOTALL)
    (entry,) = [each for each in pupil.get(tournament.path).json()["players"] if each["id"] == pupil.id]
    assert (entry["name"], entry["name_is_hidden"]) == ("Ana Negro", True)
    teacher.post(f"/t/{tournament.id}/command", data={"command": "allow 1"})
    assert [path for path in places if "Ana Negro" not in client.get(path).text] == []


@pytest.mark.journey
def test_the_host_allows_a_name_with_one_tap(visit, server, client):
    tournament = ApiTournament(client, 0)
    teacher, pupil = (
        visit_as(visit, tournament.host, f"/t/{tournament.id}", **PHONE),
        visit(tournament.url, **PHONE),
    )
    pupil.fill("[name=name]", "Philip Dick")
    press(pupil, "join")
    expect(pupil.locator("[data-name-hidden]")).to_be_visible()
    expect(teacher.locator("#doubtful")).to_contain_text("Philip Dick")
    assert accessibility_problems(teacher) == []
    press(teacher, "allow")
    expect(pupil.locator("#standings")).to_contain_text("Philip Dick")
    expect(pupil.locator("[data-name-hidden]")).to_have_count(0)


def test_the_sites_host_allows_a_word_and_takes_that_back(site, host, connect):
    client = connect(site)
    room = ApiUser(client, "Giovanni Verga").sits_with(ApiUser(client), visibility="listed")

    def is_shown():
        return {"Verga" in client.get(path).text for path in ("/", room.path, f"/r/{room.id}")}

    assert is_shown() == {False}
    host.post("/admin/names", data={"word": " VERGA "})
    assert is_shown() == {True}
    host.post("/admin/names", data={"word": "verga", "disallow": "on"})
    assert is_shown() == {False}


def test_a_name_that_was_reset_cannot_be_typed_again_until_the_host_allows_it(site, host, connect):
    client = connect(site)
    eve, namesake = ApiUser(client, "Ada smells"), ApiUser(client, "Ada smells")
    report = ApiUser(client).post("reports", person=eve.id).json()["id"]
    host.post(f"/admin/reports/{report}", data={"action": "reset-name"})
    waiting, tournament, browser = (
        namesake.post("rooms").json()["id"],
        ApiTournament(client, 0),
        Visitor(connect(site)),
    )
    for name in ("Ada smells", "ADA  Smélls!"):
        for path in ("me", "people", "rooms", f"rooms/{waiting}/seats", f"{tournament.path}/players"):
            assert problem(eve.post(path, name=name)) == (422, "name_reset"), path
        said = client.post(
            f"/api/rooms/{waiting}/chat", json={"text": "hi", "name": name}, headers=bearer(eve.token)
        )
        assert problem(said) == (422, "name_reset")
        assert browser.send("/rooms", name=name).status_code == 422
    host.post("/admin/names", data={"word": "Ada smells"})
    assert eve.post("me", name="Ada smells").status_code == 200
