"""A host and players who use the JSON routes."""

from tests.players import Someone


class Club:
    def __init__(self, client, players=4, host=None, **options):
        self.client, self.host = client, host or Someone(client, "Teacher")
        made = self.host.post("tournaments", **{"name": "2B", **options}).raise_for_status().json()
        self.id, self.code, self.url = made["id"], made["code"], made["url"]
        self.path, self.people = f"tournaments/{self.id}", {}
        self.players = [self.joined(f"Pupil {number}") for number in range(players)]

    def joined(self, name):
        someone = Someone(self.client)
        assert someone.post(f"{self.path}/players", name=name).status_code == 201
        self.people[someone.id] = someone
        return someone

    def state(self):
        return self.client.get(f"/api/{self.path}").raise_for_status().json()

    def command(self, path, **body):
        return self.host.post(f"{self.path}/{path}".rstrip("/"), **body)

    def start(self, number=1):
        return self.command("rounds", number=number).raise_for_status().json()["rounds"][-1]["games"]

    def room(self, game):
        return self.client.get(f"/api/rooms/{game['room']}").raise_for_status().json()

    def act(self, game, side, command, **body):
        return self.people[game[side]].post(f"rooms/{game['room']}/{command}", **body)

    def begin(self, game):
        self.act(game, "light", "moves", move="1a1", ply=0).raise_for_status()
        self.act(game, "dark", "moves", move="1b1", ply=1).raise_for_status()

    def light_wins(self, *games):
        for game in games:
            self.begin(game)
            self.act(game, "dark", "resign").raise_for_status()

    def column(self, name):
        return {player["id"]: player[name] for player in self.state()["players"]}
