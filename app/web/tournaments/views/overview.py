"""One version of a tournament, drawn once however many pages show it."""

from collections.abc import Callable
from functools import cached_property, partial
from typing import NamedTuple

from cachetools import LRUCache
from markupsafe import Markup

from app import access
from app.access import Viewer
from app.tournaments.standings import listed
from app.tournaments.tournament import Tournament
from app.web.http.rendering import fragment, render
from app.web.room.views.invitation import Invitation
from app.web.tournaments.views.own import controls_part, own_place
from app.web.tournaments.views.rows import PlayerRow, game_row, player_row
from app.web.tournaments.views.words import TIE_BREAK_WORDS, Term, name_of, progress_of

LATEST_IN_AN_ARENA = 20
QUICK_ROWS = 48


class Audience(NamedTuple):
    person: str | None
    language: str
    site: Invitation
    round: int | None = None
    """An earlier round whose pairings they asked for."""


class JoinInfo(NamedTuple):
    code: str | None
    invitation: Invitation


class Overview:
    def __init__(self, stored: Tournament, doubtful: frozenset[int], hidden: frozenset[int]) -> None:
        self._stored, self._doubtful = stored, doubtful
        self.tournament, self.progress = access.tournament_without(stored, hidden), progress_of(stored)
        self._drawn: dict[tuple[object, ...], str] = {}

    @cached_property
    def rows(self) -> dict[int, PlayerRow]:
        return {place.entrant: player_row(self.tournament, place) for place in listed(self.tournament)}

    @property
    def player_count(self) -> int:
        return sum(not self.tournament.entrants[number].is_awaited for number in self.rows)

    @property
    def tie_breaks(self) -> list[Term]:
        return [TIE_BREAK_WORDS[kind] for kind in self.tournament.format.tie_breaks]

    @property
    def podium(self) -> list[PlayerRow]:
        return [row for row in self.rows.values() if row.rank <= 3 and row.score != "0"]

    def is_ahead_on_a_tie_break(self, row: PlayerRow) -> bool:
        return any(other.score == row.score and other.rank > row.rank for other in self.rows.values())

    def join_info(self, site: Invitation) -> JoinInfo:
        return JoinInfo(self.tournament.code, site.to(f"/t/{self.tournament.id}"))

    def once(self, key: tuple[object, ...], draw: Callable[[], Markup]) -> str:
        if key not in self._drawn:
            self._drawn[key] = str(draw())
        return self._drawn[key]

    def _round_for(self, audience: Audience) -> int:
        return min(audience.round or self.tournament.round, self.tournament.round)

    def is_quick_for(self, audience: Audience) -> bool:
        is_host = self.tournament.is_hosted_by(audience.person)
        is_drawn = ("pairings", audience.language, self._round_for(audience), is_host) in self._drawn
        return is_drawn or len(self.tournament.entrants) <= QUICK_ROWS

    def parts(self, audience: Audience) -> dict[str, str]:
        tournament, language = self.tournament, audience.language
        is_host, number = tournament.is_hosted_by(audience.person), tournament.number_of(audience.person)
        shown = self._round_for(audience)
        table = self.once(("standings", language), lambda: self._standings(language))
        pairings = self.once(
            ("pairings", language, shown, is_host), lambda: self._pairings(language, shown, is_host)
        )
        # Users' text has its quotation marks escaped, so this finds only our own attribute.
        mine = f'data-player="{number}"'
        own = own_place(tournament, audience.person, self.rows)
        if number is not None and number in self._doubtful and own.name:
            own = own._replace(name=name_of(self._stored.entrants[number]), is_name_hidden=True)
        parts = {
            "progress": fragment(language, "tournaments/progress.html", self.progress),
            "own": fragment(language, "tournaments/own.html", own),
            "standings": table.replace(mine, f"{mine} data-me"),
            "pairings": pairings.replace(mine, f"{mine} data-me"),
        }
        if is_host:
            names = tuple(
                (at, name_of(tournament.entrants[at])) for at in sorted(self._doubtful) if at in self.rows
            )
            parts["doubtful"] = fragment(
                language, "tournaments/doubtful.html", tournament=tournament.id, names=names
            )
            parts["controls"] = controls_part(language, tournament)
            parts["join-info"] = fragment(
                language, "tournaments/join_info.html", self.join_info(audience.site)
            )
        return parts

    def lines(self, language: str) -> Markup:
        """Each row is cached by itself, since most stay the same from one version to the next."""
        own = self.tournament.id
        return Markup().join(
            fragment(language, "tournaments/line.html", tournament=own, row=row) for row in self.rows.values()
        )

    def game_lines(self, language: str, numbers: list[int], is_host: bool) -> Markup:
        line = partial(
            fragment, language, "tournaments/game.html", tournament=self.tournament.id, is_host=is_host
        )
        return Markup().join(line(game=game_row(self.tournament, number)) for number in numbers)

    def _standings(self, language: str) -> Markup:
        return render(language, "tournaments/standings.html", overview=self, tournament=self.tournament)

    def _pairings(self, language: str, shown: int, is_host: bool) -> Markup:
        tournament, numbers = self.tournament, list(self.tournament.matches_of(shown))
        if not tournament.format.has_rounds:
            ended = [number for number, match in enumerate(tournament.matches) if match.result]
            ended.sort(key=lambda number: -(tournament.matches[number].ended_at or 0))
            numbers = tournament.running + ended[:LATEST_IN_AN_ARENA]
        bye = dict(tournament.byes).get(shown)
        return render(
            language,
            "tournaments/pairings.html",
            tournament=tournament,
            shown=shown,
            is_host=is_host,
            games=self.game_lines(language, numbers, is_host),
            bye=None if bye is None else name_of(tournament.entrants[bye]),
        )


def time_part(now: float) -> Markup:
    """The server's time, by which a page runs its countdowns."""
    return Markup(f'<p id="sync" hx-swap-oob="outerMorph" hidden data-now="{now:.3f}"></p>')


_overviews: LRUCache[tuple[object, ...], Overview] = LRUCache(
    5_000, lambda overview: 50 + len(overview.tournament.entrants)
)


def overview_of(viewer: Viewer, tournament: Tournament) -> Overview:
    doubtful = access.doubtful_names(viewer.words, tournament)
    hidden = access.hidden_names(viewer, tournament) if doubtful else doubtful
    known = _overviews.get(key := (tournament.id, doubtful, hidden))
    if known and known.tournament.version == tournament.version:
        return known
    overview = _overviews[key] = Overview(tournament, doubtful, hidden)
    return overview
