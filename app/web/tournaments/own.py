"""The tournaments that a visitor hosts or has joined."""

from typing import NamedTuple

from fastapi import Request
from sqlalchemy import Connection

from app.store.tournaments import queries, rows
from app.text import Text
from app.web.http.languages import date_in, language_of
from app.web.http.site import site_of
from app.web.http.visitors import person_of
from app.web.room.views.players import tournament_name
from app.web.tournaments.views.words import STATUSES

ON_THE_HOME_PAGE, ON_MY_PAGE = 4, 200


class Own(NamedTuple):
    id: str
    name: Text
    date: str
    status: Text


async def own_tournaments(request: Request, finished_too: bool) -> list[Own]:
    site, me = site_of(request), person_of(request)
    if not (me and site.settings.tournaments):
        return []

    def is_invited(connection: Connection, tournament_id: str) -> bool:
        tournament = rows.fetch(connection, tournament_id)
        if not tournament or (number := tournament.number_of(me.id)) is None:
            return False
        return tournament.entrants[number].state == "invited"

    def read(connection: Connection) -> list[queries.Entered]:
        on = queries.of(connection, me.id, False, ON_MY_PAGE if finished_too else ON_THE_HOME_PAGE)
        for at, each in enumerate(on[:ON_THE_HOME_PAGE]):
            on[at] = each._replace(status="invited") if is_invited(connection, each.id) else each
        return on + queries.of(connection, me.id, True, ON_MY_PAGE) if finished_too else on

    language = language_of(request)
    return [
        Own(each.id, tournament_name(each.name), date_in(language, each.date), STATUSES[each.status])
        for each in await site.read(read)
    ]
