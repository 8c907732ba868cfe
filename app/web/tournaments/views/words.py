"""A tournament's settings, players and progress in words."""

from typing import NamedTuple

from app.tournaments import rounds
from app.tournaments.conditions import minutes_for
from app.tournaments.formats import FORMATS
from app.tournaments.standings import TieBreak
from app.tournaments.tournament import Conditions, Entrant, Tournament
from app.web.room.views import setups
from app.web.room.views.clocks import in_minutes
from app.web.room.views.players import person_name, tournament_name
from pylos.text import Plural, Text


class Term(NamedTuple):
    name: Text
    meaning: Text
    short: Text


TIE_BREAK_WORDS: dict[TieBreak, Term] = {
    "direct": Term(
        Text("Direct encounter"),
        Text("Your points against those who have the same score as you."),
        Text("games between you"),
    ),
    "buchholz": Term(
        Text("Buchholz"),
        Text("All your opponents' points, added up. It is higher if you met stronger players."),
        Text("opponents' points"),
    ),
    "sonneborn_berger": Term(
        Text("Sonneborn-Berger"),
        Text("The points of those you beat, and half the points of those you drew with."),
        Text("points of those you beat"),
    ),
    "wins": Term(Text("Wins"), Text("How many games you won. A bye is not one."), Text("wins")),
}
RAN_OUT = Text("Another round would have repeated a game.")
STATUSES = {
    "waiting": Text("Not begun"),
    "playing": Text("Under way"),
    "finished": Text("Finished"),
    "invited": Text("You are invited"),
}
STATES = {
    "paused": Text("sitting out"),
    "absent": Text("missed a game"),
    "left": Text("has left"),
    "invited": Text("invited"),
    "declined": Text("not this time"),
}


class Heading(NamedTuple):
    id: str
    name: Text
    facts: tuple[Text | str, ...]


class Progress(NamedTuple):
    words: Text
    more: Text | None = None
    until: float | None = None
    """The moment that `more` counts down to."""


def name_of(entrant: Entrant, to_the_host: bool = False) -> Text:
    if entrant.state == "removed" and not to_the_host:
        return Text("Removed player")
    return person_name(entrant.name)


def heading_of(tournament: Tournament) -> Heading:
    conditions = tournament.conditions
    facts = (
        tournament.format.title_for(conditions),
        setups.title_of(conditions.setup),
        setups.clock_label(conditions.clock) if conditions.clock else "",
        Text("Rated") if conditions.rated else "",
    )
    return Heading(tournament.id, tournament_name(tournament.name), tuple(filter(None, facts)))


def estimate_of(conditions: Conditions) -> Text:
    if (format := FORMATS[conditions.format]).setting != "double":
        return Plural(
            "It takes about a minute.",
            "It takes about %(n)s minutes.",
            n=minutes_for(conditions, format.max_players),
        )
    few, many = minutes_for(conditions, 6), minutes_for(conditions, 10)
    return Text("It takes about %(few)s minutes with 6 players, and %(many)s with 10.", few=few, many=many)


def progress_of(tournament: Tournament) -> Progress:
    if tournament.is_over:
        return Progress(Text("Final standings"), RAN_OUT if tournament.ran_out_of_pairings else None)
    if not tournament.round:
        return Progress(Text("Waiting for players"), _length(tournament))
    words = Text("Round %(n)s of %(all)s", n=tournament.round, all=rounds.planned_rounds(tournament))
    if tournament.paused_at is not None:
        if tournament.ends_at is not None:
            words = Text(
                "Time left: %(time)s", time=in_minutes(max(0, tournament.ends_at - tournament.paused_at))
            )
        return Progress(
            Text("Paused"), None if not tournament.format.has_rounds and not tournament.ends_at else words
        )
    if not tournament.format.has_rounds:
        if tournament.ends_at is None:
            return Progress(Text("Time is up"), Text("The last games are being finished."))
        return Progress(Text("Under way"), Text("Time left:"), tournament.ends_at)
    if tournament.running:
        return Progress(words, Text("Games still on: %(n)s", n=len(tournament.running)))
    if tournament.next_round_at is not None:
        return Progress(words, Text("Next round in"), tournament.next_round_at)
    return Progress(words, Text("The round is over."))


def _length(tournament: Tournament) -> Text | None:
    conditions, players = tournament.conditions, len(tournament.field)
    if players < 2:
        return None
    minutes = minutes_for(conditions, players)
    if not tournament.format.has_rounds:
        return Plural("It takes about a minute.", "It takes about %(n)s minutes.", n=minutes)
    return Plural(
        "Rounds: %(rounds)s, in about a minute.",
        "Rounds: %(rounds)s, in about %(n)s minutes.",
        rounds=tournament.format.rounds_for(conditions, players),
        n=minutes,
    )
