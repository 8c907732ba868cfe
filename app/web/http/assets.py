"""Static files, under one fingerprint so that they can name each other by relative paths."""

import gzip
import hashlib
import posixpath
import re
from collections.abc import Callable
from functools import cache
from pathlib import Path

import brotli
from fastapi import APIRouter, HTTPException, Request, Response

from app.paths import STATIC, TEMPLATES
from app.web.http.guards.access import Access

_TYPES = {
    ".css": "text/css",
    ".jpg": "image/jpeg",
    ".js": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".webp": "image/webp",
    ".woff2": "font/woff2",
}
_COMPRESSIBLE = (".css", ".js", ".svg")
# Browsers accept Brotli only over HTTPS.
_ENCODINGS: dict[str, Callable[[bytes], bytes]] = {"br": brotli.compress, "gzip": gzip.compress}
_INDENTS_AND_COMMENTS = re.compile(r"^ *(?://.*\n|/\*.*\*/\n)?", re.MULTILINE)


def _as_served(path: Path) -> bytes:
    """Strip indents and comment lines from our scripts and styles, which have no multi-line strings."""
    is_our_code = path.suffix in (".css", ".js") and not path.is_relative_to(STATIC / "vendor")
    return (
        _INDENTS_AND_COMMENTS.sub("", path.read_text("utf-8")).encode() if is_our_code else path.read_bytes()
    )


_FILES = {
    path.relative_to(STATIC).as_posix(): _as_served(path)
    for path in sorted(STATIC.rglob("*"))
    if path.is_file()
}
FINGERPRINT = hashlib.sha256(b"".join(name.encode() + data for name, data in _FILES.items())).hexdigest()[:10]
RELEASE = hashlib.sha256(
    FINGERPRINT.encode() + b"".join(path.read_bytes() for path in sorted(TEMPLATES.rglob("*.html")))
).hexdigest()[:10]
"""A hash of all static files and templates. A page with another one has to reload."""

router = APIRouter(include_in_schema=False)


def asset_url(name: str) -> str:
    if name not in _FILES:
        raise KeyError(name)
    return f"/static/{FINGERPRINT}/{name}"


def asset_text(name: str) -> str:
    return _FILES[name].decode()


@cache
def modules_of(name: str) -> tuple[str, ...]:
    """List all the modules that a script imports, so that a page can preload them together."""
    found = [name]
    for module in found:
        for path in re.findall(r'^import .*"(.+)";$', asset_text(module), re.MULTILINE):
            if (path := posixpath.normpath(posixpath.join(posixpath.dirname(module), path))) not in found:
                found.append(path)
    return tuple(found[1:])


@cache
def _compressed(name: str, encoding: str) -> bytes:
    return _ENCODINGS[encoding](_FILES[name])


@router.get("/static/{fingerprint}/{name:path}")
@Access.ANYBODY
async def asset(request: Request, fingerprint: str, name: str) -> Response:
    if name not in _FILES:
        raise HTTPException(404)
    # A page from before an upgrade still gets its files, but they must not be kept under its fingerprint.
    keep = "public, max-age=31536000, immutable" if fingerprint == FINGERPRINT else "no-cache"
    headers = {"cache-control": keep, "vary": "accept-encoding", "x-content-type-options": "nosniff"}
    data = _FILES[name]
    encoding = next((each for each in _ENCODINGS if each in request.headers.get("accept-encoding", "")), None)
    if encoding and name.endswith(_COMPRESSIBLE):
        data, headers["content-encoding"] = _compressed(name, encoding), encoding
    return Response(data, headers=headers, media_type=_TYPES.get(name[name.rfind(".") :], "text/plain"))
