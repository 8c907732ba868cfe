"""Random mixes of all that people and a host can do, after which every promise to them must still hold."""

import random
import re
from collections import Counter

import pytest

from tests.api import ApiTournament, ApiUser, ids, recover, sign_in_with_cookie, totals_in, user_socket
from tests.slow import slow

STEPS = 120
ROOM_COMMANDS = (
    "seats",
    "resign",
    "abort",
    "decline",
    "offers/draw",
    "offers/rematch",
    "offers/rematch/accept",
)


class Club:
    """People who act at random through the API. A refusal is a fine answer, and a server's error is not."""

    def __init__(self, rng, connect):
        self.rng, self.connect, self.client = rng, connect, connect()
        self.tournament = ApiTournament(
            self.client, 6, format=rng.choice(["swiss", "round_robin"]), first_move=3600
        )
        self.people = list(self.tournament.players)
        self.addresses = {one.id: {one.id} for one in self.people}
        self.links = {one.id: set() for one in self.people}
        self.blocks = set()
        for one in self.people:
            one.post("me", open_to_all=True)

    def step(self):
        weights = {
            self.play: 14,
            self.host: 5,
            self.challenge: 4,
            self.enter: 1,
            self.block: 1,
            self.recover: 1,
        }
        weights |= {self.merge: 1, self.arrive: 1.4, self.forget: 0.4}
        (act,) = self.rng.choices(list(weights), list(weights.values()))
        response = act(*self.rng.sample(self.people, 2))
        assert response is None or response.status_code < 500

    def browser(self, person):
        return sign_in_with_cookie(self.connect(), person)

    def room(self, room_id):
        return self.client.get(f"/api/rooms/{room_id}").raise_for_status().json()

    def play(self, one, _other):
        if not (games := one.games(limit=3)):
            return None
        room = self.room(self.rng.choice(games))
        seated = [
            next((each for each in self.people if player and each.id == player["id"]), one)
            for player in room["players"]
        ]
        if room["status"] == "playing" and room["ply"] < 2:
            for ply, move in list(enumerate(["1a1", "1b1"]))[room["ply"] :]:
                seated[ply].post(f"rooms/{room['id']}/moves", move=move, ply=ply)
        command = self.rng.choice(
            ROOM_COMMANDS if room["status"] != "playing" else ["resign", "resign", "offers/draw"]
        )
        response = one.post(f"rooms/{room['id']}/{command}")
        if response.is_success and not room["rematch"] and self.room(room["id"])["rematch"]:
            assert not self.is_blocked(*seated)
        return response

    def is_blocked(self, one, other):
        return frozenset((one.id, other.id)) in self.blocks

    def challenge(self, one, other):
        response = one.post("rooms", opponent=other.id, rated=self.rng.random() < 0.5, clock={"days": 3})
        assert not (response.is_success and self.is_blocked(one, other))
        if response.is_success and self.rng.random() < 0.7:
            return other.post(f"rooms/{response.json()['id']}/seats")
        return response

    def host(self, one, _other):
        state = self.tournament.state()
        number, games = len(state["rounds"]), [game for each in state["rounds"] for game in each["games"]]
        path, body = self.rng.choice(
            [
                *[("rounds", {"number": number + 1}), (f"rounds/{number}/end", {})] * 3,
                (
                    f"games/{self.rng.randrange(len(games) + 1)}/result",
                    {"result": self.rng.choice(["1-0", "0-1"])},
                ),
                (f"rounds/{number}/bye", {"points": self.rng.randrange(2)}),
                (f"players/{one.id}/{self.rng.choice(['remove', 'return', 'return'])}", {}),
                ("players", {"name": f"Wood {self.rng.randrange(3)}", "wooden": True}),
                ("", {"rounds": number + self.rng.randrange(1, 4)}),
            ]
        )
        return self.tournament.command(path, **body)

    def enter(self, one, _other):
        path = self.rng.choice(["players", "players", f"players/{one.id}/withdraw"])
        return one.post(f"{self.tournament.path}/{path}")

    def block(self, one, other):
        self.blocks.add(frozenset((one.id, other.id)))
        return one.post(f"people/{other.id}/block").raise_for_status()

    def recover(self, one, _other):
        self.links[one.id] = {self.browser(one).post("/me/recovery").headers["location"]}

    def arrive(self, _one, _other):
        self.people.append(new := ApiUser(self.client, "New"))
        self.addresses[new.id], self.links[new.id] = {new.id}, set()
        new.post("me", open_to_all=True)
        return new.post(f"{self.tournament.path}/players")

    def merge(self, one, other):
        if len(self.people) < 4:
            return
        games = {*one.games(limit=100), *other.games(limit=100)}
        entries = [each for each in self.tournament.state()["players"] if each["id"] in (one.id, other.id)]
        one.post("links/redeem", code=other.link()["code"]).raise_for_status()
        self.people.remove(one)
        for owned in (self.addresses, self.links):
            owned[other.id] |= owned.pop(one.id)
        self.blocks = {
            frozenset(other.id if each == one.id else each for each in pair) for pair in self.blocks
        }
        self.blocks.discard(frozenset([other.id]))
        lost = games - set(other.games(limit=100))
        assert all(None in self.room(room)["players"] for room in lost)
        if entries and not any(each.get("state") == "removed" for each in entries):
            assert self.tournament.column("score")[other.id] == max(each["score"] for each in entries)

    def forget(self, one, _other):
        if len(self.people) > 3:
            one.delete("me").raise_for_status()
            self.people.remove(one)
            for link in self.links.pop(one.id):
                assert recover(self.client, link).status_code == 404
            for address in self.addresses.pop(one.id):
                assert self.client.get(f"/p/{address}").status_code == 404


def check_person(club, server, person):
    for address in club.addresses[person.id]:
        assert club.client.get(f"/p/{address}", follow_redirects=True).url.path == f"/p/{person.id}"
    for link in club.links[person.id]:
        recover(cleared := club.connect(), link)
        assert cleared.get(f"/p/{person.id}").headers["location"] == "/me"
    rooms = [person.get(f"rooms/{room}").json() for room in person.games(limit=100)]
    against_others = [
        room for room in rooms if [each and each["id"] for each in room["players"]] != [person.id] * 2
    ]
    with user_socket(server, person) as until:
        live = until(bool)
    assert set(ids(live["games"])) == {room["id"] for room in against_others if room["status"] != "finished"}
    for room in live["challenges"] + live["rematches"]:
        others = {each["id"] for each in room["players"] if each} - {person.id}
        assert others
        assert not any(frozenset((person.id, other)) in club.blocks for other in others)

    browser, outcomes, path = club.browser(person), {}, "/me"
    totals = totals_in(browser.get(path).text)
    while path:
        page = browser.get(path.replace("&amp;", "&")).text
        outcomes |= re.findall(r'data-game="(\w+)".*?class="outcome (\w*)"', page, re.DOTALL)
        path = next(iter(re.findall(r'href="(/me\?after=[^"#]+)', page)), None)
    played = [
        room
        for room in against_others
        if room["result"] and room["result"]["reason"] in ("resignation", "agreement")
    ]
    counted = Counter(outcomes[room["id"]] for room in played)
    assert totals == (counted["won"], counted["drawn"], counted["lost"])


def check_standings(state):
    points, pairs = Counter(), Counter()
    for each in state["rounds"]:
        points[each["bye"]] += each.get("bye_points") or 0
        for game in each["games"]:
            pairs[frozenset((game["light"], game["dark"]))] += 1
            if game["result"] and game["result"]["winner"] is not None:
                points[(game["light"], game["dark"])[game["result"]["winner"]]] += 1
            elif game["result"] and game["result"]["reason"] in ("agreement", "adjudicated"):
                points.update({game["light"]: 0.5, game["dark"]: 0.5})
    assert {each["id"]: each["score"] for each in state["players"]} == {
        each["id"]: points[each["id"]] for each in state["players"]
    }
    assert len({each["id"] for each in state["players"]}) == len(state["players"])
    assert set(pairs.values()) <= {1}
    if state["format"] == "round_robin":
        assert not any(each.get("bye_points") for each in state["rounds"])


@pytest.mark.parametrize("seed", [0, *map(slow, range(1, 12))])
def test_every_promise_holds_after_any_mix_of_commands(server, connect, seed):
    club = Club(random.Random(seed), lambda: connect(server))
    for _ in range(STEPS):
        club.step()
    for person in club.people:
        check_person(club, server, person)
    check_standings(club.tournament.state())
