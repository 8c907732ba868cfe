"""Getting into the host's page. To anybody else, every address under it is an unknown one."""

from contextlib import suppress

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse

from app.rooms.clock import DAY
from app.rooms.tokens import hash_secret
from app.store import admin
from app.store.store import DatabaseDamaged
from app.web.http import visitors
from app.web.http.cookies import notice_of, set_cookie
from app.web.http.guards.access import Access
from app.web.http.guards.gate import HOST_COOKIE, check_is_the_host
from app.web.http.problems import no_such_page
from app.web.http.rendering import NO_STORE, redirect_to, render
from app.web.http.site import site_of

PATH = "/admin"


def admin_page(request: Request, template: str, **context: object) -> Response:
    site = site_of(request)
    context |= {
        "settings": site.settings,
        "notice": notice_of(request),
        "damage": site.safekeeping.known_damage(),
    }
    html = render("en", template, **context)
    response = HTMLResponse(html, headers=NO_STORE)
    visitors.set_cookies(request, response)
    return response


router = APIRouter(prefix=PATH, include_in_schema=False)


@router.get("/enter/{link}")
@Access.CODE
async def offer_to_enter(request: Request, link: str) -> Response:
    """Only the button uses the link up, so a chat app's preview can't."""
    if not await site_of(request).read(admin.is_valid, hash_secret(link), is_a_link=True):
        raise no_such_page()
    return admin_page(request, "admin/enter.html", days=admin.SESSION_DAYS)


@router.post("/enter/{link}")
@Access.CODE
async def enter(request: Request, link: str) -> Response:
    """The browser gets a person, since notifications of reports go to one."""
    site = site_of(request)
    if await site.read(admin.is_valid, hash_secret(link), is_a_link=True):
        with suppress(DatabaseDamaged):
            await visitors.person_named(request, visitors.name_of(request))
    response = redirect_to(request, PATH)
    if session := await site.moderation.start_session(link, visitors.caller_of(request).device or ""):
        set_cookie(request, response, HOST_COOKIE, session, int(admin.SESSION_DAYS * DAY), PATH)
    else:
        await check_is_the_host(request)  # The first half of a double tap has let them in.
    return response


@router.post("/leave")
@Access.HOST
async def leave(request: Request) -> Response:
    await site_of(request).moderation.end_session(
        request.cookies[HOST_COOKIE], visitors.caller_of(request).device or ""
    )
    response = RedirectResponse("/", 303)
    response.delete_cookie(HOST_COOKIE, PATH)
    return response
