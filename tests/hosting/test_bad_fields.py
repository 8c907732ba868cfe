"""No value in any field of any route gives a 500.

Each probe is a valid request with one value replaced. The valid request must succeed, which shows that the
probes get past routing and authorisation to the code that reads the field.
"""

import copy
import json
from collections import defaultdict
from contextlib import suppress
from functools import partial
from urllib.parse import quote, urlencode

import httpx
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect as open_socket

from tests.api import bearer
from tests.hosting.routes import all_routes, forms_on
from tests.hosting.valid_requests import Scenario, cookie_of, make_reviewed_game
from tests.push_service import PushService
from tests.server import Server
from tests.slow import slow

NASTY = [
    "\x00",
    "\ud800",
    "a\udfffb",
    "9" * 5000,
    "-1",
    "1e999",
    "nan",
    "%s%(x)s",
    "{{7*7}}",
    "\r\n",
    "²",
    "٣",
    "İ",
    "",
    "x",
]
NASTY_JSON = [10**400, -(2**63) - 1, float("inf"), ["\ud800"], {"initial": 10**400}, {"\ud800": 1}]
BROKEN_BODIES = [b"\xff\xfe{", b'{"ply":' + b"9" * 5000 + b"}", b"null", b"[]", b'{"name":"\xed\xa0\x80"}']
ROUTES = all_routes()

# A form ignores these fields unless another field asks for them.
ENABLED_BY = {"days": {"clock": "days"}, "length": {"format": "arena"}, "level": {"computer": "on"}}
# These need a long game or an absent player first. Their handlers answer a valid request with 409.
REFUSED_BY_THE_HANDLER = {"POST /api/rooms/{}/claim"}


@pytest.fixture(scope="module")
def push_service():
    with PushService() as service:
        yield service


@pytest.fixture(scope="module", params=["sqlite", slow("postgres")])
def server(request, tmp_path_factory, push_service):
    settings = {"trusted_proxies": "127.0.0.1", "push_origins": push_service.origin}
    settings["legal_notice"] = __file__
    if request.param == "postgres":
        settings["database_url"] = request.getfixturevalue("postgres").new_database()
    with Server(tmp_path_factory.mktemp("bad-fields"), **settings) as server:
        yield server


@pytest.fixture(scope="module")
def new_scenario(server, push_service):
    with httpx.Client(base_url=server.url, timeout=120) as client:
        yield partial(Scenario, client, push_service, make_reviewed_game(client), server)


@pytest.fixture(scope="module")
def form_fields(new_scenario):
    """Maps each route to the fields that the site's own forms send to it."""
    fields = defaultdict(set)
    for route in ROUTES:
        if route.method == "GET" and not route.path.startswith(("/api/", "/static/")):
            scenario = new_scenario()
            page = send(scenario.client, route, scenario.request_for(route))
            for method, path, names in forms_on(page):
                targets = [each for each in ROUTES if each.matches(method, path)]
                assert targets, f"{page.url} has a form for {method} {path}, which is not a route"
                fields[targets[0]] |= names
                if targets[0].path == route.path:  # its form omits the page's empty fields
                    fields[targets[0]] |= set(route.query_fields)
    return fields


def send(client, route, request, htmx=False, body=None):
    """Sends the request, leaving out fields that are None. Raw bytes in `body` replace the usual body."""
    given = {name: value for name, value in request.fields.items() if value is not None}
    in_query = {
        name: given.pop(name) for name in list(given) if route.method != "POST" or name in route.query_fields
    }
    url = route.path.format(*(quote(str(value), errors="surrogatepass") for value in request.path_values))
    url += "?" + urlencode(in_query, errors="surrogatepass")
    headers = bearer(request.user.token) if route.path.startswith("/api/") else cookie_of(request.user)
    headers = headers | request.cookie | ({"hx-request": "true"} if htmx else {})
    if route.method == "WS":
        return open_and_read(client.base_url.join(url).copy_with(scheme="ws"), headers)
    if route.takes_json:
        headers["content-type"], content = "application/json", json.dumps(given)
    else:
        headers["content-type"] = "application/x-www-form-urlencoded"
        content = urlencode(given, errors="surrogatepass")
    return client.request(route.method, url, content=body or content, headers=headers)


def open_and_read(url, headers):
    """Opens a WebSocket, and returns what became of it as an HTTP response."""
    try:
        with open_socket(str(url), additional_headers=headers) as socket, suppress(TimeoutError):
            socket.recv(0.2)  # not every socket has something to say
        status = 101
    except InvalidStatus as refusal:
        status = refusal.response.status_code
    except ConnectionClosed as closed:
        status = 400 if closed.rcvd and closed.rcvd.code != 1011 else 500
    return httpx.Response(status, request=httpx.Request("GET", url))


def with_value(request, route, place, value):
    """Returns a copy of the request with `value` in a field, or in the path if `place` is a number."""
    request = copy.copy(request)
    request.path_values, request.fields = list(request.path_values), copy.deepcopy(request.fields)
    if isinstance(place, int):
        request.path_values[place] = value
        return request
    if not route.takes_json:
        request.fields |= ENABLED_BY.get(place, {})
    *outer, name = place.split(".")
    fields = request.fields
    for each in outer:
        fields = fields.setdefault(each, {})
    fields[name] = value
    return request


@pytest.mark.slow
@pytest.mark.parametrize("route", ROUTES, ids=str)
def test_a_valid_request_succeeds(new_scenario, route):
    scenario = new_scenario()
    body = b"1a1 1b1" if route.path == "/api/records" else None
    # A plain form gets a redirect even when it is refused, whereas htmx gets the refusal's status.
    reply = send(scenario.client, route, scenario.request_for(route), route.method == "POST", body)
    if str(route) in REFUSED_BY_THE_HANDLER:
        assert reply.status_code == 409, reply.text
    else:
        assert reply.status_code < 400, reply.text[-1000:]


@pytest.mark.slow
def test_the_fields_of_forms_that_handlers_read_themselves_are_found(form_fields):
    found = {str(route): names for route, names in form_fields.items()}
    assert found["POST /tournaments"] >= {"title", "length", "first_move"}
    assert found["POST /rooms"] >= {"their_minutes", "days"}
    assert found["POST /puzzles/{}"] >= {"moves", "help", "taps"}


@pytest.mark.slow
@pytest.mark.parametrize("route", ROUTES, ids=str)
def test_nasty_values_in_every_field(new_scenario, form_fields, route):
    scenario = new_scenario()
    client, valid, replies = scenario.client, scenario.request_for(route), []
    fields = sorted({*route.query_fields, *route.body_fields, *form_fields[route], *valid.fields})
    probes = [(place, text) for place in (*range(len(valid.path_values)), *fields) for text in NASTY]
    probes += [(place, value) for place in fields for value in NASTY_JSON if route.takes_json]
    is_a_page = route.method != "WS" and not route.path.startswith("/api/")
    for place, value in probes:
        for htmx in (False, True) if is_a_page else (False,):
            replies.append(reply := send(client, route, with_value(valid, route, place, value), htmx))
            if route.method in ("POST", "DELETE") and reply.status_code < 400:
                # The value may have been stored, so show it. The next probe then needs an unused scenario.
                pages = scenario.pages if not htmx else []
                if reply.is_redirect and reply.next_request.url.netloc == client.base_url.netloc:
                    pages = [*pages, reply.headers["location"]]
                replies += [client.get(page, headers=cookie_of(valid.user)) for page in pages]
                scenario = new_scenario()
                valid = scenario.request_for(route)
    if route.method == "POST":
        replies += [send(client, route, valid, body=body) for body in BROKEN_BODIES]
    assert server_errors(replies) == []


@pytest.mark.parametrize("value", NASTY, ids=lambda text: ascii(text[:10]))
def test_nasty_values_in_cookies_and_unknown_paths(client, value):
    value = quote(value, errors="surrogatepass")
    cookies = {"cookie": "; ".join(f"pylos_{name}={value}" for name in ("name", "notice", "visitor"))}
    paths = ("/", "/learn", f"/{value}", f"/static/{value}/{value}", f"/api/rooms/{value}/record")
    replies = [client.get(path, headers=cookies) for path in paths]
    assert server_errors([*replies, client.post("/rooms", headers=cookies)]) == []


def server_errors(replies):
    return [
        (reply.status_code, reply.request.method, str(reply.url)[:200], reply.request.content[:200])
        for reply in replies
        if reply.status_code >= 500
    ]
