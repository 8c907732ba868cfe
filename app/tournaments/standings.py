"""Points, tie-breaks and ranks."""

from collections import defaultdict
from dataclasses import replace
from typing import Literal, NamedTuple

from app.tournaments.tournament import Figures, Settled, Tournament
from pylos.rules.game import Outcome, is_a_draw

TieBreak = Literal["direct", "buchholz", "sonneborn_berger", "wins"]


class RankedEntrant(NamedTuple):
    rank: int
    entrant: int
    score: float
    games: int
    tie_breaks: tuple[float, ...]


class Game(NamedTuple):
    opponent: int
    points: float


def points(result: Outcome | None, seat: int) -> float:
    return 0.5 if is_a_draw(result) else float(result is not None and result.winner == seat)


def scores(tournament: Tournament) -> list[float]:
    totals = [0.0] * len(tournament.entrants)
    for bye in tournament.byes:
        totals[bye.entrant] += tournament.bye_points(bye.round)
    for match in tournament.matches:
        totals[match.light] += points(match.result, 0)
        totals[match.dark] += points(match.result, 1)
    return totals


def _games(tournament: Tournament, forfeits_too: bool) -> defaultdict[int, list[Game]]:
    games = defaultdict[int, list[Game]](list)
    for match in tournament.matches:
        if match.result and (forfeits_too or not match.is_forfeited):
            games[match.light].append(Game(match.dark, points(match.result, 0)))
            games[match.dark].append(Game(match.light, points(match.result, 1)))
    return games


def _scores_as_opponents(tournament: Tournament, totals: list[float]) -> list[float]:
    """Counts each round missed after an entrant's last as a draw, so that leaving harms no opponent."""
    last = [0] * len(totals)
    for bye in tournament.byes:
        if tournament.bye_points(bye.round):
            last[bye.entrant] = bye.round
    paired = set[tuple[int, int]]()
    for match in tournament.matches:
        for seat, entrant in enumerate(match.pair):
            paired.add((entrant, match.round))
            if not match.is_forfeited or points(match.result, seat):
                last[entrant] = max(last[entrant], match.round)
    return [
        total
        + sum((entrant, later) not in paired for later in range(last[entrant] + 1, tournament.round + 1)) / 2
        for entrant, total in enumerate(totals)
    ]


def _opposition(
    tournament: Tournament, totals: list[float], every_game: defaultdict[int, list[Game]]
) -> list[tuple[float, float]]:
    """Returns each entrant's Buchholz and Sonneborn-Berger.

    A Swiss follows FIDE's rules of 2023: a round without a game counts as one against one's own score.
    """
    by_fide = tournament.format.counts_unplayed_rounds
    games = _games(tournament, forfeits_too=False) if by_fide else every_game
    worth = _scores_as_opponents(tournament, totals) if by_fide else totals
    opposition = []
    for own, total in enumerate(totals):
        buchholz = sum(worth[game.opponent] for game in games[own])
        berger = sum(worth[game.opponent] * game.points for game in games[own])
        if by_fide:
            buchholz += total * (tournament.round - len(games[own]) - (own in tournament.playing))
            berger += total * (total - sum(game.points for game in games[own]))
        opposition.append((buchholz, berger))
    return opposition


def _figures(tournament: Tournament) -> tuple[Figures, ...]:
    totals, games = scores(tournament), _games(tournament, forfeits_too=True)
    opposition, played = _opposition(tournament, totals, games), _games(tournament, forfeits_too=False)

    def tie_break(kind: TieBreak, own: int) -> float:
        if kind == "wins":
            return sum(game.points == 1 for game in games[own])
        if kind == "direct":
            return sum(game.points for game in games[own] if totals[game.opponent] == totals[own])
        buchholz, berger = opposition[own]
        return buchholz if kind == "buchholz" else berger

    kinds = tournament.format.tie_breaks
    return tuple(
        Figures(total, len(played[own]), tuple(tie_break(kind, own) for kind in kinds))
        for own, total in enumerate(totals)
    )


def settled(before: Tournament | None, after: Tournament) -> Settled | None:
    """Returns the figures to store. Those of a finished tournament change only with a result or a bye."""
    if not after.is_over:
        return None
    if before and before.is_over and before.settled and _results(before) == _results(after):
        return before.settled
    afresh = replace(after, settled=None)
    return Settled(_figures(afresh), afresh.worth_of_a_bye)


def _results(tournament: Tournament) -> tuple[object, ...]:
    return tournament.void_byes, [match.result for match in tournament.matches]


def standings(tournament: Tournament) -> list[RankedEntrant]:
    """Ranks the entrants, except removed ones. Those level on score and all tie-breaks share a rank."""
    figures = tournament.settled.figures if tournament.settled else _figures(tournament)
    sort_keys = {
        number: (figures[number].score, *figures[number].tie_breaks)
        for number, entrant in enumerate(tournament.entrants)
        if entrant.state != "removed"
    }
    ranked: list[RankedEntrant] = []
    for number in sorted(sort_keys, key=sort_keys.__getitem__, reverse=True):
        is_level = bool(ranked) and sort_keys[ranked[-1].entrant] == sort_keys[number]
        rank = ranked[-1].rank if is_level else len(ranked) + 1
        ranked.append(RankedEntrant(rank, number, *figures[number]))
    return ranked


def listed(tournament: Tournament) -> list[RankedEntrant]:
    """Returns the standings without those who left before they had played, or were invited and never came."""

    def takes_part(place: RankedEntrant) -> bool:
        entrant = tournament.entrants[place.entrant]
        is_awaited = entrant.is_awaited and not tournament.round
        return entrant.is_participating or is_awaited or place.entrant in tournament.paired

    return list(filter(takes_part, standings(tournament)))
