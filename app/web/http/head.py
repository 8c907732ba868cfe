from starlette.types import ASGIApp, Receive, Scope, Send


class HeadAsGet:
    """FastAPI's routes answer only the methods that they name. The server itself leaves the body out."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await self._app({**scope, "method": "GET"} if scope.get("method") == "HEAD" else scope, receive, send)
