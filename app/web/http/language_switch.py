import re
from contextlib import suppress
from typing import Annotated

from fastapi import APIRouter, Form, Request, Response

from app.refusals import Unavailable
from app.web.http import languages
from app.web.http.cookies import set_cookie
from app.web.http.guards.access import Access
from app.web.http.rendering import redirect_to
from app.web.http.site import site_of
from app.web.http.visitors import caller_of

router = APIRouter(include_in_schema=False)

_LOCAL_PATH = re.compile(r"/(?![/\\])[!-~]*")


@router.post("/language")
@Access.ANYBODY
async def switch(
    request: Request, language: Annotated[str, Form()], back: Annotated[str, Form()] = "/"
) -> Response:
    response = redirect_to(request, back if _LOCAL_PATH.fullmatch(back) else "/")
    if language in languages.LANGUAGES:
        set_cookie(request, response, languages.COOKIE, language)
        if (caller := caller_of(request)).person:
            with suppress(Unavailable):
                await site_of(request).push_sender.set_language(caller.device or "", language)
    return response
