"""The tournaments that a visitor hosts or has joined."""

from typing import NamedTuple

from fastapi import Request
from sqlalchemy import Connection

from app.rooms.clock import DAY
from app.store.tournaments import queries, rows
from app.web.http.languages import date_in, language_of
from app.web.http.site import site_of
from app.web.http.visitors import person_of
from app.web.room.views.players import tournament_name
from app.web.tournaments.views.words import STATUSES
from pylos.text import Text

ON_THE_HOME_PAGE, ON_MY_PAGE = 4, 200
LATELY = 60 * DAY


class Own(NamedTuple):
    id: str
    name: Text
    date: str
    status: Text


async def own_tournaments(request: Request, finished_too: bool) -> list[Own]:
    site, me = site_of(request), person_of(request)
    if not (me and site.settings.tournaments):
        return []

    def may_be_made_again(connection: Connection, tournament_id: str) -> bool:
        last = rows.fetch(connection, tournament_id)
        return bool(last and last.host == me.id and not last.next_id and last.active_at > site.now() - LATELY)

    def read(connection: Connection) -> list[queries.Entered]:
        limit = ON_MY_PAGE if finished_too else ON_THE_HOME_PAGE
        on, over = (queries.of(connection, me.id, is_over, limit) for is_over in (False, True))
        if finished_too:
            return on + over
        # An invitation is under "Waiting for you".
        return [each for each in on if not each.is_invited] + [
            each for each in over if may_be_made_again(connection, each.id)
        ]

    language = language_of(request)
    return [
        Own(
            each.id,
            tournament_name(each.name),
            date_in(language, each.date),
            STATUSES["invited" if each.is_invited else each.status],
        )
        for each in await site.read(read)
    ]
