"""No input gives a 500. The random cases are seeded, and `test_bad_fields.py` covers every route's fields."""

import random
import socket
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from app.web.board.taps import Taps
from pylos.records.cleanup import decode
from pylos.records.read import read_record
from pylos.records.write import write_record
from pylos.refusals import Refusal
from pylos.rules.family import game_of
from pylos.rules.history import History
from pylos.rules.taps import PartialTurn
from tests.api import ApiRoom
from tests.hosting.test_bad_fields import NASTY
from tests.records.test_records import CLEAN, RECORD
from tests.slow import slow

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


@pytest.mark.parametrize("count", [400, slow(4000)])
def test_fuzzing_the_record_parser(count):
    rng, accepted = random.Random(6), 0
    for _ in range(count):
        data = mutated(CLEAN, rng).encode(rng.choice(["utf-8", "utf-16", "utf-16-be"]), "surrogatepass")
        try:
            record = read_record(decode(data[: rng.choice([None, -1])]))
        except Refusal as refusal:
            str(refusal).encode()
        else:
            accepted += 1
            assert read_record(decode(write_record(record).encode())) == record
    assert accepted > count / 80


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
        f"POST {room}/command",
    ):
        headers = [header, *([] if header.startswith(b"Host") else [b"Host: x"]), cookie]
        request = [f"{line} HTTP/1.1".encode(), *headers, b"Content-Length: %d" % len(body), b"", body]
        with socket.create_connection(("127.0.0.1", server.port), 10) as connection:
            connection.sendall(b"\r\n".join(request))
            status = int(connection.recv(12)[9:])
        assert status < 500, line
        assert status not in (404, 405), f"{line} reached no handler"


@pytest.mark.slow
def test_the_routes_against_their_own_schema(own_server, connect, tmp_path):
    room = ApiRoom(connect(own_server))
    # Every well-formed analysis would think for a second.
    few_analyses = '[[operations]]\ninclude-path = "/api/analysis"\nphases.coverage.enabled = false\n'
    (tmp_path / "schemathesis.toml").write_text(f'[parameters]\n"path.id" = "{room.id}"\n{few_analyses}')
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
        [*command, "--header", f"Authorization: Bearer {room.tokens[0]}"],
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    assert run.returncode == 0, run.stdout[-5000:] + run.stderr[-2000:]
