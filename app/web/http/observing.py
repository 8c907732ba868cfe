"""Request logs and Prometheus metrics. Both name a route by its pattern, as a path may hold a seat's pass."""

import logging
import time

from fastapi import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

log = logging.getLogger("pylos.requests")
_METHODS = ("GET", "POST", "DELETE")


class Metrics:
    def __init__(self) -> None:
        import prometheus_client as prometheus  # It is an optional extra.

        self.requests = prometheus.Counter(
            "pylos_requests", "Requests answered", ["method", "route", "status"]
        )
        self.seconds = prometheus.Histogram("pylos_request_seconds", "Time to answer", ["method", "route"])
        self.sockets = prometheus.Gauge("pylos_sockets", "Open sockets")

    def page(self) -> Response:
        import prometheus_client as prometheus

        return Response(prometheus.generate_latest(), media_type=prometheus.CONTENT_TYPE_LATEST)


class Observer:
    def __init__(self, app: ASGIApp, metrics: bool) -> None:
        self._app = app
        self._metrics = Metrics() if metrics else None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if self._metrics and scope["type"] == "websocket":
            with self._metrics.sockets.track_inprogress():
                await self._app(scope, receive, send)
        elif scope["type"] != "http":
            await self._app(scope, receive, send)
        elif self._metrics and scope["path"] == "/metrics":
            await self._metrics.page()(scope, receive, send)
        else:
            await self._observe(scope, receive, send)

    async def _observe(self, scope: Scope, receive: Receive, send: Send) -> None:
        status, started = 500, time.perf_counter()

        async def note_status(message: Message) -> None:
            nonlocal status
            status = message.get("status", status)
            await send(message)

        try:
            await self._app(scope, receive, note_status)
        finally:
            seconds, route = time.perf_counter() - started, getattr(scope.get("route"), "path", "other")
            method = scope["method"] if scope["method"] in _METHODS else "other"
            log.debug(
                "%a %s %s %d %.0f ms", (scope.get("client") or "-")[0], method, route, status, seconds * 1000
            )
            if self._metrics:
                self._metrics.requests.labels(method, route, status).inc()
                self._metrics.seconds.labels(method, route).observe(seconds)
