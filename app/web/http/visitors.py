"""Who is asking. There are no accounts: a browser has a secret in a cookie, a program a bearer token."""

import re
from urllib.parse import quote, unquote

from fastapi import Request, Response
from starlette.requests import HTTPConnection

from app.rooms.tokens import holder_of, new_secret
from app.rooms.typed import MAX_NAME, one_line
from app.web.http.site import site_of

_SECRET, _NAME, _NOTICE = "pylos_visitor", "pylos_name", "pylos_notice"
_WELL_FORMED = re.compile("[A-Za-z0-9_-]{32}")
# The longest that browsers keep a cookie. Every page renews it.
KEPT_FOR = 400 * 24 * 3600


def _secret_of(connection: HTTPConnection) -> str | None:
    secret: str = connection.scope.get("new_secret") or connection.cookies.get(_SECRET, "")
    return secret if _WELL_FORMED.fullmatch(secret) else None


def visitor_of(connection: HTTPConnection) -> str | None:
    secret = _secret_of(connection)
    return holder_of(secret) if secret else None


def known_visitor(request: Request) -> str:
    """The visitor, who is given a secret now if they came without. `welcome` must follow."""
    request.scope["new_secret"] = secret = _secret_of(request) or new_secret()
    return holder_of(secret)


def bearer_of(connection: HTTPConnection) -> str | None:
    scheme, _, token = connection.headers.get("authorization", "").partition(" ")
    return holder_of(token.strip()) if scheme.lower() == "bearer" else None


def welcome(request: Request, response: Response) -> None:
    """The secret is set before any button is pressed, so that both halves of a double click carry it."""
    # A cross-site request may have been stripped of the cookie, and a new one would unseat its owner.
    if request.method == "GET" or "new_secret" in request.scope:
        set_cookie(request, response, _SECRET, _secret_of(request) or new_secret())
    if _NOTICE in request.cookies and request.method == "GET":
        response.delete_cookie(_NOTICE)


def name_of(request: Request) -> str:
    return one_line(unquote(request.cookies.get(_NAME, "")))[:MAX_NAME]


def remember_name(request: Request, response: Response, name: str) -> None:
    set_cookie(request, response, _NAME, quote(one_line(name)[:MAX_NAME], safe=""))


def notice_of(request: Request) -> str:
    return one_line(unquote(request.cookies.get(_NOTICE, "")))


def leave_notice(request: Request, response: Response, notice: str) -> None:
    """For the page that follows a redirect, which keeps the address fit for sharing and reloading."""
    set_cookie(request, response, _NOTICE, quote(notice, safe=""), seconds=30)


def set_cookie(request: Request, response: Response, name: str, value: str, seconds: int = KEPT_FOR) -> None:
    public_url = site_of(request).settings.public_url
    secure = request.scope["scheme"] == "https" or public_url == f"https://{request.headers.get('host')}"
    response.set_cookie(name, value, max_age=seconds, httponly=True, samesite="lax", secure=secure)
