from collections.abc import Container
from typing import Any, cast

from starlette.types import ASGIApp, Receive, Scope, Send
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

_HOST, _PROTO = b"x-forwarded-host", b"x-forwarded-proto"


def proxies_in(trusted: str) -> Container[str]:
    return cast(Container[str], ProxyHeadersMiddleware(cast(Any, None), trusted or []).trusted_hosts)


class Proxies:
    """Takes the client, the scheme and the host from a trusted proxy's headers, for that request alone."""

    def __init__(self, app: ASGIApp, trusted: str) -> None:
        self._app, self._uvicorns = app, ProxyHeadersMiddleware(cast(Any, app), trusted or [])

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if not (client := scope.get("client")):
            await self._app(scope, receive, send)
            return
        # A dual-stack listener reports an IPv4 peer with this prefix.
        scope["client"] = client[0].removeprefix("::ffff:"), client[1]
        headers: dict[bytes, bytes] = dict(reversed(scope["headers"]))
        if scope["client"][0] in self._uvicorns.trusted_hosts:
            _as_the_browser_asked(scope, headers)
        elif b"x-forwarded-for" in headers:
            scope["has_an_untrusted_proxy"] = True
        await cast(ASGIApp, self._uvicorns)(scope, receive, send)


def _as_the_browser_asked(scope: Scope, headers: dict[bytes, bytes]) -> None:
    """Each proxy of a chain adds a value, so the first is the browser's. That has no usual port."""
    if _HOST not in headers and _PROTO not in headers:
        return
    scheme = headers.get(_PROTO, b"").partition(b",")[0].strip().lower()
    host = headers.get(_HOST, b"").partition(b",")[0].strip() or headers.get(b"host", b"localhost")
    host = host.removesuffix(b":443" if scheme in (b"https", b"wss") else b":80")
    others = [header for header in scope["headers"] if header[0] not in (b"host", _PROTO)]
    scope["headers"] = [(b"host", host), (_PROTO, scheme), *others]
