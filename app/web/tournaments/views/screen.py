"""The parts of a projector's page, with only those boards that have changed."""

from collections.abc import Callable
from typing import NamedTuple

from markupsafe import Markup

from app.access import Viewer
from app.live.tournament_feeds import Boards
from app.people.obscenity import Words
from app.rooms.room import Room
from app.tournaments.tournament import Tournament
from app.web.board.camera import Camera
from app.web.board.lead import Lead, LeadGraph, lead_graph, lead_in
from app.web.board.pieces import LastTurn, last_turn_of
from app.web.board.view import BoardView
from app.web.http.rendering import fragment, macros, render
from app.web.room.views.clocks import in_minutes, readings_of
from app.web.room.views.invitation import Invitation
from app.web.room.views.turns import turn_in_words
from app.web.tournaments.views.overview import Overview, overview_of, time_part
from app.web.tournaments.views.rows import GameRow, game_row
from pylos.rules.family import game_of
from pylos.rules.history import History
from pylos.text import Text

CAMERA = Camera("above")
BOARDS_AT_ONCE = 20


class Tile(NamedTuple):
    game: GameRow
    board: BoardView
    clocks: list[tuple[float, float | None, str]]
    turn: int | None
    first_move_due: float | None
    lead: Lead
    graph: LeadGraph
    last_turn: LastTurn
    last_turn_in_words: Text | None


class Screen:
    def __init__(self, language: str, site: Callable[[], Invitation]) -> None:
        self._language, self._site = language, site
        self._shown_site = site()
        self._version = 0
        self._games: dict[int, GameRow] | None = None
        self._boards: dict[int, tuple[object, Markup]] = {}

    def parts(self, boards: Boards, words: Words) -> dict[str, str]:
        """A class reads it, so it is drawn as for nobody, also in the host's browser."""
        tournament, parts, games = boards.tournament, dict[str, str](), self._games or {}
        if (tournament.version, site := self._site()) != (self._version, self._shown_site):
            self._shown_site = site
            overview = overview_of(Viewer(words), tournament)
            self._version, parts = tournament.version, self._beside_the_boards(overview)
            games = {number: game_row(overview.tournament, number) for number in boards.shown}
        is_another_set, self._games = self._games is None or games.keys() != self._games.keys(), games
        redrawn, draw = self._redraw(boards, games), macros(self._language, "tournaments/boards.html")
        if is_another_set:
            parts["boards"] = draw.boards(
                Markup().join(draw.slot(at, self._boards[at][1], False) for at in games)
            )
        elif redrawn:
            parts["boards"] = "".join(draw.slot(at, self._boards[at][1], True) for at in redrawn)
        return parts and parts | {"sync": time_part(boards.now)}

    def _redraw(self, boards: Boards, games: dict[int, GameRow]) -> list[int]:
        """The boards that were drawn longest ago come first, and the others wait for the next push."""
        self._boards = {number: (None, Markup()) for number in games if number not in self._boards} | {
            number: board for number, board in self._boards.items() if number in games
        }
        redrawn: list[int] = []
        for number, (drawn_from, _) in list(self._boards.items()):
            room = boards.rooms.get(games[number].room or "")
            if (state := (games[number], room and room.version)) != drawn_from and len(
                redrawn
            ) < BOARDS_AT_ONCE:
                del self._boards[number]
                self._boards[number] = state, self._board(boards.tournament, games[number], room)
                redrawn.append(number)
        return redrawn

    def _beside_the_boards(self, overview: Overview) -> dict[str, str]:
        language = self._language
        return {
            "progress": fragment(language, "tournaments/progress.html", overview.progress),
            "join-info": fragment(
                language, "tournaments/screen_join_info.html", overview.join_info(self._shown_site)
            ),
            "standings": overview.once(
                ("screen", language),
                lambda: render(language, "tournaments/screen_standings.html", overview=overview),
            ),
        }

    def _board(self, tournament: Tournament, game: GameRow, room: Room | None) -> Markup:
        history = room.history if room else History.of(game_of(*tournament.conditions.setup))
        readings, last = readings_of(room) if room else (), last_turn_of(history)
        tile = Tile(
            game,
            BoardView(history, CAMERA, self._language),
            [(each.left, each.runs_out_at, in_minutes(each.left)) for each in readings],
            room.turn if room and room.is_on else None,
            room.first_move_due if room else None,
            lead_in(history.position),
            lead_graph(history, is_growing=True),
            last,
            turn_in_words(history.game, last, game.names[last.seat]) if history.ply else None,
        )
        return Markup(macros(self._language, "tournaments/boards.html").board(tile))
