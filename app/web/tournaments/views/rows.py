"""A player in the standings, and a game among the pairings."""

from typing import NamedTuple

from app.rooms.results import scoreline
from app.tournaments.standings import RankedEntrant
from app.tournaments.tournament import Tournament
from app.web.room.views.players import points
from app.web.tournaments.views.words import STATES, name_of
from pylos.rules.game import Reason
from pylos.text import Text


class PlayerRow(NamedTuple):
    number: int
    name: Text
    bot: bool
    wooden: bool
    note: Text | None
    rank: int
    score: str
    games: int
    tie_breaks: tuple[str, ...]


class GameRow(NamedTuple):
    number: int
    label: int
    """The game's board number in its round, or in an arena its number among all games."""
    round: int
    entrants: tuple[int, int]
    names: tuple[Text, Text]
    bots: tuple[bool, bool]
    room: str | None
    score: str | None
    winner: int | None
    note: Text | None
    has_review: bool


_NOTES = {
    Reason.NO_START: Text("no first move"),
    Reason.ADJUDICATED: Text("by the host"),
    Reason.ABORTED: Text("by the host"),
}


def figure(value: float) -> str:
    """Sonneborn-Berger comes in quarters."""
    return f"{int(value) or ''}{'¼' if value % 1 < 0.5 else '¾'}" if value % 0.5 else points(value)


def player_row(tournament: Tournament, place: RankedEntrant) -> PlayerRow:
    entrant = tournament.entrants[place.entrant]
    return PlayerRow(
        place.entrant,
        name_of(entrant),
        entrant.bot,
        entrant.person is None and entrant.is_participating and not tournament.is_over,
        None if tournament.is_over else STATES.get(entrant.state),
        place.rank,
        points(place.score),
        place.games,
        tuple(map(figure, place.tie_breaks)),
    )


def game_row(tournament: Tournament, number: int) -> GameRow:
    match = tournament.matches[number]
    light, dark = (tournament.entrants[one] for one in match.pair)
    result, note = match.result, None if match.room else Text("wooden board")
    return GameRow(
        number,
        number + 1 - (tournament.matches_of(match.round).start if tournament.format.has_rounds else 0),
        match.round,
        match.pair,
        (name_of(light), name_of(dark)),
        (light.bot, dark.bot),
        match.room,
        scoreline(result) if result else None,
        result.winner if result else None,
        note or (_NOTES.get(result.reason) if result else None),
        bool(match.room and result) and not match.is_forfeited,
    )
