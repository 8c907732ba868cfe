"""One version of a tournament, drawn once however many pages show it."""

from collections.abc import Callable
from functools import cached_property, partial
from typing import NamedTuple

from cachetools import LRUCache
from markupsafe import Markup

from app.tournaments.standings import TIE_BREAKS, listed
from app.tournaments.tournament import Tournament
from app.web.http.rendering import fragment, render
from app.web.room.views.invitation import Invitation
from app.web.tournaments.views.own import controls_part, own_place
from app.web.tournaments.views.rows import PlayerRow, game_row, player_row
from app.web.tournaments.views.words import TIE_BREAK_WORDS, Term, name_of, progress_of

LATEST_IN_AN_ARENA = 20
QUICK_ROWS = 48


class Viewer(NamedTuple):
    person: str | None
    language: str
    origin: str
    round: int | None = None
    """An earlier round whose pairings they asked for."""


class JoinInfo(NamedTuple):
    code: str | None
    invitation: Invitation
    address: str


class Overview:
    def __init__(self, tournament: Tournament) -> None:
        self.tournament, self.progress = tournament, progress_of(tournament)
        self._drawn: dict[tuple[object, ...], str] = {}

    @cached_property
    def rows(self) -> dict[int, PlayerRow]:
        return {place.entrant: player_row(self.tournament, place) for place in listed(self.tournament)}

    @property
    def player_count(self) -> int:
        return sum(self.tournament.entrants[number].state != "invited" for number in self.rows)

    @property
    def tie_breaks(self) -> list[Term]:
        return [TIE_BREAK_WORDS[kind] for kind in TIE_BREAKS[self.tournament.conditions.format]]

    @property
    def podium(self) -> list[PlayerRow]:
        return [row for row in self.rows.values() if row.rank <= 3 and row.score != "0"]

    def is_ahead_on_a_tie_break(self, row: PlayerRow) -> bool:
        return any(other.score == row.score and other.rank > row.rank for other in self.rows.values())

    def join_info(self, origin: str) -> JoinInfo:
        link = Invitation(f"{origin}/t/{self.tournament.id}")
        return JoinInfo(self.tournament.code, link, origin.partition("://")[2])

    def once(self, key: tuple[object, ...], draw: Callable[[], Markup]) -> str:
        if key not in self._drawn:
            self._drawn[key] = str(draw())
        return self._drawn[key]

    def _round_for(self, viewer: Viewer) -> int:
        return min(viewer.round or self.tournament.round, self.tournament.round)

    def is_quick_for(self, viewer: Viewer) -> bool:
        is_host = self.tournament.is_hosted_by(viewer.person)
        is_drawn = ("pairings", viewer.language, self._round_for(viewer), is_host) in self._drawn
        return is_drawn or len(self.tournament.entrants) <= QUICK_ROWS

    def parts(self, viewer: Viewer) -> dict[str, str]:
        tournament, language = self.tournament, viewer.language
        is_host, number = tournament.is_hosted_by(viewer.person), tournament.number_of(viewer.person)
        shown = self._round_for(viewer)
        table = self.once(("standings", language), lambda: self._standings(language))
        pairings = self.once(
            ("pairings", language, shown, is_host), lambda: self._pairings(language, shown, is_host)
        )
        # Users' text has its quotation marks escaped, so this finds only our own attribute.
        mine = f'data-player="{number}"'
        parts = {
            "progress": fragment(language, "tournaments/progress.html", self.progress),
            "own": fragment(
                language, "tournaments/own.html", own_place(tournament, viewer.person, self.rows)
            ),
            "standings": table.replace(mine, f"{mine} data-me"),
            "pairings": pairings.replace(mine, f"{mine} data-me"),
        }
        if is_host:
            parts["controls"] = controls_part(language, tournament)
            parts["join-info"] = fragment(
                language, "tournaments/join_info.html", self.join_info(viewer.origin)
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
        if tournament.is_an_arena:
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


_overviews: LRUCache[str, Overview] = LRUCache(5_000, lambda overview: 50 + len(overview.tournament.entrants))


def overview_of(tournament: Tournament) -> Overview:
    known = _overviews.get(tournament.id)
    if known and known.tournament.version == tournament.version:
        return known
    overview = _overviews[tournament.id] = Overview(tournament)
    return overview
