"""Getting into the host's page. To anybody else, every address under it is an unknown one."""

from fastapi import APIRouter, Depends, Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse

from app.rooms.clock import DAY
from app.rooms.tokens import hash_secret
from app.store import admin
from app.web.http.cookies import drop_notice, notice_of, set_cookie
from app.web.http.problems import no_such_page
from app.web.http.rendering import NO_STORE, render
from app.web.http.site import site_of

PATH, _COOKIE = "/admin", "pylos_admin"


async def _has_a_session(request: Request) -> None:
    if not await site_of(request).read(admin.is_valid, hash_secret(request.cookies.get(_COOKIE, ""))):
        raise no_such_page()


def guarded_router() -> APIRouter:
    return APIRouter(prefix=PATH, include_in_schema=False, dependencies=[Depends(_has_a_session)])


def admin_page(request: Request, template: str, **context: object) -> Response:
    html = render("en", template, settings=site_of(request).settings, notice=notice_of(request), **context)
    response = HTMLResponse(html, headers=NO_STORE)
    drop_notice(request, response)
    return response


router = APIRouter(prefix=PATH, include_in_schema=False)


@router.get("/enter/{link}")
async def offer_to_enter(request: Request, link: str) -> Response:
    """Only the button uses the link up, so a chat app's preview can't."""
    if not await site_of(request).read(admin.is_valid, hash_secret(link), is_a_link=True):
        raise no_such_page()
    return admin_page(request, "admin/enter.html", days=admin.SESSION_DAYS)


@router.post("/enter/{link}")
async def enter(request: Request, link: str) -> Response:
    response = RedirectResponse(PATH, 303)
    if session := await site_of(request).moderation.start_session(link):
        set_cookie(request, response, _COOKIE, session, int(admin.SESSION_DAYS * DAY), PATH)
    else:
        await _has_a_session(request)  # The first half of a double tap has let them in.
    return response


@router.post("/leave", dependencies=[Depends(_has_a_session)])
async def leave(request: Request) -> Response:
    await site_of(request).moderation.end_session(request.cookies[_COOKIE])
    response = RedirectResponse("/", 303)
    response.delete_cookie(_COOKIE, PATH)
    return response
