"""Tournaments as JSON."""

from typing import Any

from fastapi import APIRouter, Request, Response, WebSocket

from app import codes
from app.dates import today
from app.tournaments import rounds
from app.tournaments.commands import set_entries
from app.tournaments.tournament import Tournament
from app.web.http.bodies import SEATED, problems
from app.web.http.guards import rates
from app.web.http.guards.access import Access
from app.web.http.guards.limits import Limits
from app.web.http.site import public_origin, site_of
from app.web.http.sockets import LiveSocket
from app.web.http.visitors import required_person, viewer_of, visitor_of
from app.web.room.replies import NewPass
from app.web.room.requests import PassCode
from app.web.tournaments.access import hosted, personal_viewer
from app.web.tournaments.replies import MadeTournament, TournamentState, as_json, number_for, reply
from app.web.tournaments.requests import (
    ByePoints,
    NewEntrant,
    NewName,
    NewResult,
    NewRound,
    NewTournament,
    TournamentChanges,
)

router = APIRouter(prefix="/api/tournaments", responses=problems(401, 403, 404, 409, 429))

_COMMAND: dict[str, Any] = {"response_model": TournamentState, "openapi_extra": SEATED}


async def _run(request: Request, tournament_id: str, *words: object, status: int = 200) -> Response:
    return reply(
        request,
        await site_of(request).tournaments.run(tournament_id, personal_viewer(request), *words),
        status,
    )


async def _number(request: Request, tournament_id: str, player: str) -> int:
    required_person(request)
    return number_for(viewer_of(request), await site_of(request).tournaments.get(tournament_id), player)


@router.post("", status_code=201, openapi_extra=SEATED)
@Access.TOURNAMENT
@Limits(rates.TOURNAMENTS)
async def make_a_tournament(request: Request, body: NewTournament | None = None) -> MadeTournament:
    """The person is its host, and plays only if they join."""
    host, body = required_person(request), body or NewTournament()
    tournaments, name, between_rounds = site_of(request).tournaments, body.name, body.between_rounds
    if body.again is None:
        made = await tournaments.open(host, name or "", body.conditions(), between_rounds, today())
    else:
        previous = await tournaments.hosted_by(body.again, host)
        if "between_rounds" not in body.model_fields_set:
            between_rounds = previous.between_rounds
        name, conditions = previous.name if name is None else name, body.conditions(previous.conditions)
        made = await tournaments.open(host, name, conditions, between_rounds, today(), previous)
    return {"id": made.id, "url": f"{public_origin(request)}/t/{made.id}", "code": made.code}


@router.get("/{id}", response_model=TournamentState)
@Access.TOURNAMENT
async def read_a_tournament(request: Request, id: str) -> Response:
    """A WebSocket at /api/tournaments/{id}/live sends the same on connecting and after changes."""
    site, person = site_of(request), visitor_of(request)
    tournament = await site.tournaments.get(id)
    # A program that follows the tournament has come to its game.
    if (number := tournament.number_of(person)) is not None and number in tournament.playing:
        for room in (await site.tournaments.rooms(tournament, [tournament.playing[number]])).values():
            site.visits.note_arrival(room, person)
    return reply(request, tournament)


@router.post("/{id}", **_COMMAND)
@Access.TOURNAMENT
async def change_a_tournament(request: Request, id: str, body: TournamentChanges) -> Response:
    def change(tournament: Tournament, now: float) -> Tournament:
        if body.entries_open is not None:
            tournament = set_entries(tournament, body.entries_open)
        if "between_rounds" in body.model_fields_set:
            tournament = rounds.set_auto_start(tournament, body.between_rounds)
        return tournament if body.rounds is None else rounds.set_rounds(tournament, body.rounds)

    return reply(request, await site_of(request).tournaments.change((await hosted(request, id)).id, change))


@router.delete("/{id}", status_code=204, openapi_extra=SEATED)
@Access.TOURNAMENT
async def delete_a_tournament(request: Request, id: str) -> None:
    """Deletes it for good, with its games and names."""
    await site_of(request).tournaments.delete((await hosted(request, id)).id)


@router.post("/{id}/players", status_code=201, **_COMMAND)
@Access.TOURNAMENT
async def join_a_tournament(request: Request, id: str, body: NewEntrant | None = None) -> Response:
    """Joining again brings back a player who withdrew or missed a first move."""
    person, body = required_person(request), body or NewEntrant()
    if body.names is not None:
        return await _run(request, id, "wooden", body.names, status=201)
    if body.wooden:
        return await _run(request, id, "wooden", body.name or "", status=201)
    return await _run(request, id, "join", person.name if body.name is None else body.name, status=201)


@router.post("/{id}/players/{person}/withdraw", **_COMMAND)
@Access.TOURNAMENT
async def withdraw_a_player(request: Request, id: str, person: str) -> Response:
    """The player or the host may do this. The player keeps their points, and a running game goes on."""
    return await _run(request, id, "leave", await _number(request, id, person))


@router.post("/{id}/players/{person}/return", **_COMMAND)
@Access.TOURNAMENT
async def bring_a_player_back(request: Request, id: str, person: str) -> Response:
    """Only the host can bring back somebody who was removed."""
    return await _run(request, id, "return", await _number(request, id, person))


@router.post("/{id}/players/{person}/remove", **_COMMAND)
@Access.TOURNAMENT
async def remove_a_player(request: Request, id: str, person: str) -> Response:
    """They lose a game that is on, leave the standings, and can't join again."""
    return await _run(request, id, "remove", await _number(request, id, person))


@router.post("/{id}/players/{person}/name", **_COMMAND)
@Access.TOURNAMENT
async def rename_a_player(request: Request, id: str, person: str, body: NewName) -> Response:
    """The host's names are never hidden, so giving a player their own name again allows it."""
    return await _run(request, id, "rename", await _number(request, id, person), body.name)


@router.post("/{id}/players/{person}/place", status_code=201, openapi_extra=SEATED)
@Access.TOURNAMENT
async def offer_a_place(request: Request, id: str, person: str) -> NewPass:
    """A private code and link by which another person takes over this player's place."""
    number = await _number(request, id, person)
    code = await site_of(request).tournaments.offer_place(id, required_person(request), number)
    return {
        "code": code,
        "url": f"{public_origin(request)}/t/{id}/place/{code}",
        "expires_in": codes.LIFETIME,
    }


@router.post("/{id}/places/redeem", **_COMMAND)
@Access.TOURNAMENT
async def take_a_place(request: Request, id: str, body: PassCode) -> Response:
    person = required_person(request)
    with rates.guessing(request):
        return reply(request, await site_of(request).tournaments.take_place(id, person, body.code))


@router.post("/{id}/rounds", **_COMMAND)
@Access.TOURNAMENT
async def start_a_round(request: Request, id: str, body: NewRound) -> Response:
    """Answers 409 while games are on. Round 1 starts an arena, which then pairs by itself."""
    return await _run(request, id, "start", body.number)


@router.post("/{id}/rounds/{number}/end", **_COMMAND)
@Access.TOURNAMENT
async def end_a_round(request: Request, id: str, number: int) -> Response:
    """Games in which both have moved are drawn. The others end as when the time for a first move is up."""
    return await _run(request, id, "end-round", number)


@router.post("/{id}/rounds/{number}/bye", **_COMMAND)
@Access.TOURNAMENT
async def count_a_bye(request: Request, id: str, number: int, body: ByePoints) -> Response:
    """Takes back the point for that round's bye, or gives it again."""
    return await _run(request, id, "bye", number, body.points)


@router.post("/{id}/games/{number}/result", **_COMMAND)
@Access.TOURNAMENT
async def enter_a_result(request: Request, id: str, number: int, body: NewResult) -> Response:
    """Enters a wooden board's result, or corrects any. It ends a game that is on."""
    return await _run(request, id, "correction", number, body.result)


@router.post("/{id}/pause", **_COMMAND)
@Access.TOURNAMENT
async def pause_all_clocks(request: Request, id: str) -> Response:
    return await _run(request, id, "pause")


@router.post("/{id}/resume", **_COMMAND)
@Access.TOURNAMENT
async def resume_all_clocks(request: Request, id: str) -> Response:
    return await _run(request, id, "resume")


@router.post("/{id}/finish", **_COMMAND)
@Access.TOURNAMENT
async def finish_a_tournament(request: Request, id: str) -> Response:
    """Finishes it now. Running games are ended as at the end of a round."""
    return await _run(request, id, "finish")


@router.post("/{id}/reopen", **_COMMAND)
@Access.TOURNAMENT
async def reopen_a_tournament(request: Request, id: str) -> Response:
    """A Swiss or round robin then stays open until another round is over, or the host finishes it."""
    return await _run(request, id, "reopen")


@router.websocket("/{id}/live")
@Access.TOURNAMENT
async def live(socket: WebSocket, id: str) -> None:
    def version() -> int:
        for room in live.inbox.games:
            live.site.visits.note_arrival(room, live.holder)
        return feed.value.version

    async with LiveSocket.accepted(socket) as live:
        await live.watch_inbox()
        feed = await live.watch(live.site.tournament_feeds, id)
        await live.serve_json(version, lambda: as_json(live.viewer, feed.value).decode())
