"""The limits that a route declares for itself. The guards apply them before the route is reached."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from fastapi import FastAPI
from fastapi.routing import iter_route_contexts
from starlette.types import ASGIApp, Receive, Scope, Send

from app.web.http.guards.rates import COMMANDS, READS, Rate

F = TypeVar("F", bound=Callable[..., object])


@dataclass(frozen=True)
class Limits:
    """A decorator for a route's function. It goes below the router's own."""

    rate: Rate = COMMANDS
    """The rate for each address."""
    rate_per_sender: Rate | None = None
    upload: tuple[int, int] | None = None
    """For a body that is a file: the file's maximum size, and the extra bytes allowed for a form."""
    is_a_move: bool = False
    """Moves have a CPU budget of their own, trust the device cache, and are not compressed."""
    is_framed: bool = False
    """Other sites may show it in a frame, so it is served as to nobody: no cookie is read or set."""

    def __call__(self, endpoint: F) -> F:
        _declared[endpoint] = self
        return endpoint


_declared: dict[object, Limits] = {}
_READ, _COMMAND = Limits(READS), Limits()


class FindLimits:
    """Puts the route's limits in the scope."""

    def __init__(self, app: ASGIApp, routed: FastAPI) -> None:
        self._app = app
        self._routes = [
            (route.methods or ("GET",), route.path_regex, _declared[route.endpoint])
            for route in iter_route_contexts(routed.routes)
            if route.endpoint in _declared
        ]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        method, asked = scope.get("method", "GET"), scope.get("path", "")  # The lifespan has neither.
        found = (own for methods, path, own in self._routes if method in methods and path.match(asked))
        scope["limits"] = next(found, _READ if method == "GET" else _COMMAND)
        await self._app(scope, receive, send)


def limits_of(scope: Scope) -> Limits:
    limits: Limits = scope["limits"]
    return limits
