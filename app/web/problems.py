"""The one place where a refusal becomes a reply: a problem document for programs, a page for people."""

from http import HTTPStatus
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse, JSONResponse
from starlette.exceptions import HTTPException

from app import refusals
from app.refusals import Malformed, Refusal
from app.text import Text, quoted
from app.web.languages import language_of
from app.web.rendering import page, render

_STATUSES: dict[type[Refusal], int] = {
    refusals.Unidentified: 401,
    refusals.Forbidden: 403,
    refusals.NotFound: 404,
    refusals.Conflict: 409,
    refusals.TooLarge: 413,
    refusals.Malformed: 422,
    refusals.Illegal: 422,
    refusals.TooOften: 429,
    refusals.Unavailable: 503,
}
_HEADERS = {401: {"www-authenticate": "Bearer"}, 429: {"retry-after": "5"}, 503: {"retry-after": "2"}}


def status_of(refusal: Refusal) -> int:
    return _STATUSES[type(refusal)]


def from_htmx(request: Request) -> bool:
    return "hx-request" in request.headers


def refuse(request: Request, refusal: Refusal, status: int | None = None) -> Response:
    status = status or status_of(refusal)
    response: Response
    if request.scope["path"].startswith(("/api/", "/healthz")):
        problem = {
            "type": "about:blank",
            "title": HTTPStatus(status).phrase,
            "status": status,
            "code": refusal.code,
            "detail": str(refusal),
        }
        response = JSONResponse(problem, status, media_type="application/problem+json")
    elif from_htmx(request):
        response = HTMLResponse(render(language_of(request), "notice.html", notice=refusal.text), status)
    else:
        response = page(request, "problem.html", status=status, refusal=refusal)
    response.headers.update(_HEADERS.get(status, {}))
    return response


def install(app: FastAPI) -> None:
    @app.exception_handler(Refusal)
    async def refused(request: Request, refusal: Refusal) -> Response:
        return refuse(request, refusal)

    @app.exception_handler(RequestValidationError)
    async def invalid(request: Request, error: RequestValidationError) -> Response:
        return refuse(request, Malformed("malformed_request", _cause(error.errors()[0])))

    @app.exception_handler(HTTPException)
    async def unrouted(request: Request, error: HTTPException) -> Response:
        if error.status_code == 404:
            return refuse(request, refusals.NotFound("not_found", Text("There is no page at this address.")))
        if error.status_code == 405:
            text = Text("This address doesn't take %(method)s.", method=quoted(request.method))
            response = refuse(request, Refusal("wrong_method", text), 405)
            response.headers.update(error.headers or {})
            return response
        return refuse(request, Malformed("malformed_request", Text("The request's body can't be read.")))


def _cause(error: dict[str, Any]) -> Text:
    if error["type"] == "json_invalid":
        return Text("The body is not valid JSON: %(why)s.", why=error["ctx"]["error"])
    if isinstance(error.get("input"), bytes):
        return Text("Send the body as JSON, with the header Content-Type: application/json.")
    field = ".".join(str(part) for part in error["loc"][1:]) or error["loc"][0]
    return Text("%(field)s: %(why)s.", field=quoted(field), why=error["msg"].removeprefix("Value error, "))
