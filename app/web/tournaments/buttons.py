"""The buttons of a tournament's pages."""

from collections.abc import Awaitable
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Form, Request, Response

from app.refusals import Conflict, Forbidden, Malformed
from app.text import Text, quoted
from app.tournaments import entries, rounds
from app.web.http import visitors
from app.web.http.problems import from_htmx
from app.web.http.rendering import redirect_to
from app.web.http.site import site_of
from app.web.tournaments import commands
from app.web.tournaments.commands import as_host, hosted
from app.web.tournaments.making import BETWEEN_ROUNDS

router = APIRouter(prefix="/t/{tournament_id}", include_in_schema=False)

Typed = Annotated[str, Form()]


async def _answer(request: Request, tournament_id: str, work: Awaitable[object], back: str = "") -> Response:
    """A page with scripts sees the change through its socket. `back` is where a plain form was."""
    if from_htmx(request):
        await work
        return Response(status_code=204)
    try:
        await work
    except (Conflict, Forbidden, Malformed) as refusal:
        return redirect_to(request, f"/t/{tournament_id}{back}", refusal.text)
    return redirect_to(request, f"/t/{tournament_id}")


async def _carry_out(request: Request, own: str, command: str) -> object:
    """A command names the round, player or game that its button was drawn for."""
    tournaments = site_of(request).tournaments
    match [int(word) if word.isascii() and word.isdigit() else word for word in command[:40].split()]:
        case ["start", int(number)]:
            return await commands.start_round(request, own, number)
        case ["end-round", int(number)]:
            return await tournaments.end_games(await hosted(request, own), number)
        case ["finish"]:
            return await tournaments.end_games(await hosted(request, own))
        case ["pause" | "resume" as verb]:
            return await as_host(request, own, rounds.pause if verb == "pause" else rounds.resume, True)
        case ["entries", "open" | "closed" as state]:
            return await as_host(request, own, commands.set_entries(state == "open"))
        case ["automatic", "on" | "off" as state]:
            seconds = BETWEEN_ROUNDS if state == "on" else None
            return await as_host(request, own, lambda each, _: rounds.set_auto_start(each, seconds))
        case ["result" | "correction" as kind, int(number), str(score)] if score in commands.RESULTS:
            return await as_host(request, own, commands.enter_result(number, score, kind == "result"))
        case ["remove", int(number)]:
            return await as_host(request, own, partial(rounds.remove, number=number))
        case ["rest", int(number)]:
            return await commands.set_state(request, own, number, "paused")
        case ["leave", int(number)]:
            return await commands.set_state(request, own, number, "left")
        case ["return", int(number)]:
            return await commands.set_state(request, own, number, "in")
    raise Malformed("unknown_command", Text("There is no command %(command)s.", command=quoted(command)))


@router.post("/command")
async def press(request: Request, tournament_id: str, command: Typed) -> Response:
    return await _answer(request, tournament_id, _carry_out(request, tournament_id, command))


@router.post("/join")
async def join(request: Request, tournament_id: str, name: Typed = "") -> Response:
    """The name is for this tournament, and does not become the person's."""
    await site_of(request).tournaments.get(tournament_id)
    person = await visitors.person_named(request, visitors.name_of(request))
    return await _answer(request, tournament_id, commands.join(request, tournament_id, person, name))


@router.post("/wooden")
async def add_a_player(request: Request, tournament_id: str, name: Typed = "") -> Response:
    adding = as_host(request, tournament_id, lambda each, _: entries.add_without_a_device(each, name))
    return await _answer(request, tournament_id, adding)


@router.post("/players/{number}/name")
async def rename(request: Request, tournament_id: str, number: int, name: Typed = "") -> Response:
    renaming = as_host(request, tournament_id, lambda each, _: entries.rename(each, number, name))
    return await _answer(request, tournament_id, renaming, back=f"/players/{number}")


@router.post("/delete")
async def delete(request: Request, tournament_id: str) -> Response:
    await site_of(request).tournaments.delete((await hosted(request, tournament_id)).id)
    return redirect_to(request, "/me")
