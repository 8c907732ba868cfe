"""A short cut for the routes that carry moves: FastAPI's routing costs more than storing a move does.

It is plain ASGI middleware, behind the same guards as every other route.
"""

from collections.abc import Awaitable, Callable, Sequence
from typing import Any, NamedTuple
from urllib.parse import parse_qsl

from fastapi import Request, Response
from pydantic import BaseModel, ValidationError
from starlette.routing import compile_path
from starlette.types import ASGIApp, Receive, Scope, Send

from app.refusals import Refusal
from app.web.http.problems import malformed, refuse


class DirectRoute(NamedTuple):
    """A POST whose endpoint takes the request, the path's `id` and the body."""

    path: str
    model: type[BaseModel]
    endpoint: Callable[[Request, str, Any], Awaitable[Response]]

    def read(self, body: bytes) -> BaseModel:
        try:
            if self.path.startswith("/api/"):
                return self.model.model_validate_json(body)
            return self.model.model_validate(dict(parse_qsl(body.decode(errors="replace"), True)))
        except ValidationError as invalid:
            errors = [error | {"loc": ("body", *error["loc"])} for error in invalid.errors()]
            raise malformed(errors) from None


class Direct:
    def __init__(self, app: ASGIApp, routes: Sequence[DirectRoute]) -> None:
        self._app = app
        self._routes = [(compile_path(route.path)[0], route) for route in routes]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        for pattern, route in self._routes if scope.get("method") == "POST" else ():
            if match := pattern.match(scope["path"]):
                scope["route"], request = route, Request(scope)
                try:
                    # `BodyLimit` hands the body over in one piece.
                    response = await route.endpoint(
                        request, match["id"], route.read((await receive())["body"])
                    )
                except Refusal as refusal:
                    response = refuse(request, refusal)
                await response(scope, receive, send)
                return
        await self._app(scope, receive, send)
