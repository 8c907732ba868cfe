"""What programs are sent."""

from cachetools import LRUCache
from fastapi import Response
from pydantic_core import to_json
from typing_extensions import TypedDict

from app.people.obscenity import public_name
from app.rooms.room import Status
from app.rooms.terms import Chat
from app.tournaments import rounds
from app.tournaments.standings import TIE_BREAKS, standings
from app.tournaments.tournament import Format, Tournament, no_such_player
from app.web.room.replies import Result


class MadeTournament(TypedDict):
    id: str
    url: str
    code: str | None


class EntrantState(TypedDict):
    id: str
    name: str
    score: float
    rank: int
    active: bool
    invited: bool
    bot: bool
    tie_breaks: dict[str, float]


class MatchState(TypedDict):
    number: int
    room: str | None
    light: str
    dark: str
    result: Result | None


class RoundState(TypedDict):
    number: int
    bye: str | None
    bye_points: int
    games: list[MatchState]


class TournamentState(TypedDict):
    id: str
    version: int
    name: str
    format: Format
    status: Status
    code: str | None
    paused: bool
    planned_rounds: int
    ran_out_of_pairings: bool
    size: int
    rules: str | None
    sideways: bool
    chat: Chat
    rated: bool
    players: list[EntrantState]
    rounds: list[RoundState]


_written: LRUCache[tuple[str, int], bytes] = LRUCache(4_000_000, lambda text: 20_000 + len(text))


def _ids(tournament: Tournament) -> list[str]:
    return [entrant.person or f"player-{number}" for number, entrant in enumerate(tournament.entrants)]


def number_for(tournament: Tournament, player: str) -> int:
    if player not in (ids := _ids(tournament)):
        raise no_such_player()
    return ids.index(player)


def tournament_state(tournament: Tournament) -> TournamentState:
    ids, conditions, byes = _ids(tournament), tournament.conditions, dict(tournament.byes)
    played: list[RoundState] = [
        {
            "number": number,
            "bye": ids[byes[number]] if number in byes else None,
            "bye_points": tournament.bye_points(number) if number in byes else 0,
            "games": [],
        }
        for number in range(1, tournament.round + 1)
    ]
    for number, (of_round, light, dark, room, outcome, _) in enumerate(tournament.matches):
        result: Result | None = {"winner": outcome.winner, "reason": outcome.reason} if outcome else None
        played[of_round - 1]["games"].append(
            {"number": number, "room": room, "light": ids[light], "dark": ids[dark], "result": result}
        )
    players: list[EntrantState] = [
        {
            "id": ids[place.entrant],
            "name": public_name((entrant := tournament.entrants[place.entrant]).name),
            "score": place.score,
            "rank": place.rank,
            "active": entrant.state == "in",
            "invited": entrant.state == "invited",
            "bot": entrant.bot,
            "tie_breaks": dict(zip(TIE_BREAKS[conditions.format], place.tie_breaks, strict=True)),
        }
        for place in standings(tournament)
    ]
    return {
        "id": tournament.id,
        "version": tournament.version,
        "name": public_name(tournament.name),
        "format": conditions.format,
        "status": tournament.status,
        "code": tournament.code,
        "paused": tournament.paused_at is not None,
        "planned_rounds": rounds.planned_rounds(tournament),
        "ran_out_of_pairings": tournament.ran_out_of_pairings,
        "size": conditions.setup.size,
        "rules": conditions.setup.rules,
        "sideways": conditions.setup.sideways,
        "chat": conditions.chat,
        "rated": conditions.rated,
        "players": players,
        "rounds": played,
    }


def as_json(tournament: Tournament) -> bytes:
    key = tournament.id, tournament.version
    if key not in _written:
        _written[key] = to_json(tournament_state(tournament))
    return _written[key]


def reply(tournament: Tournament, status: int = 200) -> Response:
    return Response(as_json(tournament), status, {"x-robots-tag": "noindex"}, "application/json")
