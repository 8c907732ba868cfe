from urllib.parse import quote, unquote

from fastapi import Request, Response

from app.web.http.site import site_of
from pylos.typed import one_line

_NOTICE = "pylos_notice"
# The longest that browsers keep a cookie. Every page renews it.
KEPT_FOR = 400 * 24 * 3600


def set_cookie(
    request: Request, response: Response, name: str, value: str, seconds: int = KEPT_FOR, path: str = "/"
) -> None:
    public_url = site_of(request).addresses.tunnel or site_of(request).settings.public_url
    secure = request.scope["scheme"] == "https" or public_url == f"https://{request.headers.get('host')}"
    response.set_cookie(name, value, max_age=seconds, path=path, httponly=True, samesite="lax", secure=secure)


def notice_of(request: Request) -> str:
    return one_line(unquote(request.cookies.get(_NOTICE, "")))


def leave_notice(request: Request, response: Response, notice: str) -> None:
    """Pass a notice to the page after a redirect. A cookie keeps it out of the address, which is shared."""
    set_cookie(request, response, _NOTICE, quote(notice, safe=""), seconds=30)


def drop_notice(request: Request, response: Response) -> None:
    if _NOTICE in request.cookies and request.method == "GET":
        response.delete_cookie(_NOTICE)
