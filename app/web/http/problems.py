"""The one place where a refusal becomes a reply: a problem document for programs, a page for people."""

from collections.abc import Sequence
from http import HTTPStatus
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse, JSONResponse, PlainTextResponse
from pydantic import ValidationError
from starlette.exceptions import HTTPException

from app import refusals
from app.rooms.tokens import is_room_id
from app.web.http.guards.limits import limits_of
from app.web.http.languages import language_of
from app.web.http.rendering import page, render, translate
from pylos.refusals import Illegal, Malformed, Refusal
from pylos.text import Text, quoted


class WrongMethod(Refusal):
    pass


class TooSlow(Refusal):
    pass


class HeadTooLarge(Refusal):
    pass


_STATUSES: dict[type[Refusal], int] = {
    refusals.Unidentified: 401,
    refusals.Forbidden: 403,
    refusals.NotFound: 404,
    WrongMethod: 405,
    TooSlow: 408,
    refusals.Conflict: 409,
    refusals.Damaged: 409,
    refusals.TooLarge: 413,
    Malformed: 422,
    Illegal: 422,
    refusals.TooOften: 429,
    HeadTooLarge: 431,
    refusals.Unavailable: 503,
}
_HEADERS = {401: {"www-authenticate": "Bearer"}, 429: {"retry-after": "5"}, 503: {"retry-after": "2"}}


def http_status(refusal: Refusal) -> int:
    return next(status for kind, status in _STATUSES.items() if isinstance(refusal, kind))


def no_such_page() -> refusals.NotFound:
    return refusals.NotFound("not_found", Text("There is no page at this address."))


def from_htmx(request: Request) -> bool:
    return "hx-request" in request.headers


def problem_document(refusal: Refusal) -> Response:
    status = http_status(refusal)
    problem = {
        "type": "about:blank",
        "title": HTTPStatus(status).phrase,
        "status": status,
        "code": refusal.code,
        "detail": str(refusal),
    }
    return JSONResponse(problem, status, _HEADERS.get(status), "application/problem+json")


def refuse(request: Request, refusal: Refusal) -> Response:
    if request.scope["path"].startswith(("/api/", "/healthz")):
        return problem_document(refusal)
    status = http_status(refusal)
    if from_htmx(request):
        response = HTMLResponse(render(language_of(request), "http/notice.html", notice=refusal.text), status)
    elif limits_of(request.scope).is_framed:
        html = render(language_of(request), "http/framed.html", theme=None, notice="", refusal=refusal)
        response = HTMLResponse(html, status)
    else:
        room_id = request.scope["path"].removeprefix("/r/")[:8]
        back = room_id if request.scope["path"].startswith("/r/") and is_room_id(room_id) else None
        response = page(request, "http/problem.html", status=status, refusal=refusal, back_to=back)
        if status == 503 and request.method == "GET":
            response.headers["refresh"] = "3"
    response.headers.update(_HEADERS.get(status, {}))
    return response


def refuse_briefly(request: Request, refusal: Refusal) -> Response:
    """Refuse without rendering a page, for an address that has used up its CPU budget."""
    if request.scope["path"].startswith("/api/") or from_htmx(request):
        return refuse(request, refusal)
    status = http_status(refusal)
    return PlainTextResponse(translate(language_of(request), refusal.text), status, _HEADERS.get(status))


def install(app: FastAPI) -> None:
    @app.exception_handler(Refusal)
    async def refused(request: Request, refusal: Refusal) -> Response:
        return refuse(request, refusal)

    @app.exception_handler(RequestValidationError)
    async def invalid(request: Request, error: RequestValidationError) -> Response:
        return refuse(request, malformed(error.errors()))

    @app.exception_handler(HTTPException)
    async def unrouted(request: Request, error: HTTPException) -> Response:
        if error.status_code == 404:
            return refuse(request, no_such_page())
        if error.status_code == 405:
            text = Text("This address doesn't take %(method)s.", method=quoted(request.method))
            response = refuse(request, WrongMethod("wrong_method", text))
            response.headers.update(error.headers or {})
            return response
        return refuse(request, Malformed("malformed_request", Text("The request's body can't be read.")))


def malformed(errors: Sequence[Any]) -> Malformed:
    # For a field of several types, the complaint about the type that was sent says the most.
    telling = min(errors, key=lambda each: each["type"].endswith("_type"))
    return Malformed("malformed_request", _cause(telling))


def malformed_body(invalid: ValidationError) -> Malformed:
    return malformed([error | {"loc": ("body", *error["loc"])} for error in invalid.errors()])


def _cause(error: dict[str, Any]) -> Text:
    if error["type"] == "json_invalid":
        return Text("The body is not valid JSON: %(why)s.", why=error["ctx"]["error"])
    if isinstance(error.get("input"), bytes):
        return Text("Send the body as JSON, with the header Content-Type: application/json.")
    field = ".".join(str(part) for part in error["loc"][1:] if "[" not in str(part)) or error["loc"][0]
    return Text("%(field)s: %(why)s.", field=quoted(field), why=error["msg"].removeprefix("Value error, "))
