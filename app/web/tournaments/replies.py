"""What programs are sent."""

from collections.abc import Mapping, Set

from cachetools import LRUCache
from fastapi import Request, Response
from pydantic_core import to_json
from typing_extensions import TypedDict

from app import access
from app.access import Viewer
from app.rooms.room import Status
from app.rooms.terms import Chat
from app.tournaments import rounds
from app.tournaments.standings import standings
from app.tournaments.tournament import FormatName, Tournament, check_host, no_such_player
from app.web.http.visitors import viewer_of
from app.web.room.replies import Result


class MadeTournament(TypedDict):
    id: str
    url: str
    code: str | None


class EntrantState(TypedDict):
    id: str
    name: str
    name_is_hidden: bool
    score: float
    games: int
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
    format: FormatName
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


_written: LRUCache[tuple[object, ...], bytes] = LRUCache(4_000_000, lambda text: 20_000 + len(text))


def _stand_in(number: int) -> str:
    return f"player-{number}"


def number_for(viewer: Viewer, tournament: Tournament, player: str) -> int:
    """Any other person's id gets the same refusal, or it would tell who takes part."""
    known = access.known_entrants(viewer, tournament)
    for number in range(len(tournament.entrants)):
        if player in (known.get(number), _stand_in(number)):
            return number
    if player != viewer.holder:
        check_host(tournament, viewer.holder)
    raise no_such_player()


def _state(tournament: Tournament, known: Mapping[int, str], doubtful: Set[int]) -> TournamentState:
    ids = [known.get(number) or _stand_in(number) for number in range(len(tournament.entrants))]
    conditions, byes = tournament.conditions, dict(tournament.byes)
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
            "name": (entrant := tournament.entrants[place.entrant]).name,
            "name_is_hidden": place.entrant in doubtful,
            "score": place.score,
            "games": place.games,
            "rank": place.rank,
            "active": entrant.state == "in",
            "invited": entrant.state == "invited",
            "bot": entrant.bot,
            "tie_breaks": dict(zip(tournament.format.tie_breaks, place.tie_breaks, strict=True)),
        }
        for place in standings(tournament)
    ]
    return {
        "id": tournament.id,
        "version": tournament.version,
        "name": tournament.name,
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


def as_json(viewer: Viewer, tournament: Tournament) -> bytes:
    """The players share one text, into which each one's own id is put."""
    known, is_host = access.known_entrants(viewer, tournament), tournament.is_hosted_by(viewer.holder)
    doubtful = access.doubtful_names(viewer.words, tournament)
    key = tournament.id, tournament.version, is_host, doubtful, doubtful.intersection(known)
    if key not in _written:
        shown = access.tournament_seen_by(viewer, tournament)
        _written[key] = to_json(_state(shown, known if is_host else {}, doubtful))
    text = _written[key]
    for number, person in () if is_host else known.items():
        # Users' text has its quotation marks escaped, so this finds only our own fields.
        for field in ("id", "light", "dark", "bye"):
            text = text.replace(f'"{field}":"{_stand_in(number)}"'.encode(), f'"{field}":"{person}"'.encode())
    return text


def reply(request: Request, tournament: Tournament, status: int = 200) -> Response:
    text = as_json(viewer_of(request), tournament)
    return Response(text, status, {"x-robots-tag": "noindex"}, "application/json")
