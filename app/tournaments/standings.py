"""Points, tie-breaks and ranks."""

from collections import defaultdict
from typing import Literal, NamedTuple

from app.rooms.rematch import is_a_draw
from app.rules.game import Outcome
from app.tournaments.tournament import Format, Tournament

TieBreak = Literal["direct", "buchholz", "sonneborn_berger", "wins"]
TIE_BREAKS: dict[Format, tuple[TieBreak, ...]] = {
    "swiss": ("buchholz", "sonneborn_berger", "wins"),
    "round_robin": ("direct", "sonneborn_berger", "wins"),
    "arena": ("wins", "sonneborn_berger"),
}


class RankedEntrant(NamedTuple):
    rank: int
    entrant: int
    score: float
    games: int
    tie_breaks: tuple[float, ...]


def points(result: Outcome | None, seat: int) -> float:
    return 0.5 if is_a_draw(result) else float(result is not None and result.winner == seat)


def scores(tournament: Tournament) -> list[float]:
    totals = [0.0] * len(tournament.entrants)
    for bye in tournament.byes:
        totals[bye.entrant] += 1
    for match in tournament.matches:
        totals[match.light] += points(match.result, 0)
        totals[match.dark] += points(match.result, 1)
    return totals


def standings(tournament: Tournament) -> list[RankedEntrant]:
    """Ranks the entrants, except removed ones. Those level on score and all tie-breaks share a rank."""
    totals, games = scores(tournament), defaultdict[int, list[tuple[int, float]]](list)
    for match in tournament.matches:
        if match.result:
            games[match.light].append((match.dark, points(match.result, 0)))
            games[match.dark].append((match.light, points(match.result, 1)))
    byes = [bye.entrant for bye in tournament.byes] if tournament.conditions.format == "swiss" else []

    def tie_break(kind: TieBreak, own: int) -> float:
        if kind == "wins":
            return sum(gained == 1 for _, gained in games[own])
        if kind == "direct":
            return sum(gained for other, gained in games[own] if totals[other] == totals[own])
        played = sum(totals[other] * (1 if kind == "buchholz" else gained) for other, gained in games[own])
        # A bye counts as a win against an opponent with one's own other points, so it costs no rank.
        return played + byes.count(own) * (totals[own] - 1)

    kinds = TIE_BREAKS[tournament.conditions.format]
    sort_keys = {
        number: (totals[number], *(tie_break(kind, number) for kind in kinds))
        for number, entrant in enumerate(tournament.entrants)
        if entrant.state != "removed"
    }
    ranked: list[RankedEntrant] = []
    for number in sorted(sort_keys, key=sort_keys.__getitem__, reverse=True):
        is_level = bool(ranked) and sort_keys[ranked[-1].entrant] == sort_keys[number]
        rank = ranked[-1].rank if is_level else len(ranked) + 1
        ranked.append(RankedEntrant(rank, number, totals[number], len(games[number]), sort_keys[number][1:]))
    return ranked
