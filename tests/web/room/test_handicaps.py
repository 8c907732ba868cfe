import pytest

from tests.api import ApiRoom, ApiUser, eventually, problem

HANDICAP = {"seat": 1, "spheres": 2}


def test_a_handicap_is_in_the_room_the_rematch_and_the_record(own_server, connect):
    client = connect(own_server)
    room = ApiRoom(client, handicap=HANDICAP)
    assert room.play_all("1a1")["reserves"] == [12, 17]
    room.post(0, "resign")
    own_server.stop()
    own_server.start()
    assert room.state()["handicap"] == HANDICAP
    record = client.get(f"{room.path}/record").text
    assert '[Handicap "dark +2"]' in record
    copy = client.post("/api/records", content=record).json()["id"]
    assert client.get(f"/api/rooms/{copy}").json()["reserves"] == [12, 17]
    room.post(0, "offers/rematch")
    rematch = room.post(1, "offers/rematch").json()["rematch"]
    assert client.get(f"/api/rooms/{rematch}").json()["handicap"] == {"seat": 0, "spheres": 2}
    assert ApiRoom(client).state()["handicap"] is None


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ({"handicap": {"seat": 2, "spheres": 1}}, "bad_handicap"),
        ({"handicap": {"seat": 0, "spheres": 0}}, "bad_handicap"),
        ({"handicap": {"seat": 0, "spheres": 4}}, "bad_handicap"),
        ({"handicap": HANDICAP, "game": "stratosphere"}, "unknown_option"),
        ({"handicap": HANDICAP, "rated": True}, "not_ratable"),
    ],
)
def test_an_impossible_handicap_is_refused(client, body, code):
    assert problem(ApiUser(client).post("rooms", **body)) == (422, code)


@pytest.mark.parametrize(
    ("tag", "reserves"), [("Handicap: Light 3", [17, 12]), ('[Handicap "none"]', [14, 15])]
)
def test_a_typed_handicap_is_read(client, tag, reserves):
    copy = client.post("/api/records", content=f"{tag}\n1. 1a1").json()["id"]
    assert client.get(f"/api/rooms/{copy}").json()["reserves"] == reserves
    assert problem(client.post("/api/records", content='[Handicap "2"] 1a1')) == (422, "bad_tag")


def test_neither_the_book_nor_a_table_speaks_for_a_handicap(client):
    plain, ahead = (
        client.post("/api/analysis", json=body, timeout=90).json()
        for body in ({}, {"handicap": {"seat": 0, "spheres": 3}})
    )
    assert plain["value"] == {"outcome": "loss", "plies": 40}
    assert not ahead["exact"]
    assert ahead["value"]["chance"] > 0.8


@pytest.mark.parametrize(
    ("side", "to", "seat"), [("light", "own", 0), ("dark", "own", 1), ("dark", "other", 0)]
)
def test_the_form_gives_the_spheres_to_whom_it_says(client, side, to, seat):
    form = {"side": side, "handicap": 1, "handicap_to": to, "rated": "on"}
    room = client.get("/api/rooms" + client.post("/rooms", data=form).headers["location"][2:]).json()
    assert (room["handicap"], room["rated"]) == ({"seat": seat, "spheres": 1}, False)


def test_three_losses_to_the_computer_in_new_rooms_bring_the_offer(client):
    for is_offered in (False, False, True):
        path = client.post("/rooms", data={"computer": "on", "side": "light"}).headers["location"]
        client.post(f"{path}/command", data={"command": "resign"})
        assert ('data-action="handicap"' in client.get(path).text) == is_offered
    client.post(f"{path}/command", data={"command": "offer-handicap"})
    rematch = eventually(lambda: client.get(f"/api/rooms{path[2:]}").json()["rematch"])
    assert client.get(f"/api/rooms/{rematch}").json()["handicap"] == {"seat": 1, "spheres": 1}
