"""The words that the host allows in names."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response

from app.store import words
from app.web.admin.access import PATH, admin_page
from app.web.admin.moderating import back_to
from app.web.http.guards.access import Access
from app.web.http.site import site_of
from pylos.typed import clean_name

router = APIRouter(prefix=PATH, include_in_schema=False)


@router.get("/names")
@Access.HOST
async def list_words(request: Request) -> Response:
    return admin_page(request, "admin/names.html", allowed=await site_of(request).read(words.allowed))


@router.post("/names")
@Access.HOST
async def allow_or_disallow(
    request: Request, word: Annotated[str, Form()], disallow: Annotated[bool, Form()] = False
) -> Response:
    site, word = site_of(request), clean_name(word)
    if not (disallow or site.names.words.hides(word) or site.names.words.was_reset(word)):
        return back_to(request, "/names", "That is allowed already.")
    await (site.moderation.disallow if disallow else site.moderation.allow)(word)
    await site.names.reload()
    if site.names.words.hides(word) and not disallow:
        return back_to(
            request, "/names", "It can be typed, but strangers don't see it. Allow its word for that."
        )
    return back_to(request, "/names", "The word is filtered again." if disallow else "It is allowed.")
