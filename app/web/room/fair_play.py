from fastapi import Request

from app.refusals import Forbidden
from app.rooms.fair_play import bars_help
from app.text import Text
from app.web.http.site import site_of
from app.web.http.visitors import person_of


async def check_may_be_helped(request: Request) -> None:
    """Every page that shows the computer's judgement calls this first."""
    person = person_of(request)
    if person and any(
        bars_help(room, person.id) for room in (await site_of(request).inboxes.read(person.id)).games
    ):
        raise Forbidden("in_a_rated_game", Text("Hints, reviews and analysis wait until your game is over."))
