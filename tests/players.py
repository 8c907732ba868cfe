"""Players who use the JSON routes."""

import time


class Table:
    """A room with every seat taken."""

    def __init__(self, client, **options):
        self.client = client
        made = client.post("/api/rooms", json={"seat": 0, **options}).raise_for_status().json()
        self.id, self.tokens = made["id"], [made["token"]]
        for _ in range(3 if options.get("game") == "stratosphere" else 1):
            self.tokens.append(client.post(f"{self.path}/seats").raise_for_status().json()["token"])

    @property
    def path(self):
        return f"/api/rooms/{self.id}"

    def state(self):
        return self.client.get(self.path).raise_for_status().json()

    def post(self, seat, command, **body):
        return self.client.post(
            f"{self.path}/{command}", json=body or None, headers=bearer(self.tokens[seat])
        )

    def play_all(self, moves):
        state = self.state()
        for move in moves.split():
            state = self.post(state["turn"], "moves", move=move, ply=state["ply"]).raise_for_status().json()
        return state


def bearer(token):
    return {"authorization": f"Bearer {token}"}


def problem(response):
    assert response.headers["content-type"] == "application/problem+json"
    assert response.json()["status"] == response.status_code
    return response.status_code, response.json()["code"]


def eventually(condition, seconds=15):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "the condition never came true"
        time.sleep(0.02)
    return value
