"""Renders a position through a camera, either whole or as the parts that differ from another view."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from cachetools import LRUCache
from markupsafe import Markup

from app.web.board.camera import Camera, Projection, projection_of
from app.web.board.colours import NAMES
from app.web.board.maps import level_map
from app.web.board.outlines import drawn_outlines, outlined
from app.web.board.pieces import LastTurn, Piece, Pieces, advice_on, last_turn_of
from app.web.board.targets import Target, plan_as_json, prompt_for, targets_of
from app.web.http.rendering import macros, render
from pylos.rules.game import Game, Step
from pylos.rules.history import History
from pylos.rules.pyramid import cells_in
from pylos.rules.taps import PartialTurn

PARTS = "board/parts.html"
_surfaces: LRUCache[object, Markup] = LRUCache(2_000_000, len)


class BoardView:
    def __init__(
        self,
        history: History,
        camera: Camera,
        language: str = "en",
        *,
        key: str = "",
        turn: PartialTurn | None = None,
        probes: int = 0,
        last_turn: bool = True,
        closing: bool = False,
        past: bool = False,
        threats: tuple[int, ...] = (),
    ) -> None:
        """A `turn` makes the board playable. A page keeps its taps for as long as `key` stays the same."""
        self.game, self.position, self.ply = history.game, history.position, history.ply
        self.projection, self.language = projection_of(self.game.setup.size, camera), language
        self.key, self.turn, self.probes, self.past = key, turn, probes, past
        self.threats, self.is_over = threats, history.outcome is not None
        self.closing_seat = history.outcome.winner if closing and history.outcome else None
        self._last = last_turn_of(history) if last_turn else LastTurn()
        self.pieces = Pieces(self.position.spheres, self._last.marks)
        self.outlined = outlined(self._last.squares, turn, threats)
        if turn and (fills := turn.plan.fills):
            self.pieces = self.pieces._replace(extras=fills, extra=Piece(self.position.turn, "ghost"))
        if self.closing_seat is not None:
            rest = sum(1 << cell for cell in self.game.closing_cells(self.position))
            self.pieces = self.pieces._replace(extras=rest, extra=Piece(self.closing_seat, "closing"))

    def diff_from(self, seen: "BoardView") -> str:
        """Returns the HTML that updates a page showing `seen`, which must be in the same language."""
        if seen.projection is not self.projection:
            return self.whole()
        parts = [_changed_pieces(self.language, self.game, self.projection, seen.pieces, self.pieces)]
        parts += [
            self.reserve(seat) for seat in range(self.game.seats) if self._held(seat) != seen._held(seat)
        ]
        if self.outlined != seen.outlined:
            parts.append(f'<svg><g id="outlines" hx-swap-oob="innerHTML">{self.outlines()}</g></svg>')
        if (self.key, self.ply, self.turn) != (seen.key, seen.ply, seen.turn):
            parts.append(self.state_element)
        return "".join(parts)

    def whole(self) -> str:
        return "".join((self.surface(), self.maps(), *map(self.reserve, range(self.game.seats))))

    def surface(self, advice: str = "", values: str | None = None) -> Markup:
        """Renders the board's SVG. It is cached, since a tournament starts a hundred equal boards at once."""
        look = (
            self.language,
            self.projection,
            self.game,
            self.position,
            self.pieces,
            self.outlined,
            self.turn,
            self.probes,
            self.state_element,
            advice,
            values,
        )
        if look not in _surfaces:
            _surfaces[look] = render(
                self.language, "board/surface.html", board=self, advice=advice, values=values
            )
        return _surfaces[look]

    def picture(self, labelled: bool = False, advice: str = "", turns: bool = False) -> Markup:
        """Renders a static SVG with no page hooks, so a page can hold many. A `turn` adds its targets."""
        return render(
            self.language, "board/picture.html", board=self, labelled=labelled, advice=advice, turns=turns
        )

    def maps(self, hooks: bool = True) -> Markup:
        levels = Markup("".join(_maps(self.language, self.game, self.projection, self.pieces, hooks=hooks)))
        return Markup(macros(self.language, "board/maps.html").maps(self.projection.size, levels, hooks))

    def reserve(self, seat: int) -> Markup:
        return _reserve(self.language, self.game, seat, *self._held(seat))

    def _held(self, seat: int) -> tuple[int, int]:
        """Returns the spheres in a seat's reserve, and how many of them the last turn took back."""
        if seat == self.closing_seat:
            return self.position.reserves[seat] - self.pieces.extras.bit_count(), 0
        return self.position.reserves[seat], self._last.taken if seat == self._last.seat else 0

    def outlines(self, hooks: bool = True) -> Markup:
        return drawn_outlines(self.projection, self.outlined, hooks)

    def advice(self, better: str | None, mistake: str | None = None) -> Markup:
        """Renders a suggested move and a mistake, for a layer that taps and live updates leave alone."""
        parts, projection = macros(self.language, PARTS), self.projection
        advice = advice_on(self.game, self.position, better, mistake)
        ghosts = {cell for cell, piece in advice if piece.kind}
        return Markup().join(
            parts.placed(
                projection.transforms[cell],
                _drawn(
                    self.game,
                    projection,
                    cell,
                    piece,
                    False,
                    not (self.pieces.on(cell).kind or cell in ghosts),
                ),
                projection.names[cell],
            )
            for cell, piece in advice
        )

    @property
    def state_element(self) -> Markup:
        """A hidden element with the data that the scripts need. It holds no user's text to escape."""
        names, (seat, steps, *_) = self.projection.names, self._last
        state_element = (
            f'data-key="{self.key}" data-at="{self.ply}" data-glides="{seat}{_steps_as_text(names, steps)}"'
        )
        if self.turn:
            state_element += (
                f" data-mover={self.position.turn} data-plan='{plan_as_json(self.turn, self.probes)}'"
            )
        if self.past or self.is_over:
            state_element += " data-past" * self.past + " data-over" * self.is_over
        return Markup(f'<p id="position" hx-swap-oob="outerMorph" hidden {state_element}></p>')

    @property
    def prompt(self) -> str | None:
        return prompt_for(self.turn) if self.turn else None

    @property
    def targets(self) -> list[Target]:
        return targets_of(self.turn, self.probes) if self.turn else []

    def cells(self, hooks: bool) -> Iterator[tuple[int, str, Markup]]:
        """Yields each cell in drawing order, with its CSS class in a partial turn, and its SVG."""
        states, turn = {}, self.turn
        if turn and turn.taps:
            states = dict.fromkeys((turn.source, *turn.taken), "lifted" if turn.target is None else "gone")
        for cell in self.projection.drawing_order:
            drawn = _drawn(self.game, self.projection, cell, self.pieces.on(cell), hooks)
            if turn and cell == turn.target:
                drawn += _drawn(self.game, self.projection, cell, Piece(self.position.turn, "pending"), hooks)
            yield cell, states.get(cell, ""), drawn


def definitions(projections: Iterable[Projection]) -> Markup:
    """Returns the SVG `<defs>` that all the boards on a page share."""
    return _definitions(tuple(dict.fromkeys(projections)))


@lru_cache(maxsize=64)
def _definitions(projections: tuple[Projection, ...]) -> Markup:
    return render("en", "board/defs.html", projections=projections, colours=NAMES)


@lru_cache(maxsize=16384)
def _drawn(
    game: Game, projection: Projection, cell: int, piece: Piece, hooks: bool, sinks: bool = True
) -> Markup:
    colour = None if piece.seat is None else game.colours[piece.seat]
    level = game.pyramid.coordinates[cell].level + 1
    # Only a mark that has no sphere to sit on sinks into the hollow.
    hollow_offset = projection.hollow_offset(cell) if sinks and not piece.kind else None
    return Markup(
        macros("en", PARTS).piece(
            projection, projection.names[cell], level, colour, piece, hooks, hollow_offset
        )
    )


def _maps(
    language: str, game: Game, projection: Projection, pieces: Pieces, cells: int = -1, hooks: bool = True
) -> Iterator[str]:
    """Yields the maps of the levels that contain any of `cells`."""
    for level, mask in enumerate(game.pyramid.levels):
        if mask & cells:
            spheres = tuple([own & mask for own in pieces.standing])
            marks = tuple([mark for mark in pieces.marks if mask >> mark[0] & 1])
            yield level_map(language, game, projection.camera.rotation, level, spheres, marks, hooks)


@lru_cache(maxsize=64)
def _changed_pieces(language: str, game: Game, projection: Projection, seen: Pieces, pieces: Pieces) -> str:
    """Renders the cells and maps that changed. It is cached, since both players need the same HTML."""
    changed = pieces.differing_from(seen)
    cells = "".join([_changed_cell(game, projection, cell, pieces.on(cell)) for cell in cells_in(changed)])
    return cells and "".join((f"<svg>{cells}</svg>", *_maps(language, game, projection, pieces, changed)))


@lru_cache(maxsize=16384)
def _changed_cell(game: Game, projection: Projection, cell: int, piece: Piece) -> str:
    return str(
        macros("en", PARTS).replace_contents(
            f"on-{projection.names[cell]}", _drawn(game, projection, cell, piece, True)
        )
    )


@lru_cache(maxsize=4096)
def _reserve(language: str, game: Game, seat: int, count: int, gained: int) -> Markup:
    start, colour = game.start.reserves[seat], game.colours[seat]
    return Markup(macros(language, PARTS).reserve(seat, colour, count, start, gained))


def _steps_as_text(names: tuple[str, ...], steps: tuple[Step, ...]) -> str:
    """Writes steps like ` 1a1-2a1 2a1-`, where a missing cell stands for the reserve."""
    return "".join([" " + "-".join(["" if cell is None else names[cell] for cell in step]) for step in steps])
