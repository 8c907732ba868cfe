import re
from typing import Annotated

from fastapi import APIRouter, Form, Request, Response

from app.web.http import languages
from app.web.http.cookies import set_cookie
from app.web.http.rendering import go_to

router = APIRouter(include_in_schema=False)

_OUR_OWN = re.compile(r"/(?![/\\])[!-~]*")


@router.post("/language")
async def switch(
    request: Request, language: Annotated[str, Form()], back: Annotated[str, Form()] = "/"
) -> Response:
    response = go_to(request, back if _OUR_OWN.fullmatch(back) else "/")
    if language in languages.LANGUAGES:
        set_cookie(request, response, languages.COOKIE, language)
    return response
