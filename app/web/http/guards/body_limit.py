"""Refuses a large body before it is read, or as soon as a chunked one passes the limit."""

import re
from itertools import accumulate

from fastapi import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from app.refusals import TooLarge
from app.web.http.guards.limits import limits_of
from app.web.http.problems import refuse
from pylos.refusals import Malformed, Refusal
from pylos.text import Text

MAX_BODY = 64 * 1024
MAX_DEPTH = 8


class BodyLimit:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or scope["method"] != "POST":
            await self._app(scope, receive, send)
            return
        upload = limits_of(scope).upload
        limit, slack = upload or (MAX_BODY, 0)
        size = next((int(value) for name, value in scope["headers"] if name == b"content-length"), 0)
        body, more = bytearray(), True
        while more and size <= limit + slack:
            message = await receive()
            if message["type"] == "http.disconnect":
                return
            body += message.get("body", b"")
            size, more = max(size, len(body)), message.get("more_body", False)
        refusal: Refusal | None = None
        if size > limit + slack:
            refusal = TooLarge(
                "too_large", Text("That is too large: the limit is %(n)s KiB.", n=limit // 1024)
            )
        elif scope["path"].startswith("/api/") and not upload and _nests_too_deeply(body):
            refusal = Malformed("too_deep", Text("JSON may be nested at most %(n)s deep.", n=MAX_DEPTH))
        if refusal:
            await refuse(Request(scope), refusal)(scope, receive, send)
            return
        unread: list[Message] = [{"type": "http.request", "body": bytes(body)}]

        async def receive_again() -> Message:
            return unread.pop() if unread else await receive()

        await self._app(scope, receive_again, send)


def _nests_too_deeply(json: bytearray) -> bool:
    if json.count(b"[") + json.count(b"{") <= MAX_DEPTH:
        return False
    brackets = re.findall(rb'"(?:[^"\\]|\\.)*+"?|([\[{])|([\]}])', json, re.DOTALL)
    return max(accumulate(len(opening) - len(closing) for opening, closing in brackets)) > MAX_DEPTH
