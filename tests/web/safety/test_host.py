import re
import sqlite3
from contextlib import closing

import psutil
import pytest
from playwright.sync_api import expect

from app import dates
from app.settings import Settings
from app.study.collection import daily
from app.web.admin.checks import full_disks
from tests.api import ApiTournament, ApiUser, eventually, problem
from tests.browser.accessibility import accessibility_problems
from tests.browser.actions import PHONE, centre_of, press, touch
from tests.hosting.routes import all_routes
from tests.server import Server, admin_link, pylos
from tests.web.safety.visitors import Visitor, sign_in_as_host

MARKUP = "<img src=x onerror=f()>"


def command(site, *arguments):
    return pylos(site.folder, *arguments, database_url=site.environment["PYLOS_DATABASE_URL"])


def act(host, report, action):
    assert host.post(f"/admin/reports/{report}", data={"action": action}).status_code == 303


def test_no_route_of_the_hosts_page_answers_anybody_else(site, connect):
    routes = [route for route in all_routes() if route.path.startswith("/admin")]
    assert len(routes) >= 10
    unused, client = admin_link(site).rpartition("/")[2], connect(site)
    ended = sign_in_as_host(site, connect(site))
    old = ended.cookies["pylos_admin"]
    ended.post("/admin/leave")
    for route in routes:
        for cookie in ("", "pylos_admin=", "pylos_admin=x", f"pylos_admin={unused}", f"pylos_admin={old}"):
            reply = client.request(route.method, route.path.format("x"), headers={"cookie": cookie})
            assert reply.status_code == 404, (str(route), cookie)


def test_a_link_works_once_and_the_command_line_ends_every_session(site, connect):
    link, browser = admin_link(site), connect(site)
    assert 'data-action="enter"' in connect(site).get(link).text
    browser.post(link)
    assert browser.get("/admin").status_code == 200
    assert connect(site).post(link).status_code == 404
    assert (
        browser.post(
            "/admin/bans", data={"person": "x"}, headers={"origin": "https://example.org"}
        ).status_code
        == 403
    )
    unused = admin_link(site)
    assert command(site, "admin", "--end-sessions").returncode == 0
    assert (browser.get("/admin").status_code, browser.get(unused).status_code) == (404, 404)


def test_secrets_are_stored_as_hashes_and_expire_and_an_open_report_does_not(own_server, connect):
    host, link = sign_in_as_host(own_server, connect(own_server)), admin_link(own_server)
    read, unread = (ApiUser(host).post("reports", person=ApiUser(host).id).json()["id"] for _ in range(2))
    act(host, read, "dismiss")
    with closing(sqlite3.connect(own_server.database, isolation_level=None)) as database:
        stored = "".join(database.iterdump())
        assert host.cookies["pylos_admin"] not in stored
        assert link.rpartition("/")[2] not in stored
        database.execute("UPDATE admin_secrets SET until = until - 601")
        assert (host.get(link).status_code, host.get("/admin").status_code) == (404, 200)
        database.execute("UPDATE admin_secrets SET until = until - 7 * 86400")
        assert host.get("/admin").status_code == 404
        database.execute("UPDATE reports SET at = at - 400 * 86400")
        own_server.stop()
        own_server.start()
        eventually(lambda: database.execute("SELECT id FROM reports").fetchall() == [(unread,)])


def test_a_report_keeps_the_line_as_text_and_the_host_acts_on_it(site, host, connect):
    client = connect(site)
    ada, eve = ApiUser(client, "Ada"), ApiUser(client, f"Eve {MARKUP}")
    room = ada.sits_with(eve)
    for seat, text in ((0, "before it"), (1, f"insult {MARKUP}"), (0, "after it")):
        room.post(seat, "chat", text=text)
    room.post(0, "resign")
    room.post(0, "offers/rematch")
    rematch = room.post(1, "offers/rematch/accept").json()["rematch"]
    tournament = ApiTournament(client, 1)
    eve.post(f"{tournament.path}/players").raise_for_status()
    made = ada.post("reports", room=room.id, line=2, reason=f"rude {MARKUP}")
    report = made.json()["id"]
    assert made.status_code == 201
    assert ada.post("reports", room=room.id, line=2).json()["id"] == report
    page = host.get("/admin").text
    assert all(
        words in page for words in ("before it", "insult &lt;img", "after it", "Eve &lt;img", "rude &lt;img")
    )
    assert MARKUP not in page

    act(host, report, "remove-line")
    act(host, report, "reset-name")
    for each in (room.id, rematch):
        assert [line["text"] for line in ada.get(f"rooms/{each}/chat").json()] == [
            "before it",
            "after it",
        ]
    for path in (room.path, f"/api/rooms/{rematch}", f"/api/people/{eve.id}", f"/api/{tournament.path}"):
        assert "Eve" not in client.get(path).text
    eve.delete("me")
    act(host, report, "delete-room")
    assert client.get(f"/api/rooms/{rematch}").status_code == 404
    page = host.get("/admin").text
    assert [words in page for words in ("after it", "Eve &lt;img", "insult")] == [True, True, False]
    act(host, report, "dismiss")
    assert report not in host.get("/admin").text
    assert re.findall(r"<li><b>(.*?)</b>", host.get("/admin/log").text)[:4] == [
        "Dismiss",
        "Delete room",
        "Reset name",
        "Remove line",
    ]


def test_dismissing_a_report_closes_the_others_of_the_same_thing(site, host, connect):
    client = connect(site)
    eve = ApiUser(client, "Evelyn")
    reports = [ApiUser(client).post("reports", person=eve.id).json()["id"] for _ in range(2)]
    act(host, reports[0], "dismiss")
    assert not set(reports) & set(re.findall(r'data-report="(\w+)"', host.get("/admin").text))


def test_the_host_removes_any_line_that_a_report_of_a_name_shows(site, host, connect):
    ada, eve = Visitor(connect(site), "Ada"), Visitor(connect(site), "Evita")
    room = ada.plays(eve)
    for text in ("first jibe", "second jibe"):
        eve.says(room, text)
    ada.client.post("/report", data={"room": room, "seat": 1, "report": "on"})
    report, form = re.search(r'data-report="(\w+)"(.*?)</form>', host.get("/admin").text, re.DOTALL).groups()
    assert re.findall(r'name="line" value="(\d)" data-action="remove-line"', form) == ["1", "2"]
    host.post(f"/admin/reports/{report}", data={"line": 1})
    for page in (ada.sees(f"/r/{room}"), host.get("/admin").text):
        assert re.findall(r"\w+ jibe", page) == ["second jibe"]


def test_the_host_is_told_of_a_report_on_every_page(own_server, connect):
    host, ada = sign_in_as_host(own_server, connect(own_server)), Visitor(connect(own_server))
    assert "data-reports" not in host.get("/rules").text
    ada.client.post("/report", data={"person": ApiUser(connect(own_server)).id, "report": "on"})
    assert ("data-reports" in host.get("/rules").text, "data-reports" in ada.sees("/rules")) == (True, False)
    host.post("/admin/leave")
    assert "data-reports" not in host.get("/rules").text


def test_reports_are_limited_for_each_person(site, connect):
    client = connect(site)
    ada, bob = ApiUser(client), ApiUser(client)
    assert problem(ada.post("reports", person=ada.id)) == (422, "bad_report")
    assert problem(ada.post("reports", person=bob.id, reason="x" * 501)) == (422, "reason_too_long")
    assert problem(ada.post("reports")) == (422, "malformed_request")
    assert [ada.post("reports", person=ApiUser(client).id).status_code for _ in range(11)] == [201] * 10 + [
        429
    ]
    assert bob.post("reports", person=ada.id).status_code == 201


def test_a_ban_closes_the_public_parts_and_can_be_lifted(site, connect):
    client = connect(site)
    eve, bot = ApiUser(client, "Eve"), ApiUser(client, "Bot", bot=True)
    room, challenge = eve.sits_with(bot, visibility="listed"), eve.post("rooms", opponent=bot.id).json()["id"]
    open_room, listed = (bot.post("rooms", visibility=kind).json()["id"] for kind in ("open", "listed"))
    assert command(site, "ban", f"{site.url}/p/{eve.id}").returncode == 0
    assert room.state()["visibility"] == "unlisted"
    assert client.get(f"/api/rooms/{challenge}").json()["status"] == "finished"
    room.tokens = room.seat_tokens
    for refused in (
        eve.post("rooms", visibility="listed"),
        eve.post("rooms", opponent=bot.id, visibility="unlisted"),
        eve.post(f"rooms/{open_room}/seats"),
        eve.post("pairing"),
        eve.post(f"rooms/{room.id}/chat", text="hi"),
        room.post(0, "chat", text="hi"),
    ):
        assert problem(refused) == (403, "banned")
    assert eve.get("me").json()["banned"]
    assert eve.post("rooms", visibility="unlisted").status_code == 201
    assert eve.post(f"rooms/{listed}/seats").status_code == 201
    assert client.get(f"/api/rooms/{listed}").json()["visibility"] == "unlisted"
    assert ApiUser(client).post("rooms", visibility="listed").status_code == 201
    assert command(site, "unban", eve.id).returncode == 0
    assert eve.post("rooms", visibility="listed").status_code == 201
    assert "there is no person" in command(site, "ban", "nobody").stderr


@pytest.mark.parametrize("escape", ["/me/forget", "/me/not-you"])
def test_a_ban_stays_with_the_device(site, host, connect, escape):
    eve = Visitor(connect(site), "Eve")
    eve.makes_a_room()
    first = eve.id
    host.post("/admin/bans", data={"person": first})
    for _ in range(2):
        eve.client.post(escape)
        eve.client.post(escape)
        assert eve.send("/rooms", listed="on").status_code == 403
        assert eve.id != first
        assert "data-banned" in eve.sees("/")
    host.post("/admin/bans", data={"person": first, "lift": "on"})
    assert eve.send("/rooms", listed="on").status_code == 303
    assert first not in host.get("/admin/bans").text


@pytest.mark.parametrize("escape", ["/me/forget", "/me/not-you"])
def test_leaving_before_the_host_looks_does_not_escape_a_ban(site, host, connect, escape):
    eve = Visitor(connect(site), "Eve")
    eve.makes_a_room()
    report = ApiUser(connect(site)).post("reports", person=eve.id).json()["id"]
    eve.client.post(escape)
    assert eve.send("/rooms", listed="on").status_code == 303
    act(host, report, "ban")
    assert eve.send("/rooms", listed="on").status_code == 403
    assert command(site, "unban", eve.id).returncode == 0
    assert eve.send("/rooms", listed="on").status_code == 303


@pytest.mark.slow
def test_a_double_tap_dismisses_one_report(own_server, connect, visit):
    client = connect(own_server)
    for _ in range(3):
        ApiUser(client).post("reports", person=ApiUser(client, "Eve").id)
    page = visit(own_server.url + admin_link(own_server), **PHONE)
    press(page, "enter")
    page.context.add_init_script("Date.now = () => 0")  # The second tap is in time, however slow the page.
    page.wait_for_url("**/admin")
    page.reload()
    at = centre_of(page.locator("[data-action=dismiss]").first)
    with page.expect_navigation():
        touch(page, at)
    touch(page, at)
    page.reload()
    expect(page.locator("[data-report]")).to_have_count(2)


@pytest.mark.parametrize("banned", [0, 1], ids=["merged", "target"])
def test_a_merge_does_not_wash_a_ban_off(site, host, connect, banned):
    merged, target = both = ApiUser(connect(site)), ApiUser(connect(site))
    host.post("/admin/bans", data={"person": both[banned].id})
    merged.post("links/redeem", code=target.link()["code"]).raise_for_status()
    assert [each.post("rooms", visibility="listed").status_code for each in both] == [403, 403]
    assert command(site, "unban", both[banned].id).returncode == 0
    assert target.post("rooms", visibility="listed").status_code == 201


def test_a_banned_tablet_does_not_ban_the_next_pupil_elsewhere(site, host, connect):
    tablet, ada = Visitor(connect(site)), ApiUser(connect(site))
    tablet.makes_a_room()
    host.post("/admin/bans", data={"person": tablet.id})
    tablet.client.post("/me/not-you")
    tablet.client.post(f"/link/{ada.link()['code']}")
    assert tablet.id == ada.id
    assert (
        tablet.send("/rooms", listed="on").status_code,
        ada.post("rooms", visibility="listed").status_code,
    ) == (403, 201)


def test_activity_is_counted_by_week_and_day(site, host, connect):
    def today():
        page = host.get("/admin/activity").text
        return [int(each) for each in re.findall(r"<b>(\d+)</b>(?: <span|.*>Today<)", page)]

    client, before = connect(site), today()
    ada, puzzle = ApiUser(client), daily(dates.today())
    for _ in range(3):
        ada.beats(ApiUser(client))
    ada.post(f"puzzles/{puzzle.id}/tries", moves=puzzle.solution).raise_for_status()
    assert [now - was for now, was in zip(today(), before, strict=True)] == [3, 3, 4, 4, 1, 1]


def test_faults_of_the_set_up_are_named(tmp_path, connect):
    behind_a_proxy = {"host": "club.test", "x-forwarded-for": "192.0.2.1", "x-forwarded-proto": "https"}
    with Server(tmp_path, trusted_proxies="none") as server:
        page = sign_in_as_host(server, connect(server)).get("/admin/server", headers=behind_a_proxy).text
    assert all(words in page for words in ("PYLOS_TRUSTED_PROXIES", "notifications can", "PYLOS_CONTACT"))
    with Server(tmp_path, rate_limits="on", contact="mailto:a@example.org") as server:
        page = sign_in_as_host(server, connect(server)).get("/admin/server", headers=behind_a_proxy).text
        assert "data-fault" not in page


def test_little_disk_is_named(tmp_path):
    settings = Settings(database_url=f"sqlite:///{tmp_path}/pylos.db", tables_dir=tmp_path / "not-yet")
    (fault,) = full_disks(settings, little=10**18)
    assert fault.endswith("MB of disk is free for the database.")
    assert full_disks(settings, little=1) == []


def solvers_of(*servers):
    children = [child for server in servers for child in psutil.Process(server.process.pid).children()]
    return [child for child in children if child.status() != psutil.STATUS_ZOMBIE and child.nice() == 19]


@pytest.mark.slow
def test_the_solver_runs_at_low_priority_and_goes_on_after_a_restart(own_server, connect, tmp_path):
    host = sign_in_as_host(own_server, connect(own_server))
    host.post("/admin/solve", data={"size": 3})
    (solver,) = eventually(lambda: solvers_of(own_server), 60)
    solver.suspend()
    assert "Solving 3×3" in host.get("/admin/server").text
    own_server.stop()
    own_server.start()
    eventually(lambda: "Solving 3×3" not in host.get("/admin/server").text, 240)
    assert [path.name for path in tmp_path.rglob("*.table")] == ["pylos-3-classic.table"]


@pytest.mark.slow
def test_actions_reach_open_pages_of_another_process_and_one_solver_runs(postgres, tmp_path, connect, visit):
    settings = {"database_url": postgres.new_database()}
    with Server(tmp_path, **settings) as one, Server(tmp_path, **settings) as other:
        admin = visit(one.url + admin_link(one), **PHONE)
        press(admin, "enter")
        page, ada = visit(other.url), Visitor(connect(other), "Ada")
        page.fill("[name=name]", "Eve")
        press(page, "create")
        page.wait_for_url("**/r/*")
        room = page.url.rpartition("/")[2]
        ada.send(f"/r/{room}/sit", name="Ada")
        page.fill("#say [name=text]", "insult")
        press(page, "say")
        expect(page.locator("#lines")).to_contain_text("insult")
        ada.client.post("/report", data={"room": room, "line": 1, "report": "on"})
        admin.reload()
        assert accessibility_problems(admin) == []
        press(admin, "remove-line")
        expect(page.locator("#lines li")).to_have_count(0)
        press(admin, "reset-name")
        expect(page.locator(".player.yours")).not_to_contain_text("Eve")
        press(admin, "ban")
        expect(page.locator("#standing")).to_contain_text("has banned you")
        admin.click("main summary")
        press(admin, "delete-room")
        expect(page.locator("h1")).to_have_text("No game at this table")

        hosts = [sign_in_as_host(one, connect(each)) for each in (one, other)]
        hosts[0].post("/admin/solve", data={"size": 3})
        (solver,) = eventually(lambda: solvers_of(one, other), 60)
        solver.suspend()
        hosts[1].post("/admin/solve", data={"size": 3})
        solver.resume()
        eventually(lambda: "Solving 3×3" not in hosts[1].get("/admin/server").text, 240)
        assert (one.log.read_text() + other.log.read_text()).count("solving size 3") == 1
