"""The standings for a spreadsheet, and the games as records."""

import csv
import io
import re
from collections.abc import AsyncIterator
from typing import Annotated

from babel import Locale
from babel.numbers import get_decimal_symbol
from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import StreamingResponse

from app.tournaments.standings import listed
from app.tournaments.tournament import Tournament
from app.web.http.bodies import problems
from app.web.http.guards import rates
from app.web.http.guards.access import Access
from app.web.http.languages import LANGUAGES, language_of, locale_of
from app.web.http.rendering import NO_STORE, translate
from app.web.http.site import site_of
from app.web.http.visitors import visitor_of
from app.web.room.archive import AT_ONCE, archive
from app.web.tournaments.access import seen
from app.web.tournaments.views.words import TIE_BREAK_WORDS
from pylos.text import Catalogue, Text

router = APIRouter(responses=problems(403, 404, 429))

# A formula can also start after a separator, where a spreadsheet of the other language would begin a cell.
_FORMULA = re.compile('(^|[,;][ "]*)(?=[-=+@\uff1d\uff0b\uff0d\uff20])')
_NO_LETTERS = re.compile(r"[\d\W]*")


def _as_text(name: str) -> str:
    """An apostrophe keeps a spreadsheet from reading a formula, a number or a date."""
    guarded = _FORMULA.sub(r"\1'", name)
    return f"'{guarded}" if name[:1].isdigit() and _NO_LETTERS.fullmatch(name) else guarded


def _csv(tournament: Tournament, language: str, region: Locale) -> str:
    own, written = Catalogue(decimal_mark="," if get_decimal_symbol(region) == "," else "."), io.StringIO()
    # Spreadsheets put semicolons between cells where a comma marks decimals, and in Switzerland.
    between = ";" if own.decimal_mark == "," or region.territory in ("CH", "LI") else ","
    tie_breaks = [TIE_BREAK_WORDS[kind].name for kind in tournament.format.tie_breaks]
    heading = [Text("Rank"), Text("Name"), Text("Points"), Text("Games"), *tie_breaks]
    writer = csv.writer(written, delimiter=between)
    writer.writerow(translate(language, words) for words in heading)
    for place in listed(tournament):
        figures = map(own.number, (place.score, place.games, *place.tie_breaks))
        writer.writerow([place.rank, _as_text(tournament.entrants[place.entrant].name), *figures])
    return written.getvalue()


@router.get("/t/{id}/standings.csv", include_in_schema=False)
@router.get("/api/tournaments/{id}/standings.csv", response_class=Response)
@Access.TOURNAMENT
async def download_the_standings(
    request: Request,
    id: str,
    language: Annotated[str | None, Query(pattern=f"^({'|'.join(LANGUAGES)})$")] = None,
) -> Response:
    """Has a header, then a row for each player. Its marks follow the region in `Accept-Language`."""
    tournament, language = await seen(request, id), language or language_of(request)
    headers = NO_STORE | {"content-disposition": f'attachment; filename="pylos-{tournament.date}-{id}.csv"'}
    # Without the byte order mark, Excel misreads every accent.
    text = _csv(tournament, language, locale_of(request, language)).encode("utf-8-sig")
    return Response(text, headers=headers | {"x-robots-tag": "noindex"}, media_type="text/csv; charset=utf-8")


@router.get("/t/{id}/games.zip", include_in_schema=False)
@router.get("/api/tournaments/{id}/games.zip", response_class=StreamingResponse)
@Access.TOURNAMENT
async def download_the_games(request: Request, id: str) -> StreamingResponse:
    """A record of each finished game."""
    site = site_of(request)
    tournament = await site.tournaments.get(id)
    rates.spend(request, rates.DOWNLOADS)
    rooms = [match.room for match in tournament.matches if match.room and match.result]

    async def batches() -> AsyncIterator[list[str]]:
        for start in range(0, len(rooms), AT_ONCE):
            yield rooms[start : start + AT_ONCE]

    return archive(
        request, f"pylos-{tournament.date}-{id}.zip", batches(), tournament.is_hosted_by(visitor_of(request))
    )
