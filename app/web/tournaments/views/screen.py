"""What one projector shows, and what it lacks."""

from markupsafe import Markup

from app.live.galleries import Gallery
from app.rooms.room import Room
from app.rules.family import game_of
from app.rules.history import History
from app.web.board.camera import Camera
from app.web.board.view import BoardView
from app.web.http.rendering import fragment, macros, render
from app.web.room.views.clocks import in_minutes, readings_of
from app.web.tournaments.views.overview import overview_of
from app.web.tournaments.views.rows import GameRow, game_row

CAMERA = Camera("above")
BOARDS_AT_ONCE = 20


class Screen:
    def __init__(self, language: str, origin: str) -> None:
        self._language, self._origin = language, origin
        self._version = 0
        self._parts: dict[str, str] = {}
        self._games: dict[int, GameRow] | None = None
        self._boards: dict[int, tuple[object, Markup]] = {}

    def news(self, gallery: Gallery) -> str:
        tournament, changed, games = gallery.tournament, list[str](), self._games or {}
        if tournament.version != self._version:
            self._version, parts = tournament.version, self._beside_the_boards(gallery)
            changed += [part for name, part in parts.items() if self._parts.get(name) != part]
            self._parts, games = parts, {number: game_row(tournament, number) for number in gallery.on_show}
        is_another_set, self._games = self._games is None or games.keys() != self._games.keys(), games
        redrawn, parts_of = self._redraw(gallery, games), macros(self._language, "tournaments/boards.html")
        if not is_another_set:
            return "".join(
                changed + [parts_of.slot(number, self._boards[number][1], True) for number in redrawn]
            )
        slots = [parts_of.slot(number, self._boards[number][1], False) for number in games]
        return "".join([*changed, parts_of.boards(Markup().join(slots))])

    def _redraw(self, gallery: Gallery, games: dict[int, GameRow]) -> list[int]:
        """The boards that were drawn longest ago come first, and the others wait for the next push."""
        self._boards = {number: (None, Markup()) for number in games if number not in self._boards} | {
            number: board for number, board in self._boards.items() if number in games
        }
        redrawn: list[int] = []
        for number, (drawn_from, _) in list(self._boards.items()):
            room = gallery.boards.get(games[number].room or "")
            if (state := (games[number], room and room.version)) != drawn_from and len(
                redrawn
            ) < BOARDS_AT_ONCE:
                del self._boards[number]
                self._boards[number] = state, self._board(gallery, games[number], room)
                redrawn.append(number)
        return redrawn

    def _beside_the_boards(self, gallery: Gallery) -> dict[str, str]:
        overview, language = overview_of(gallery.tournament), self._language
        return {
            "progress": fragment(language, "tournaments/progress.html", overview.progress),
            "way-in": fragment(language, "tournaments/screen_way_in.html", overview.way_in(self._origin)),
            "standings": overview.once(
                ("screen", language),
                lambda: render(language, "tournaments/screen_standings.html", overview=overview),
            ),
        }

    def _board(self, gallery: Gallery, game: GameRow, room: Room | None) -> Markup:
        history = room.history if room else History.of(game_of(*gallery.tournament.conditions.setup))
        clocks = (
            [(each.left, each.runs_out_at, in_minutes(each.left)) for each in readings_of(room)]
            if room
            else []
        )
        turn, picture = room.turn if room and room.is_on else None, BoardView(history, CAMERA).picture()
        due = room.first_move_due if room else None
        return Markup(
            macros(self._language, "tournaments/boards.html").board(game, picture, clocks, turn, due)
        )
