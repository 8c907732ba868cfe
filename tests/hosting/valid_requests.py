"""Builds a request that succeeds for each route, so that a test can spoil one field of it at a time.

A new route needs an entry in `_EXAMPLES` only if it has required fields or needs something to act on
that `_path_value` doesn't give it.
"""

from dataclasses import dataclass, field
from functools import cache, cached_property

import httpx

from tests.api import ApiRoom, ApiTournament, ApiUser, bearer, eventually
from tests.server import admin_link

# Light's fourth move, at ply 6, is a mistake.
GAME_WITH_A_MISTAKE = "1b1 1b3 1a4 1c2 1a1 1d4 1d3 1b2"


@dataclass
class Example:
    """A valid request. Whatever is left out gets its default from `Scenario.request_for`.

    A field whose value is None is not sent, but is probed like the others.
    """

    path_values: list = field(default_factory=list)
    fields: dict = field(default_factory=dict)
    user: ApiUser | None = None
    cookie: dict = field(default_factory=dict)
    """A header to send instead of the user's."""


class Scenario:
    """A new user, with the rooms and tournaments that requests act on. Each is made when first needed."""

    def __init__(self, client, push_service, reviewed_game, server):
        self.server = server
        self.client, self.push_service, self.reviewed_game = client, push_service, reviewed_game
        self.user = ApiUser(client, "Ada")
        self.pages = ["/me"]
        """The pages that show what has been made so far."""

    def request_for(self, route):
        example = _EXAMPLES.get(str(route), lambda _: Example())(self)
        before_each_value = [part.rstrip("/").rpartition("/")[2] for part in route.path.split("{}")[:-1]]
        for segment in before_each_value[len(example.path_values) :]:
            example.path_values.append(self._path_value(segment, route.path.startswith("/api/")))
        example.user = example.user or self.user
        if route.path.startswith("/admin") and not example.cookie:
            example.cookie = host_cookie(self.server)
        return example

    def _path_value(self, segment, is_api):
        """Returns a value for the path parameter that follows `segment`."""
        match segment:
            case "r" | "rooms":
                return self.game.id
            case "t" | "tournaments":
                return self.tournament.id
            case "p" | "people":
                return self.bot.id
            case "players":
                return self.tournament.players[0].id if is_api else 1
            case "place":
                return self.place_code()
            case "link":
                return ApiUser(self.client).link()["code"]
            case "recover":
                return self.recovery_secret()
            case "blocks":
                return "0" * 12
            case "devices":
                return self.user.get("me/devices").json()[0]["id"]
            case "enter":
                return admin_link(self.server).rpartition("/")[2]
            case "reports":
                return self.bot.post("reports", room=self.game.id, line=self.line()).json()["id"]
            case "learn":
                return "squares"
            case "puzzles":
                return self.client.get("/api/puzzles/daily").json()["id"]
        raise LookupError(f"Add a valid value for the path parameter after /{segment}/.")

    @cached_property
    def bot(self):
        return ApiUser(self.client, "Bot", bot=True)

    @cached_property
    def game(self):
        """A game in which it is the user's first move."""
        game = self.user.sits_with(self.bot)
        self.pages.append(f"/r/{game.id}")
        return game

    @cached_property
    def tournament(self):
        """A tournament that the user hosts, which has two players and has not started."""
        tournament = ApiTournament(self.client, 2, host=self.user)
        self.pages += [f"/t/{tournament.id}", f"/t/{tournament.id}/screen"]
        return tournament

    def new_room(self, maker=None, **options):
        room = (maker or self.user).post("rooms", seat=0, **options).raise_for_status().json()["id"]
        self.pages.append(f"/r/{room}")
        return room

    def started_game(self, offer=None):
        self.game.play_all("1a1 1b1")
        if offer:
            self.game.post(1, f"offers/{offer}").raise_for_status()
        return self.game.id

    def started_tournament(self, paused=False):
        self.tournament.start()
        if paused:
            self.tournament.command("pause").raise_for_status()
        return self.tournament.id

    def tournament_with_a_bye(self):
        self.tournament.add_player("Third")
        return self.started_tournament()

    def tournament_made_again(self):
        """Its players are invited, and have not come yet."""
        reply = self.client.post(f"/t/{self.started_tournament()}/again", headers=cookie_of(self.user))
        self.pages.append(reply.headers["location"])
        return reply.headers["location"].rpartition("/")[2]

    def recovery_secret(self):
        reply = self.client.post("/me/recovery", headers=cookie_of(ApiUser(self.client)))
        self.client.cookies.clear()
        return reply.headers["location"].partition("#")[2]

    def imported(self):
        return self.client.post("/api/records", content="1a1", headers=bearer(self.user.token)).json()["id"]

    def place_code(self):
        return self.tournament.command(f"players/{self.tournament.players[0].id}/place").json()["code"]

    def seat_code(self):
        return self.game.post(1, "passes").json()["code"]

    def line(self):
        return self.game.post(0, "chat", text="hi").json()["number"]

    def subscription(self):
        return self.push_service.browser().subscription


@cache
def cookie_of(user):
    """Signs a new browser in as the user, and returns the header that it sends to the pages."""
    reply = user.client.post(f"/link/{user.link()['code']}", headers={"cookie": ""})
    user.client.cookies.clear()
    return {"cookie": f"pylos_visitor={reply.cookies['pylos_visitor']}"}


def new_host_cookie(server):
    return {"cookie": f"pylos_admin={httpx.post(server.url + admin_link(server)).cookies['pylos_admin']}"}


host_cookie = cache(new_host_cookie)


def make_reviewed_game(client):
    """Plays a game and waits for its review. That takes seconds, so every scenario shares the game."""
    user = ApiUser(client, "Ada")
    game = ApiRoom(client, (user, ApiUser(client)))
    game.play_all(GAME_WITH_A_MISTAKE)
    game.post(0, "resign").raise_for_status()
    eventually(lambda: "refresh" not in client.get(f"/r/{game.id}/mistakes/6").headers, 180)
    return Example([game.id, 6], user=user)


def _fields(**fields):
    return lambda _: Example(fields=dict(fields))


def _in_reviewed_game(values, **fields):
    return lambda s: Example(s.reviewed_game.path_values[:values], dict(fields), s.reviewed_game.user)


def _script(scenario):
    address = scenario.client.get("/").text.partition('"/static/')[2].partition('"')[0]
    return Example(address.split("/", 1))


_VIEW = {"view": "", "turn": "0"}
_ROOM_FORM = {"name": "Ada", "game": "pylos", "size": "4", "clock": "custom", "minutes": "5"}
_TOURNAMENT_FORM = {"title": "2B", "format": "swiss", "rounds": "3", "clock": "custom", "minutes": "5"}
_EXAMPLES = {
    "GET /static/{}/{}": _script,
    "POST /language": _fields(language="en", back="/"),
    # Rooms
    "POST /api/rooms": _fields(game="pylos", size=4, rules="basic", seat=0, clock={"initial": 60}),
    "POST /api/rooms/{}/seats": lambda s: Example([s.new_room(s.bot, game="stratosphere")]),
    "POST /api/rooms/{}/computer": lambda s: Example([s.new_room()]),
    "POST /api/rooms/{}/leave": lambda s: Example([s.new_room()]),
    "POST /api/rooms/{}/decline": lambda s: Example([s.new_room(opponent=s.bot.id)], user=s.bot),
    "POST /api/rooms/{}/moves": _fields(move="1a1", ply=0, undos=0),
    "POST /api/rooms/{}/chat": _fields(text="hi"),
    "POST /api/rooms/{}/offers/{}": lambda s: Example([s.started_game(), "draw"]),
    "POST /api/rooms/{}/offers/{}/{}": lambda s: Example([s.started_game(offer="draw"), "draw", "accept"]),
    "POST /api/rooms/{}/passes/redeem": lambda s: Example(fields={"code": s.seat_code()}),
    "POST /rooms": _fields(**_ROOM_FORM),
    "GET /r/{}": _fields(at="0.0.playing", **_VIEW),
    "WS /r/{}/live": _fields(hidden="", release="", **_VIEW),
    "POST /r/{}/sit": lambda s: Example([s.new_room(s.bot, game="stratosphere")], {"name": "Ada"}),
    "POST /r/{}/computer": lambda s: Example([s.new_room()], {"level": "1"}),
    "POST /r/{}/move": _fields(ply="0", undos="0", taps="", tap="1a1", typed=None, move=None, clock=None),
    "POST /r/{}/chat": _fields(text="hi"),
    "GET /r/{}/game.gif": _in_reviewed_game(1),
    "GET /r/{}/spectators": _in_reviewed_game(1),
    "POST /r/{}/command": _fields(command="resign"),
    "POST /r/{}/hint": lambda s: Example([s.new_room(computer=1)]),
    "POST /r/{}/branch": _in_reviewed_game(1, ply="0"),
    "GET /private-seat/{}/{}": lambda s: Example([s.game.id, s.seat_code()], user=ApiUser(s.client)),
    "POST /private-seat/{}/{}": lambda s: Example([s.game.id, s.seat_code()], user=ApiUser(s.client)),
    "POST /import": _fields(text="1a1 1b1"),
    "DELETE /api/rooms/{}": lambda s: Example([s.imported()]),
    "POST /r/{}/delete": lambda s: Example([s.imported()]),
    # People
    "POST /recover": lambda s: Example(fields={"link": s.recovery_secret()}),
    "POST /me/recover": lambda s: Example(fields={"secret": s.recovery_secret()}),
    "POST /api/me": _fields(name="Ada"),
    "POST /api/links/redeem": lambda s: Example(fields={"code": ApiUser(s.client).link()["code"]}),
    "POST /api/me/push-subscriptions": lambda s: Example(fields=s.subscription()),
    "POST /me/push-subscriptions": lambda s: Example(fields=s.subscription()),
    "POST /me/name": _fields(name="Ada"),
    "POST /link": lambda s: Example(fields={"code": ApiUser(s.client).link()["code"]}),
    "POST /p/{}/challenge": _fields(**_ROOM_FORM),
    "GET /report": lambda s: Example(fields={"room": s.game.id, "line": s.line()}, user=s.bot),
    "POST /report": lambda s: Example(fields={"room": s.game.id, "seat": "1", "report": "on", "line": None}),
    "POST /api/reports": lambda s: Example(fields={"room": s.game.id, "line": s.line()}, user=s.bot),
    # The host
    "POST /admin/leave": lambda s: Example(cookie=new_host_cookie(s.server)),
    "POST /admin/reports/{}": _fields(action="dismiss"),
    "POST /admin/names": _fields(word="Verga"),
    "POST /admin/bans": lambda s: Example(fields={"person": s.bot.id}),
    "POST /admin/people": lambda s: Example(fields={"person": s.user.id}),
    "POST /admin/solve": _fields(size="3", stop="on"),
    # Tournaments
    "POST /api/tournaments": _fields(name="2B", clock={"initial": 60}),
    "POST /api/tournaments/{}": _fields(entries_open=True),
    "POST /api/tournaments/{}/players/{}/name": _fields(name="Bob"),
    "POST /api/tournaments/{}/places/redeem": lambda s: Example(
        fields={"code": s.place_code()}, user=ApiUser(s.client)
    ),
    "POST /api/tournaments/{}/rounds": _fields(number=1),
    "POST /api/tournaments/{}/rounds/{}/end": lambda s: Example([s.started_tournament(), 1]),
    "POST /api/tournaments/{}/rounds/{}/bye": lambda s: Example(
        [s.tournament_with_a_bye(), 1], {"points": 0}
    ),
    "POST /api/tournaments/{}/games/{}/result": lambda s: Example(
        [s.started_tournament(), 0], {"result": "1-0"}
    ),
    "POST /api/tournaments/{}/pause": lambda s: Example([s.started_tournament()]),
    "POST /api/tournaments/{}/resume": lambda s: Example([s.started_tournament(paused=True)]),
    "POST /api/tournaments/{}/finish": lambda s: Example([s.started_tournament()]),
    "POST /tournaments": _fields(**_TOURNAMENT_FORM),
    "POST /tournaments/estimate": _fields(**_TOURNAMENT_FORM, length="45", first_move="60", increment="3"),
    "POST /t/{}/command": _fields(command="start 1"),
    "POST /t/{}/join": _fields(name="Ada"),
    "POST /t/{}/pick": lambda s: Example([s.tournament_made_again()], {"number": 0}, ApiUser(s.client)),
    "POST /t/{}/wooden": _fields(name="Bob"),
    "POST /t/{}/players/{}/name": _fields(name="Bob"),
    "POST /t/{}/place/{}": lambda s: Example(user=ApiUser(s.client)),
    "GET /t/{}/games/{}": lambda s: Example([s.started_tournament(), 0]),
    # Study
    "POST /api/puzzles/{}/tries": lambda s: Example(fields={"moves": [_legal_move_in_daily_puzzle(s)]}),
    "GET /puzzles": _fields(after=""),
    "GET /r/{}/review": _in_reviewed_game(1),
    "GET /api/rooms/{}/review": _in_reviewed_game(1),
    "GET /r/{}/mistakes/{}": _in_reviewed_game(2),
    "POST /r/{}/mistakes/{}": _in_reviewed_game(2),
}


def _legal_move_in_daily_puzzle(scenario):
    puzzle = scenario.client.get("/api/puzzles/daily").json()
    room = scenario.new_room(**{name: puzzle[name] for name in ("size", "rules", "moves")})
    ApiUser(scenario.client).post(f"rooms/{room}/seats").raise_for_status()
    return scenario.user.get(f"rooms/{room}/legal-moves").json()[0]
