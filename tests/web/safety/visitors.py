"""People who use the pages, each with a cookie of their own."""

import json

from tests.server import admin_link


class Visitor:
    def __init__(self, client, name=""):
        self.client, self.name = client, name
        client.get("/")

    @property
    def id(self):
        return json.loads(self.client.get("/me/data.json").text)["people"][0]["id"]

    def makes_a_room(self, **form):
        reply = self.client.post("/rooms", data={"name": self.name, "side": "light", **form})
        return reply.headers["location"].removeprefix("/r/")

    def plays(self, other, **form):
        room = self.makes_a_room(**form)
        assert other.send(f"/r/{room}/sit", name=other.name).is_success
        return room

    def send(self, path, **form):
        """Posts as a page's script does, so that a refusal has its status."""
        return self.client.post(path, data=form, headers={"hx-request": "true"})

    def says(self, room, text):
        return self.send(f"/r/{room}/chat", text=text)

    def presses(self, room, command):
        return self.send(f"/r/{room}/command", command=command)

    def sees(self, path):
        return self.client.get(path, follow_redirects=True).text


def sign_in_as_host(server, client):
    assert client.post(admin_link(server)).headers["location"] == "/admin"
    return client
