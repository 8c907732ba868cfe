"""Blocks and bans hold, whatever the other does with their browser."""

import re
import signal
import sqlite3
from contextlib import closing

import pytest
from websockets.sync.client import connect as open_socket

from tests.api import ApiTournament, ApiUser, eventually, problem, recover, sign_in_with_cookie
from tests.web.safety.visitors import Visitor, sign_in_as_host


@pytest.fixture
def people(site, connect):
    return [Visitor(connect(site), name) for name in ("Ada", "Bob", "Eve")]


def block(visitor, room, line=1, **more):
    assert (
        visitor.client.post("/report", data={"room": room, "line": line, "block": "on", **more}).status_code
        == 303
    )


def unblock_all(visitor):
    for path in re.findall(r'action="(/me/blocks/\w+/lift)"', visitor.sees("/me/devices")):
        visitor.client.post(path)


def test_after_a_block_neither_writes_and_the_lines_leave_every_page(site, people):
    ada, _, eve = people
    room = ada.plays(eve)
    eve.says(room, "you stink")
    ada.says(room, "stop it")
    cookie = {"cookie": f"pylos_visitor={ada.client.cookies['pylos_visitor']}"}
    with open_socket(f"{site.socket_url}/r/{room}/live", additional_headers=cookie) as socket:
        assert "you stink" in socket.recv(10)
        block(ada, room)
        assert "you stink" not in eventually(lambda: 'id="lines"' in (text := socket.recv(10)) and text)
    refused = [each.says(room, "again") for each in (ada, eve)]
    assert [reply.status_code for reply in refused] == [403, 403]
    whole = ada.client.get(f"/r/{room}", headers={"hx-request": "true"})
    moved = ada.send(f"/r/{room}/move", ply=0, undos=0, taps="1a1")
    for page in (refused[0].text, whole.text, moved.text, ada.sees(f"/r/{room}")):
        assert ("stop it" in page, "you stink" in page) == (True, False)
    assert "stop it" not in eve.sees(f"/r/{room}")
    unblock_all(ada)
    assert "you stink" in ada.sees(f"/r/{room}")


@pytest.mark.parametrize(
    "steps", ["block leave", "leave block", "leave leave block leave", "block forget", "leave forget block"]
)
def test_a_block_follows_the_device(people, steps):
    ada, bob, eve = people
    room = ada.plays(bob)
    eve.says(room, "boo")
    ada.presses(room, "resign")
    for step in steps.split():
        if step == "block":
            block(ada, room)
        else:
            eve.client.post("/me/not-you" if step == "leave" else "/me/forget")
            eve.name = "Newname"
            eve.makes_a_room()
    assert eve.says(room, "boo again").status_code == 403
    assert eve.send(f"/r/{ada.makes_a_room()}/sit").status_code == 403
    assert "Newname" not in ada.sees("/me/devices") + ada.sees(f"/p/{eve.id}") + ada.sees("/me/data.json")
    unblock_all(ada)
    assert eve.says(room, "sorry").is_success


def test_a_pupil_who_borrowed_a_blocked_tablet_is_free_once_they_give_it_back(people, site, connect):
    ada, bob, tablet = people
    room, pupil = ada.plays(bob), ApiUser(connect(site))
    tablet.says(room, "boo")
    ada.presses(room, "resign")
    block(ada, room)
    tablet.client.post("/me/not-you")
    sign_in_with_cookie(tablet.client, pupil)
    assert tablet.says(room, "hello").status_code == 403
    tablet.client.post("/me/not-you")
    assert pupil.post(f"rooms/{room}/chat", text="hello").status_code == 201


def test_a_block_stays_through_a_merge_and_a_recovery(people, site, connect):
    ada, _, eve = people
    room, other = ada.plays(eve), ApiUser(connect(site))
    eve.says(room, "boo")
    link = eve.client.post("/me/recovery").headers["location"]
    block(ada, room)
    eve.client.post(f"/link/{other.link()['code']}", data={"bring": eve.id})
    assert problem(other.post(f"rooms/{room}/chat", text="boo")) == (403, "not_welcome")
    recover((elsewhere := Visitor(connect(site))).client, link)
    assert elsewhere.says(room, "boo").status_code == 403
    assert ada.sees("/me/devices").count("data-blocked") == 1


def test_a_ban_finds_a_browser_that_started_afresh_before_the_report(people, host):
    ada, bob, eve = people
    room = ada.plays(bob)
    eve.says(room, "boo")
    eve.client.post("/me/not-you")
    lobby_room = eve.makes_a_room(open="on")
    ada.presses(room, "resign")
    ada.client.post("/report", data={"room": room, "line": 1, "report": "on"})
    assert lobby_room in bob.sees("/")
    report = re.search(r'data-report="(\w+)"', host.get("/admin").text)[1]
    host.post(f"/admin/reports/{report}", data={"action": "ban"})
    assert (eve.says(room, "boo").status_code, lobby_room in bob.sees("/")) == (403, False)
    eve.client.post("/me/not-you")
    assert eve.says(room, "boo").status_code == 403


def test_blocking_a_pupil_does_not_tell_who_they_are_elsewhere(site, connect):
    tournament, pupil = ApiTournament(connect(site), 1), ApiUser(connect(site), "Realname")
    pupil.post(f"{tournament.path}/players", name="Pupil 7").raise_for_status()
    classmate, outsider = sign_in_with_cookie(connect(site), tournament.players[0]), connect(site)
    form = {"tournament": tournament.id, "entrant": 1, "block": "on"}
    assert [each.post("/report", data=form).status_code for each in (classmate, outsider)] == [303, 422]
    for path in ("/me/devices", "/me/data.json"):
        assert re.findall(f"Pupil 7|Realname|{pupil.id}", classmate.get(path).text) == ["Pupil 7"]
    answers = [
        problem(tournament.players[0].post(f"{tournament.path}/players/{person}/withdraw"))
        for person in (pupil.id, ApiUser(outsider).id)
    ]
    assert answers == [(403, "not_the_host")] * 2


@pytest.mark.parametrize(
    ("action", "fails", "left"),
    [
        ("ban", "UPDATE ON rooms", "SELECT count(*) FROM rooms WHERE visibility = 'open'"),
        ("reset-name", "UPDATE ON rooms", "SELECT count(*) FROM rooms WHERE details LIKE '%Evil%'"),
        ("delete-room", "DELETE ON rooms", "SELECT count(*) FROM rooms WHERE status != 'waiting'"),
    ],
)
def test_an_action_that_was_cut_short_finishes_by_itself(own_server, connect, action, fails, left):
    host, eve, ada = (
        sign_in_as_host(own_server, connect(own_server)),
        *(ApiUser(connect(own_server), name) for name in ("Evil", "Ada")),
    )
    first = game = eve.sits_with(ada)
    first.post(0, "chat", text="boo")
    for _ in range(12):
        game.post(0, "resign")
        game = game.rematch()
    for _ in range(30):
        eve.post("rooms", visibility="open").raise_for_status()
    report = ada.post("reports", room=first.id, line=1).json()["id"]
    with closing(sqlite3.connect(own_server.database, isolation_level=None)) as database:
        # The database fails once a few rooms are left, which is where a crash would do most harm.
        database.execute(
            f"CREATE TRIGGER crash BEFORE {fails} WHEN ({left}) < 3 BEGIN SELECT RAISE(ABORT, ''); END"
        )
        assert host.post(f"/admin/reports/{report}", data={"action": action}).status_code == 503
        own_server.stop(signal.SIGKILL)
        assert database.execute(left).fetchone()[0] >= 2
        database.execute("DROP TRIGGER crash")
        own_server.start()
        eventually(lambda: database.execute(left).fetchone() == (0,))


def test_the_name_under_which_a_blocked_person_joins_their_victims_tournament_waits_for_the_host(
    site, connect
):
    tournament, eve = ApiTournament(connect(site), 1), ApiUser(connect(site))
    (ada,) = tournament.players
    ada.post(f"people/{eve.id}/block")
    eve.post(f"{tournament.path}/players", name="Ada cant play").raise_for_status()
    room = tournament.start()[0]["room"]
    assert "cant play" not in ada.get(tournament.path).text + ada.get(f"rooms/{room}").text
    assert tournament.column("name")[eve.id] == "Ada cant play"
    assert tournament.column("name_is_hidden") == {ada.id: False, eve.id: True}


def test_somebody_is_warned_before_they_sit_down_with_a_person_whom_they_blocked(people):
    ada, bob, eve = people
    eve.says(room := ada.plays(eve), "you stink")
    block(ada, room)
    waiting = f"/r/{eve.makes_a_room()}"
    assert ["data-blocked" in each.sees(waiting) for each in (ada, bob, eve)] == [True, False, False]


def test_a_report_arrives_although_its_line_was_forgotten_meanwhile(people, host):
    ada, _, eve = people
    eve.says(room := ada.plays(eve), "send me a photo")
    eve.client.post("/me/forget", data={"person": eve.id})
    assert "send me a photo" not in ada.sees(f"/r/{room}")
    form = {"room": room, "line": 1, "report": "on", "block": "on", "reason": "She asked for a photo"}
    assert ada.client.post("/report", data=form).status_code == 303
    assert "She asked for a photo" in host.get("/admin").text
