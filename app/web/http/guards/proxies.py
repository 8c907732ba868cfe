from typing import Any, cast

from starlette.types import ASGIApp, Receive, Scope, Send
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware


class Proxies:
    """Takes the client, the scheme and the host from a trusted proxy's headers."""

    def __init__(self, app: ASGIApp, trusted: str) -> None:
        self._uvicorns = ProxyHeadersMiddleware(cast(Any, app), trusted)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if client := scope.get("client"):
            # A dual-stack listener reports an IPv4 peer with this prefix.
            scope["client"] = client[0].removeprefix("::ffff:"), client[1]
        trusted = scope.get("client") and scope["client"][0] in self._uvicorns.trusted_hosts
        if trusted and (forwarded := dict(scope["headers"]).get(b"x-forwarded-host")):
            others = [header for header in scope["headers"] if header[0] != b"host"]
            scope["headers"] = [(b"host", forwarded.split(b",")[-1].strip()), *others]
        await cast(ASGIApp, self._uvicorns)(scope, receive, send)
