"""Builds the HTTP request for a push: headers (RFC 8030), encryption (8291) and signature (8292)."""

import json
import re
import time
from base64 import urlsafe_b64decode, urlsafe_b64encode
from typing import NamedTuple

import http_ece
import jwt
from cachetools import TTLCache
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from app.push.origins import origin_of

CURVE = ec.SECP256R1()
TOKEN_TTL = 12 * 3600
# Apple refuses a contact whose domain is not a public one. This domain exists, and belongs to nobody.
NO_CONTACT = "https://example.org"
_DOMAIN = re.compile(r"(?:https://|mailto:.+@)(?:[a-z0-9-]+\.)+([a-z][a-z0-9-]+)(?:[:/?].*)?", re.IGNORECASE)
_PRIVATE = {"localhost", "local", "invalid", "test", "example", "internal", "lan", "home", "arpa"}


class Subscription(NamedTuple):
    endpoint: str
    p256dh: str
    auth: str
    language: str
    site: str
    """The host name by which the subscribing browser reaches this site."""

    @property
    def has_good_keys(self) -> bool:
        try:
            ec.EllipticCurvePublicKey.from_encoded_point(CURVE, point := decoded(self.p256dh))
            return (len(point), len(decoded(self.auth))) == (65, 16)
        except ValueError:
            return False


class Message(NamedTuple):
    title: str
    body: str
    url: str
    """The page to open. It is also the tag by which a newer message replaces this one."""
    ttl: int
    is_urgent: bool


def decoded(text: str) -> bytes:
    return urlsafe_b64decode(text + "==")


def encoded(data: bytes) -> str:
    return urlsafe_b64encode(data).decode().rstrip("=")


def new_secret() -> str:
    return encoded(ec.generate_private_key(CURVE).private_numbers().private_value.to_bytes(32))


class RequestBuilder:
    def __init__(self, secret: str, contact: str | None) -> None:
        self._key, self._contact = ec.derive_private_key(int.from_bytes(decoded(secret)), CURVE), contact
        # Apple asks that a token be used for at least an hour.
        self._tokens: TTLCache[tuple[str | None, str], str] = TTLCache(256, TOKEN_TTL / 2)
        self.public_key = encoded(
            self._key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        )

    def request_for(self, subscription: Subscription, message: Message) -> tuple[dict[str, str], bytes]:
        """Returns the request's headers and its encrypted body.

        There is no `Topic`, since Google delivers only one such message in three minutes after a burst.
        """
        token = self._token_for(origin_of(subscription.endpoint), self._contact_for(subscription))
        headers = {
            "authorization": f"vapid t={token}, k={self.public_key}",
            "content-encoding": "aes128gcm",
            "content-type": "application/octet-stream",
            "ttl": str(message.ttl),
            "urgency": "high" if message.is_urgent else "normal",
        }
        content = {
            "title": message.title,
            "body": message.body,
            "url": message.url,
            "lang": subscription.language,
        }
        body: bytes = http_ece.encrypt(
            json.dumps(content, ensure_ascii=False).encode(),
            private_key=ec.generate_private_key(CURVE),
            dh=decoded(subscription.p256dh),
            auth_secret=decoded(subscription.auth),
        )
        return headers, body

    def _contact_for(self, subscription: Subscription) -> str:
        contacts = self._contact or "", f"https://{subscription.site}"
        return next(filter(_is_public, contacts), NO_CONTACT)

    def _token_for(self, service: str | None, contact: str) -> str:
        if not (token := self._tokens.get((service, contact))):
            claims = {"aud": service, "exp": int(time.time()) + TOKEN_TTL, "sub": contact}
            token = self._tokens[service, contact] = jwt.encode(claims, self._key, "ES256")
        return token


def _is_public(contact: str) -> bool:
    domain = _DOMAIN.fullmatch(contact)
    return domain is not None and domain[1].lower() not in _PRIVATE
