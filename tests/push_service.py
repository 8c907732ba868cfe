"""A mock push service on loopback, with its subscribed browsers. It shares no code with the app."""

import json
import re
import secrets
import sys
import threading
import time
from base64 import urlsafe_b64decode, urlsafe_b64encode
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from tests.api import eventually

CURVE, HANG = ec.SECP256R1(), (None, {})


def decoded(text):
    return urlsafe_b64decode(text + "==")


def encoded(data):
    return urlsafe_b64encode(data).decode().rstrip("=")


def public_bytes_of(key):
    return key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)


def decrypted(body, key, auth):
    """Decrypts a push message by RFC 8291, section 3.4, as one record of RFC 8188."""
    salt, record_size, sender, sealed = body[:16], int.from_bytes(body[16:20]), body[21:86], body[86:]
    assert (body[20], len(sealed) <= record_size, len(body) <= 4096) == (65, True, True)
    shared = key.exchange(ec.ECDH(), ec.EllipticCurvePublicKey.from_encoded_point(CURVE, sender))
    material = HKDF(SHA256(), 32, auth, b"WebPush: info\0" + public_bytes_of(key) + sender).derive(shared)
    secret, nonce = (
        HKDF(SHA256(), length, salt, b"Content-Encoding: %b\0" % name).derive(material)
        for length, name in ((16, b"aes128gcm"), (12, b"nonce"))
    )
    padded = AESGCM(secret).decrypt(nonce, sealed, None).rstrip(b"\0")
    assert padded[-1] == 2
    return padded[:-1]


def signer_of(authorization, origin):
    """Verifies a VAPID header by RFC 8292, sections 2 and 3, and returns the signer's key."""
    head, claims, signature, key = re.fullmatch(r"vapid t=(.+)\.(.+)\.(.+), ?k=(.+)", authorization).groups()
    pair = (int.from_bytes(decoded(signature)[at : at + 32]) for at in (0, 32))
    ec.EllipticCurvePublicKey.from_encoded_point(CURVE, decoded(key)).verify(
        encode_dss_signature(*pair), f"{head}.{claims}".encode(), ec.ECDSA(SHA256())
    )
    claimed = json.loads(decoded(claims))
    assert (json.loads(decoded(head))["alg"], claimed["aud"]) == ("ES256", origin)
    assert time.time() < claimed["exp"] <= time.time() + 24 * 3600
    assert re.fullmatch(r"(mailto:|https://).+\.[a-z]+", claimed["sub"])
    return key


class Push(NamedTuple):
    content: dict
    headers: dict
    signer: str
    at: float


class Browser:
    """Holds one subscription's keys, and the messages that were sent to it."""

    def __init__(self, origin):
        self.key, self.auth, self.path = (
            ec.generate_private_key(CURVE),
            secrets.token_bytes(16),
            f"/{secrets.token_hex()}",
        )
        keys = {"p256dh": encoded(public_bytes_of(self.key)), "auth": encoded(self.auth)}
        self.subscription = {"endpoint": origin + self.path, "expirationTime": None, "keys": keys}
        self.answers = []
        """The status and headers for each of the next requests. Later requests are accepted."""
        self.tried, self.accepted, self._taken = [], [], 0

    def next(self, seconds=15):
        """Waits for the next accepted message, and returns its content."""
        eventually(lambda: len(self.accepted) > self._taken, seconds)
        self._taken += 1
        return self.accepted[self._taken - 1].content


class PushService(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.browsers, self.faults, self.closing = {}, [], threading.Event()

    def browser(self):
        browser = Browser(self.origin)
        self.browsers[browser.path] = browser
        return browser

    def handle_error(self, request, address):
        self.faults.append(sys.exception())

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self.shutdown()
        self.server_close()
        assert [fault for fault in self.faults if not isinstance(fault, ConnectionError)] == []


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        browser, headers = self.server.browsers[self.path], {k.lower(): v for k, v in self.headers.items()}
        body = self.rfile.read(int(headers["content-length"]))
        # RFC 8030, sections 5.2 to 5.4.
        assert (headers["ttl"].isdecimal(), headers["content-encoding"]) == (True, "aes128gcm")
        assert headers["urgency"] in ("very-low", "low", "normal", "high")
        assert "topic" not in headers
        content = json.loads(decrypted(body, browser.key, browser.auth))
        push = Push(content, headers, signer_of(headers["authorization"], self.server.origin), time.time())
        status, more = browser.answers.pop(0) if browser.answers else (201, {})
        browser.tried.append(push)
        if status is None:
            self.server.closing.wait()
            return
        self.send_response(status)
        for name, value in (more | {"content-length": "0"}).items():
            self.send_header(name, value)
        self.end_headers()
        if status == 201:
            browser.accepted.append(push)

    def log_message(self, *_):
        pass
