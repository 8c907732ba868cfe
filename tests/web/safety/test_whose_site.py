import re
from html import unescape

from app.store.schema import metadata
from tests.api import ApiTournament, ApiUser
from tests.server import Server, pylos

NAME = "Club <Ørsted> & co"
# The others hold nothing of one person's, or only what `rooms`, `tournaments` and `people` already give.
NOT_PERSONAL = (
    "admin_log admin_secrets allowed_words banned_devices followups matches push_key rematches "
    "reported_devices reset_names solving tournament_codes uptime"
)


def test_the_privacy_page_mentions_every_table(client):
    mentioned = " ".join(re.findall(r'data-tables="(.*?)"', client.get("/privacy").text)).split()
    assert sorted(mentioned) == sorted(metadata.tables)


def test_a_person_downloads_what_is_stored_about_them_and_nothing_of_anybody_elses(site, connect):
    client = connect(site)
    ada, bob = ApiUser(client, "Ada"), ApiUser(client, "Bob")
    room = ada.beats(bob, rated=True)
    room.post(1, "chat", text="his words")
    room.post(0, "chat", text="her words")
    room.tokens = room.seat_tokens
    room.post(0, "chat", text="by token")
    ada.post(f"{ApiTournament(client, 0).path}/players", name="Ada L")
    bob.post("reports", room=room.id, line=2, reason="his reason")
    ada.link()
    reply = ada.get("me/data")
    data = reply.json()
    assert data.keys() - {"about"} == metadata.tables.keys() - set(NOT_PERSONAL.split())
    assert [line["text"] for line in data["chat"]] == ["her words", "by token"]
    assert (data["rooms"][0]["moves"], data["tournaments"][0]["names"]) == ("1a1 1b1", ["Ada L"])
    assert (len(data["ratings"]), len(data["devices"]), data["reports"]) == (1, 1, [])
    assert bob.get("me/data").json()["reports"][0]["reason"] == "his reason"
    assert not re.search("his words|his reason|[0-9a-f]{64}", reply.text)


def test_the_site_has_its_hosts_name_contact_and_notice(tmp_path, connect):
    notice = tmp_path / "notice.txt"
    notice.write_text("Müller <e.V.>\nBonn", "utf-8-sig")
    settings = {"site_name": NAME, "contact": "mailto:host@example.org", "chat": "off", "unplayed_days": 2.5}
    with Server(tmp_path, legal_notice=notice, **settings) as server:
        client = connect(server)
        room = client.post("/api/rooms").json()["id"]
        for path in ("/", f"/r/{room}", "/rules", "/learn", "/puzzles/daily", "/privacy", "/nothing"):
            page = client.get(path, follow_redirects=True).text
            for part in ("<title>(.*?)</title>", 'og:title" content="(.*?)"', 'class="wordmark"(.*?)</a>'):
                assert NAME in unescape(re.search(part, page)[1]), (path, part)
            assert NAME not in page
            assert 'href="mailto:host@example.org"' in page
        assert client.get("/manifest.webmanifest").json()["name"] == NAME
        assert ">Müller &lt;e.V.&gt;\nBonn<" in client.get("/legal").text
        privacy = client.get("/privacy").text
        assert ("2.5 days" in privacy, "What you write" in privacy) == (True, False)


def test_a_bad_contact_or_notice_is_named(tmp_path):
    (tmp_path / "notice.txt").write_text("Müller", "utf-16")
    assert "PYLOS_CONTACT: give an address" in pylos(tmp_path, "serve", contact="javascript:f()").stderr
    assert "in UTF-8" in pylos(tmp_path, "serve", legal_notice="notice.txt").stderr
    assert "PYLOS_LEGAL_NOTICE" in pylos(tmp_path, "serve", legal_notice="missing.txt").stderr
