"""Security headers and compression for pages."""

from starlette.middleware.gzip import GZipMiddleware
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from app.web.http.guards.limits import limits_of

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; font-src 'self'; "
    "connect-src 'self'; manifest-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
_FRAMED_POLICY = POLICY.replace("form-action 'self'", "form-action 'none'").replace(
    "; frame-ancestors 'none'", ""
)
_HEADERS = [
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
]


class PageHeaders:
    def __init__(self, app: ASGIApp) -> None:
        self._plain = app
        self._compressed = GZipMiddleware(app, compresslevel=5)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        # A JSON room is too small to repay compression, and static files are compressed once.
        if scope["type"] != "http" or scope["path"].startswith(("/api/", "/static/")):
            await self._plain(scope, receive, send)
            return

        policy = _FRAMED_POLICY if limits_of(scope).is_framed else POLICY

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [
                    *message["headers"],
                    (b"content-security-policy", policy.encode()),
                    *_HEADERS,
                ]
            await send(message)

        # The reply to a move is nearly always empty.
        app = self._plain if limits_of(scope).is_a_move else self._compressed
        await app(scope, receive, send_with_headers)
