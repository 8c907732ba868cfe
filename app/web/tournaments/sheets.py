"""The plain pages beside a tournament's: one player, one game, the standings to print, and deleting it."""

from fastapi import APIRouter, Request, Response

from app import access
from app.tournaments import invitations
from app.tournaments.tournament import no_such_player
from app.web.board.view import definitions
from app.web.http.guards.access import Access
from app.web.http.languages import date_in, language_of
from app.web.http.rendering import page
from app.web.http.site import site_of
from app.web.http.visitors import viewer_of, visitor_of
from app.web.tournaments.access import hosted
from app.web.tournaments.views.overview import overview_of
from app.web.tournaments.views.rows import game_row
from app.web.tournaments.views.words import heading_of, name_of

router = APIRouter(prefix="/t/{tournament_id}", include_in_schema=False)


@router.get("/players/{number}")
@Access.TOURNAMENT
async def player(request: Request, tournament_id: str, number: int) -> Response:
    stored = await site_of(request).tournaments.get(tournament_id)
    tournament = access.tournament_seen_by(viewer_of(request), stored)
    entrant, is_host = tournament.entrant(number), tournament.is_hosted_by(visitor_of(request))
    if entrant.state == "removed" and not is_host:
        raise no_such_player()
    overview = overview_of(viewer_of(request), stored)
    theirs = [at for at, match in enumerate(tournament.matches) if number in match.pair]
    return page(
        request,
        "tournaments/player.html",
        tournament=tournament,
        heading=heading_of(tournament),
        number=number,
        entrant=entrant,
        name=name_of(entrant, to_the_host=True),
        row=overview.rows.get(number),
        games=overview.game_lines(language_of(request), theirs, is_host),
        byes=[bye.round for bye in tournament.byes if bye.entrant == number],
        is_host=is_host,
        may_unpick=invitations.may_unpick(stored, number),
        may_move_to_wood=invitations.may_move_to_wood(stored, number),
        definitions=definitions([]),
    )


@router.get("/games/{number}")
@Access.TOURNAMENT
async def result(request: Request, tournament_id: str, number: int) -> Response:
    tournament = await hosted(request, tournament_id)
    tournament.match(number)
    game, heading = game_row(tournament, number), heading_of(tournament)
    return page(request, "tournaments/result.html", heading=heading, game=game, definitions=definitions([]))


@router.get("/print")
@Access.TOURNAMENT
async def print_the_standings(request: Request, tournament_id: str) -> Response:
    """It goes on a wall, so it is drawn as for nobody, like the projector."""
    tournament = await site_of(request).tournaments.get(tournament_id)
    words, is_host = site_of(request).names.words, tournament.is_hosted_by(visitor_of(request))
    return page(
        request,
        "tournaments/print.html",
        tournament=tournament,
        heading=heading_of(tournament),
        overview=overview_of(access.Viewer(words), tournament),
        has_names_to_check=is_host and bool(access.doubtful_names(words, tournament)),
        date=date_in(language_of(request), tournament.date),
    )


@router.get("/delete")
@Access.TOURNAMENT
async def ask_before_deleting(request: Request, tournament_id: str) -> Response:
    return page(request, "tournaments/delete.html", heading=heading_of(await hosted(request, tournament_id)))
