from fastapi import APIRouter, Depends
from starlette.requests import HTTPConnection

from app.web.tournaments import api, buttons, codes, downloads, making, page, screen, sheets
from app.web.tournaments.access import check_they_are_on


async def _are_on(connection: HTTPConnection) -> None:
    """A socket checks for itself once it is open, so that it can close with the reason."""
    if connection.scope["type"] == "http":
        check_they_are_on(connection)


router = APIRouter(dependencies=[Depends(_are_on)])
for module in (page, api, buttons, screen, sheets, codes, making, downloads):
    router.include_router(module.router)
