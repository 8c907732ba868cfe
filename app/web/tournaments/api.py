"""Tournaments as JSON."""

from functools import partial
from typing import Any

from fastapi import APIRouter, Request, Response, WebSocket

from app.people.codes import CODE_LASTS, letters_of
from app.rooms.tokens import hash_secret
from app.tournaments import entries, rounds
from app.tournaments.tournament import Tournament, no_such_tournament
from app.web.http import sockets
from app.web.http.bodies import SEATED, problems
from app.web.http.guards.rates import guessing
from app.web.http.site import public_origin, site_of
from app.web.http.visitors import required_person, visitor_of
from app.web.room.replies import NewPass
from app.web.room.requests import PassCode
from app.web.tournaments import commands
from app.web.tournaments.commands import as_host, hosted
from app.web.tournaments.replies import MadeTournament, TournamentState, as_json, number_for, reply
from app.web.tournaments.requests import (
    NewEntrant,
    NewName,
    NewResult,
    NewRound,
    NewTournament,
    TournamentChanges,
)

router = APIRouter(prefix="/api/tournaments", responses=problems(401, 403, 404, 409, 429))

_COMMAND: dict[str, Any] = {"response_model": TournamentState, "openapi_extra": SEATED}


@router.post("", status_code=201, openapi_extra=SEATED)
async def make_a_tournament(request: Request, body: NewTournament | None = None) -> MadeTournament:
    """The person is its host, and plays only if they join."""
    host, body = required_person(request), body or NewTournament()
    made = await commands.make(request, host, body.name or "", body.conditions(), body.between_rounds)
    return {"id": made.id, "url": f"{public_origin(request)}/t/{made.id}", "code": made.code}


@router.get("/{id}", response_model=TournamentState)
async def read_a_tournament(request: Request, id: str) -> Response:
    """A WebSocket at /api/tournaments/{id}/live sends the same on connecting and after changes."""
    tournament = await site_of(request).tournaments.get(id)
    await commands.note_visit(request, tournament, visitor_of(request))
    return reply(tournament)


@router.post("/{id}", **_COMMAND)
async def change_a_tournament(request: Request, id: str, body: TournamentChanges) -> Response:
    def change(tournament: Tournament, now: float) -> Tournament:
        if body.entries_open is not None:
            tournament = commands.set_entries(body.entries_open)(tournament, now)
        if "between_rounds" in body.model_fields_set:
            tournament = rounds.set_auto_start(tournament, body.between_rounds)
        return tournament

    return reply(await as_host(request, id, change))


@router.delete("/{id}", status_code=204, openapi_extra=SEATED)
async def delete_a_tournament(request: Request, id: str) -> None:
    """With its games and names, for good."""
    await site_of(request).tournaments.delete((await hosted(request, id)).id)


@router.post("/{id}/players", status_code=201, **_COMMAND)
async def join_a_tournament(request: Request, id: str, body: NewEntrant | None = None) -> Response:
    """Joining again brings back a player who withdrew or missed a first move."""
    person, body = required_person(request), body or NewEntrant()
    if body.wooden:
        added = await as_host(
            request, id, lambda each, _: entries.add_without_a_device(each, body.name or "")
        )
        return reply(added, 201)
    return reply(
        await commands.join(request, id, person, person.name if body.name is None else body.name), 201
    )


async def _number(request: Request, tournament_id: str, player: str) -> int:
    required_person(request)
    return number_for(await site_of(request).tournaments.get(tournament_id), player)


@router.post("/{id}/players/{person}/withdraw", **_COMMAND)
async def withdraw_a_player(request: Request, id: str, person: str) -> Response:
    """By the player or the host. They keep their points, and a game that is on goes on."""
    return reply(await commands.set_state(request, id, await _number(request, id, person), "left"))


@router.post("/{id}/players/{person}/return", **_COMMAND)
async def bring_a_player_back(request: Request, id: str, person: str) -> Response:
    """Only the host can bring back somebody who was removed."""
    return reply(await commands.set_state(request, id, await _number(request, id, person), "in"))


@router.post("/{id}/players/{person}/remove", **_COMMAND)
async def remove_a_player(request: Request, id: str, person: str) -> Response:
    """They lose a game that is on, leave the standings, and can't join again."""
    return reply(
        await as_host(request, id, partial(rounds.remove, number=await _number(request, id, person)))
    )


@router.post("/{id}/players/{person}/name", **_COMMAND)
async def rename_a_player(request: Request, id: str, person: str, body: NewName) -> Response:
    number = await _number(request, id, person)
    return reply(await as_host(request, id, lambda each, _: entries.rename(each, number, body.name)))


@router.post("/{id}/players/{person}/place", status_code=201, openapi_extra=SEATED)
async def offer_a_place(request: Request, id: str, person: str) -> NewPass:
    """A private code and link by which another person takes over this player's place."""
    code = await commands.offer_place(request, id, await _number(request, id, person))
    return {"code": code, "url": f"{public_origin(request)}/t/{id}/place/{code}", "expires_in": CODE_LASTS}


@router.post("/{id}/places/redeem", **_COMMAND)
async def take_a_place(request: Request, id: str, body: PassCode) -> Response:
    take = partial(entries.take_place, person=required_person(request), code=hash_secret(letters_of(body.code)))
    with guessing(request):
        return reply(await site_of(request).tournaments.change(id, take))


@router.post("/{id}/rounds", **_COMMAND)
async def start_a_round(request: Request, id: str, body: NewRound) -> Response:
    """409 while games are on. Round 1 starts an arena, which then pairs by itself."""
    return reply(await commands.start_round(request, id, body.number))


@router.post("/{id}/rounds/{number}/end", **_COMMAND)
async def end_a_round(request: Request, id: str, number: int) -> Response:
    """Games in which both have moved are drawn, a lone first move wins, and others give no points."""
    return reply(await site_of(request).tournaments.end_games(await hosted(request, id), number))


@router.post("/{id}/games/{number}/result", **_COMMAND)
async def enter_a_result(request: Request, id: str, number: int, body: NewResult) -> Response:
    """For a wooden board, or as a correction. It ends a game that is on."""
    return reply(await as_host(request, id, commands.enter_result(number, body.result)))


@router.post("/{id}/pause", **_COMMAND)
async def pause_all_clocks(request: Request, id: str) -> Response:
    return reply(await as_host(request, id, rounds.pause, every_room=True))


@router.post("/{id}/resume", **_COMMAND)
async def resume_all_clocks(request: Request, id: str) -> Response:
    return reply(await as_host(request, id, rounds.resume, every_room=True))


@router.post("/{id}/finish", **_COMMAND)
async def finish_a_tournament(request: Request, id: str) -> Response:
    """Now, with the games that are on ended as at the end of a round."""
    return reply(await site_of(request).tournaments.end_games(await hosted(request, id)))


@router.websocket("/{id}/live")
async def live(socket: WebSocket, id: str) -> None:
    site, seen = site_of(socket), 0

    def update() -> str:
        nonlocal seen
        if gallery.is_closed:
            raise no_such_tournament()
        for room in inbox.games:
            site.roll_call.note(room, inbox.person)
        before, seen = seen, gallery.tournament.version
        return "" if seen == before else as_json(gallery.tournament).decode()

    async with sockets.accepted(socket) as watcher, sockets.own_inbox(socket, watcher) as inbox:
        commands.check_they_are_on(socket)
        async with site.galleries.watching(id, watcher) as gallery:
            await sockets.serve(socket, watcher, update, heartbeat=False)
