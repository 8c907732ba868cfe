"""A person's games as somebody may see them, and each as a row."""

from dataclasses import replace
from itertools import islice
from typing import NamedTuple
from urllib.parse import urlencode

from fastapi import Request

from app import access
from app.access import Shown
from app.dates import day_of
from app.people.codes import is_person_id
from app.people.person import Person
from app.rooms.inbox import Inbox
from app.rooms.results import is_corrected, score_of
from app.rooms.room import Status
from app.store import games
from app.store.games import Cursor, GameFilter
from app.store.tournaments.queries import counted_results
from app.web.http.languages import date_in, language_of
from app.web.http.paging import format_cursor, parse_cursor
from app.web.http.site import site_of
from app.web.http.time_zones import zone_of
from app.web.http.visitors import caller_of, viewer_of
from app.web.room.views.controls import has_a_review
from app.web.room.views.players import Named, names_in, person_name, tournament_label
from app.web.room.views.setups import clock_label, title_of
from app.web.room.views.status import YOUR_MOVE, status_of
from pylos.rules.family import game_of
from pylos.rules.game import Outcome
from pylos.text import Text

PAGE, IMPORTS_SHOWN = 20, 50
_SCORES = {1: ("won", Text("Won")), 0.5: ("drawn", Text("Draw")), 0: ("lost", Text("Lost"))}


class GameRow(NamedTuple):
    id: str
    url: str
    others: list[Named]
    has_opponent: bool
    mood: str
    outcome: Text
    title: Text | None
    """It is `None` for the usual game."""
    clock: Text | None
    date: str
    change: int | None
    has_review: bool
    rated: bool
    unread: int
    is_corrected: bool


class Page(NamedTuple):
    rows: list[GameRow]
    older_url: str | None
    latest_url: str | None


async def games_of(
    request: Request,
    person: Person,
    opponent: str | None,
    after: str | None,
    limit: int,
    status: Status | None = None,
) -> tuple[list[Shown], Cursor | None]:
    site, viewer, start = site_of(request), viewer_of(request), parse_cursor(after)
    if opponent and not is_person_id(opponent):
        return [], None
    public_too = site.settings.lobby and access.may_see_listed_games(viewer, person)
    wanted = GameFilter(
        person.id, viewer.person.id if viewer.person else None, status, opponent, start, public_too
    )
    versions, end = await site.read(games.read, wanted, limit)
    return [access.seen_by(viewer, room) for room in await site.rooms.get_many(versions)], end


async def page_of(request: Request, person: Person, opponent: str | None, after: str | None) -> Page:
    rooms, end = await games_of(request, person, opponent, after, PAGE)

    def url(after: str | None) -> str:
        query = {name: value for name, value in (("opponent", opponent), ("after", after)) if value}
        return f"{request.url.path}{'?' if query else ''}{urlencode(query)}#games"

    inbox = caller_of(request).inbox
    own_inbox = inbox if inbox and inbox.person == person.id else None
    ended = [room.id for room in rooms if room.result and room.terms.tournament]
    counted = await site_of(request).read(counted_results, ended) if ended else {}
    rows = [_row(room, counted.get(room.id), person.id, request, own_inbox) for room in rooms]
    return Page(rows, url(format_cursor(end)) if end else None, url(None) if after else None)


def _row(room: Shown, counted: Outcome | None, person: str, request: Request, inbox: Inbox | None) -> GameRow:
    """`counted` is the result in a tournament's standings. `inbox` is given only on the person's own page."""
    corrected = is_corrected(room, counted)
    as_counted = Shown(replace(room, ending=counted)) if corrected else room
    seats, others = room.seats_of(person), names_in(room, but=room.seats_of(person), by_colour=False)
    if invited := room.invited:
        others = [Named(person_name(invited.name), invited.person, invited.bot)]
    if label := tournament_label(room):
        others = [Named(label)]
    own = room.players[seats[0]] if seats else None
    return GameRow(
        room.id,
        f"/r/{room.id}?ply={room.ply}" if room.rematch_id else f"/r/{room.id}",
        others or [Named(Text("Free seat") if room.empty_seats else Text("Both sides"))],
        bool(others) and not label,
        *(("mine", YOUR_MOVE) if inbox and room.is_turn_of(seats) else _outcome(as_counted, seats)),
        None if room.game.setup == game_of().setup else title_of(room.game.setup),
        clock_label(room.clock) if room.clock else None,
        date_in(language_of(request), room.date_in(zone_of(request))) if room.date else "",
        own.rating.change if own and own.rating else None,
        has_a_review(room),
        room.terms.rated,
        inbox.unread(inbox.rooms.get(room.id, room)) if inbox else 0,
        corrected,
    )


def _outcome(room: Shown, seats: tuple[int, ...]) -> tuple[str, Text]:
    if not room.result:
        return "on", Text("Waiting") if room.empty_seats else Text("Playing")
    if len(seats) == 1 and (score := score_of(room, seats[0])) is not None:
        return _SCORES[score]
    if room.result.winner is not None and 0 < len(seats) < room.game.seats:
        return _SCORES[room.result.winner in seats]
    return "", status_of(room, ()).headline


class Import(NamedTuple):
    id: str
    names: list[Named]
    date: str
    """When it was imported, since a record may have no date."""


async def imports_of(request: Request, person: Person) -> list[Import]:
    site = site_of(request)
    versions = dict(islice((await site.read(games.imported_by, person.id)).items(), IMPORTS_SHOWN))
    rooms = [access.seen_by(viewer_of(request), room) for room in await site.rooms.get_many(versions)]
    days = [day_of(room.active_at, zone_of(request)) for room in rooms]
    return [
        Import(room.id, names_in(room), date_in(language_of(request), day))
        for room, day in zip(rooms, days, strict=True)
    ]
