"""No input gives a 500. Seeded, so that a failure can be run again."""

import json
import random
import socket
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote_from_bytes

import pytest

from app.records.cleanup import decode
from app.records.read import read_record
from app.records.write import write_record
from app.refusals import Refusal
from app.rules.family import game_of
from app.rules.history import History
from app.rules.taps import PartialTurn
from app.web.board.taps import Taps
from tests.players import Someone, Table, bearer
from tests.records.test_records import CLEAN, RECORD
from tests.server import Server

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
PIECES = [*NASTY, *'1234abcdx-.[]"\\{}*, \n', "1a1", "2a1", "fill", "1-0", "[Size ", "[Game stratosphere]"]


def mutated(text, rng):
    for _ in range(rng.randint(1, 4)):
        at = rng.randrange(len(text) + 1)
        text = text[:at] + rng.choice(PIECES) + text[at + rng.randrange(4) :]
    return text


def test_fuzzing_the_move_parser():
    rng = random.Random(5)
    for history in (RECORD.history, History.of(game_of("stratosphere"))):
        game, position = history.game, history.position
        legal = game.legal_moves(position)
        for _ in range(4000):
            text = mutated(rng.choice(legal), rng)
            try:
                assert game.play(position, text).move in legal
            except Refusal as refusal:
                str(refusal).encode()
            with suppress(Refusal):
                assert Taps(typed=text).apply_to(PartialTurn(game, position)).move in (None, *legal)


def test_fuzzing_the_record_parser():
    rng, accepted = random.Random(6), 0
    for _ in range(4000):
        data = mutated(CLEAN, rng).encode(rng.choice(["utf-8", "utf-16", "utf-16-be"]), "surrogatepass")
        try:
            record = read_record(decode(data[: rng.choice([None, -1])]))
        except Refusal as refusal:
            str(refusal).encode()
        else:
            accepted += 1
            assert read_record(decode(write_record(record).encode())) == record
    assert accepted > 50


@pytest.fixture
def strict_server(tmp_path, database_url):
    """Leaving it fails if its log holds a traceback."""
    with Server(tmp_path, database_url=database_url, trusted_proxies="127.0.0.1") as server:
        yield server


def test_nasty_values_in_every_field(strict_server, connect):
    client = connect(strict_server)
    table = Someone(client).sits_with(Someone(client))
    own = client.post("/rooms", data={"both": "on"}).headers["location"]
    waiting = client.post("/api/rooms", json={"game": "stratosphere"}).json()["id"]
    bodies = {
        "/api/rooms": {
            "name": "",
            "game": "pylos",
            "size": 4,
            "rules": "basic",
            "seat": 0,
            "moves": [],
            "clock": None,
            "rated": False,
            "opponent": None,
        },
        f"/api/rooms/{waiting}/seats": {"name": "", "seat": None},
        f"{table.path}/moves": {"move": "1a1", "ply": 0, "undos": 0},
        f"{table.path}/chat": {"text": "hi", "name": ""},
        f"{table.path}/passes/redeem": {"code": ""},
        "/api/people": {"name": "", "bot": False},
        "/api/me": {"name": "", "open_to_all": False},
        "/api/links/redeem": {"code": ""},
    }
    forms = {
        "/rooms": {
            "name": "",
            "clock": "custom",
            "minutes": "5",
            "increment": "",
            "size": "4",
            "game": "pylos",
        },
        f"/r/{waiting}/sit": {"name": "", "seat": "0"},
        f"{own}/move": {
            "ply": "0",
            "undos": "0",
            "taps": "",
            "tap": None,
            "clock": None,
            "move": None,
            "typed": None,
        },
        f"{own}/chat": {"text": ""},
        f"{own}/command": {"command": ""},
        f"{own}/branch": {"ply": "0"},
        "/me/name": {"name": ""},
        "/link": {"code": ""},
        "/link/2222-2222": {"bring": ""},
        f"/p/{Someone(client, bot=True).id}/challenge": {
            "name": "",
            "size": "4",
            "rules": "basic",
            "clock": "",
        },
        "/import": {"text": "", "file": None},
        "/language": {"language": "en", "back": "/"},
    }
    replies = []
    as_json = {"content-type": "application/json", **bearer(table.tokens[0])}
    for path, body in bodies.items():
        for field in body:
            for value in (
                *NASTY,
                10**400,
                -(2**63) - 1,
                float("inf"),
                [NASTY[1]],
                {"initial": 10**400},
                {NASTY[1]: 1},
            ):
                replies.append(client.post(path, content=json.dumps(body | {field: value}), headers=as_json))
        for raw in (
            b"\xff\xfe{",
            b'{"ply":' + b"9" * 5000 + b"}",
            b"null",
            b"[]",
            b'{"name":"\xed\xa0\x80"}',
        ):
            replies.append(client.post(path, content=raw, headers=as_json))
    for value in (quote_from_bytes(text.encode(errors="surrogatepass")) for text in NASTY):
        for path, form in forms.items():
            for field in form:
                content = "&".join(
                    f"{name}={given}" for name, given in (form | {field: value}).items() if given is not None
                )
                replies.append(
                    client.post(
                        path, content=content, headers={"content-type": "application/x-www-form-urlencoded"}
                    )
                )
        for path in (
            "/r/{}",
            own + "?ply={0}",
            own + "?taps={0}&hint={0}&view={0}&turn={0}&at=0.0.playing",
            "/learn?taps={0}&tap={0}&room={0}",
        ):
            replies.append(client.get(path.format(value)))
        for path in (
            "/learn?step={}",
            "/static/{0}/{0}",
            f"/private-seat/{table.id}/{{}}",
            "/api/rooms/{}/record",
            "/{}",
        ):
            replies.append(
                client.get(
                    path.format(value), headers={"cookie": f"pylos_name={value}; pylos_notice={value}"}
                )
            )
    replies += [client.get(path) for path in ("/", own, f"/r/{table.id}", f"/r/{waiting}")]
    assert [(reply.url, reply.request.content[:80]) for reply in replies if reply.status_code >= 500] == []


@pytest.mark.parametrize(
    "header",
    [
        b"Host: [",
        b"Host: [1.2]:99999",
        b"Host: " + b"a" * 5000,
        b"X-Forwarded-Host: \xff",
        b"X-Forwarded-For: \xff,,",
        b'Cookie: \xff="; pylos_visitor=\xff;;',
        b"Authorization: Bearer \xff",
        b"Accept-Language: it;q=1e999,\xff",
        b"Content-Type: multipart/form-data",
        b"Content-Type: multipart/form-data; boundary=x",
        b"Content-Type: multipart/form-data; boundary=b; charset=nonsense",
        b"Content-Type: application/x-www-form-urlencoded; charset=\xff",
    ],
    ids=lambda header: header[:60].decode("ascii", "replace"),
)
def test_broken_headers(client, server, header):
    room = client.post("/rooms").headers["location"]
    cookie = f"Cookie: pylos_visitor={client.cookies['pylos_visitor']}".encode()
    body = b'--b\r\nContent-Disposition: form-data; name="text"\r\n\r\n\xff\r\n--b--\r\n'
    for line in (
        "GET /",
        f"GET {room}",
        "POST /rooms",
        "POST /import",
        "POST /api/rooms",
        f"POST {room}/abort",
    ):
        headers = [header, *([] if header.startswith(b"Host") else [b"Host: x"]), cookie]
        request = [f"{line} HTTP/1.1".encode(), *headers, b"Content-Length: %d" % len(body), b"", body]
        with socket.create_connection(("127.0.0.1", server.port), 10) as connection:
            connection.sendall(b"\r\n".join(request))
            assert int(connection.recv(12)[9:]) < 500, line


def test_the_routes_against_their_own_schema(own_server, connect, tmp_path):
    table = Table(connect(own_server))
    # Every well-formed analysis would think for a second.
    few_analyses = '[[operations]]\ninclude-path = "/api/analysis"\nphases.coverage.enabled = false\n'
    (tmp_path / "schemathesis.toml").write_text(f'[parameters]\n"path.id" = "{table.id}"\n{few_analyses}')
    checks = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"
    options = (
        f"--seed 1 --max-examples 15 --phases coverage,fuzzing --checks {checks} --generation-database none"
    )
    command = [
        Path(sys.executable).with_name("schemathesis"),
        "run",
        f"{own_server.url}/openapi.json",
        *options.split(),
    ]
    run = subprocess.run(
        [*command, "--header", f"Authorization: Bearer {table.tokens[0]}"],
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    assert run.returncode == 0, run.stdout[-5000:] + run.stderr[-2000:]
