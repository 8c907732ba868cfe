"""One position through one camera: whole for a page, or as the few parts that differ from another."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from cachetools import LRUCache
from markupsafe import Markup

from app.rules.game import Game, Step
from app.rules.history import History
from app.rules.pyramid import cells_in
from app.rules.taps import PartialTurn
from app.web.board.camera import Camera, Stage, stage_of
from app.web.board.colours import NAMES
from app.web.board.maps import level_map
from app.web.board.pieces import LastTurn, Piece, Pieces, advice_on, last_turn_of
from app.web.board.targets import Target, plan_as_json, stage_of_turn, targets_of
from app.web.http.rendering import macros, render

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
    ) -> None:
        """With a `turn` it can be played on. A page keeps its taps for as long as `key` stays the same."""
        self.game, self.position, self.ply = history.game, history.position, history.ply
        self.stage, self.language = stage_of(self.game.setup.size, camera), language
        self.key, self.turn, self.probes, self.past = key, turn, probes, past
        self.is_over = history.outcome is not None
        self.builder = history.outcome.winner if closing and history.outcome else None
        self._last = last_turn_of(history) if last_turn else LastTurn()
        self._pieces = Pieces(self.position.spheres, self._last.marks)
        if turn and (fills := turn.plan.fills):
            self._pieces = self._pieces._replace(extras=fills, extra=Piece(self.position.turn, "ghost"))
        if self.builder is not None:
            rest = sum(1 << cell for cell in self.game.closing_cells(self.position))
            self._pieces = self._pieces._replace(extras=rest, extra=Piece(self.builder, "closing"))

    def since(self, seen: "BoardView") -> str:
        """For a page that shows `seen`, in the same language."""
        if seen.stage is not self.stage:
            return self.whole()
        parts = [_changed_pieces(self.language, self.game, self.stage, seen._pieces, self._pieces)]
        for seat, count in enumerate(self.position.reserves):
            if count != seen.position.reserves[seat] or self.builder != seen.builder:
                parts.append(self.reserve(seat))
        if (self.key, self.ply, self.turn) != (seen.key, seen.ply, seen.turn):
            parts.append(self.facts)
        return "".join(parts)

    def whole(self) -> str:
        return "".join((self.surface(), self.maps(), *map(self.reserve, range(self.game.seats))))

    def surface(self, advice: str = "", values: str | None = None) -> Markup:
        """Every game begins alike, and a tournament begins a hundred at once."""
        look = (
            self.language,
            self.stage,
            self.game,
            self.position,
            self._pieces,
            self.turn,
            self.probes,
            self.facts,
            advice,
            values,
        )
        if look not in _surfaces:
            _surfaces[look] = render(
                self.language, "board/surface.html", board=self, advice=advice, values=values
            )
        return _surfaces[look]

    def picture(self, labelled: bool = False, advice: str = "") -> Markup:
        """With no hooks, so that a page can hold many. With a `turn` it shows what may be tapped."""
        return render(self.language, "board/picture.html", board=self, labelled=labelled, advice=advice)

    def maps(self, hooks: bool = True) -> Markup:
        levels = Markup("".join(_maps(self.language, self.game, self.stage, self._pieces, hooks=hooks)))
        return Markup(macros(self.language, "board/maps.html").maps(self.stage.size, levels, hooks))

    def reserve(self, seat: int) -> Markup:
        return _reserve(self.language, self.game, seat, self.position.reserves[seat], self.builder == seat)

    def advice(self, better: str | None, mistake: str | None = None) -> Markup:
        """A layer of its own over the spheres, which taps and pushes leave alone."""
        parts, stage = macros(self.language, PARTS), self.stage
        advice = advice_on(self.game, self.position, better, mistake)
        ghosts = {cell for cell, piece in advice if piece.kind}
        return Markup().join(
            parts.placed(
                stage.transforms[cell],
                _drawn(
                    self.game, stage, cell, piece, False, not (self._pieces.on(cell).kind or cell in ghosts)
                ),
                stage.names[cell],
            )
            for cell, piece in advice
        )

    @property
    def facts(self) -> Markup:
        """What the scripts need to know. It holds no user's text."""
        names, (seat, steps, _) = self.stage.names, self._last
        facts = f'data-key="{self.key}" data-at="{self.ply}" data-glides="{seat}{_journeys(names, steps)}"'
        if self.turn:
            facts += f" data-mover={self.position.turn} data-plan='{plan_as_json(self.turn, self.probes)}'"
        if self.past or self.is_over:
            facts += " data-past" * self.past + " data-over" * self.is_over
        return Markup(f'<p id="position" hx-swap-oob="outerMorph" hidden {facts}></p>')

    @property
    def turn_stage(self) -> str | None:
        return stage_of_turn(self.turn) if self.turn else None

    @property
    def targets(self) -> list[Target]:
        return targets_of(self.turn, self.probes) if self.turn else []

    def cells(self, hooks: bool) -> Iterator[tuple[int, str, Markup]]:
        """Far to near: each cell, what a half-made turn has done to its sphere, and what is drawn there."""
        states, turn = {}, self.turn
        if turn and turn.taps:
            states = dict.fromkeys((turn.source, *turn.taken), "lifted" if turn.target is None else "gone")
        for cell in self.stage.far_to_near:
            drawn = _drawn(self.game, self.stage, cell, self._pieces.on(cell), hooks)
            if turn and cell == turn.target:
                drawn += _drawn(self.game, self.stage, cell, Piece(self.position.turn, "pending"), hooks)
            yield cell, states.get(cell, ""), drawn


def definitions(stages: Iterable[Stage]) -> Markup:
    """What every board on a page refers to."""
    return _definitions(tuple(dict.fromkeys(stages)))


@lru_cache(maxsize=64)
def _definitions(stages: tuple[Stage, ...]) -> Markup:
    return render("en", "board/defs.html", stages=stages, colours=NAMES)


@lru_cache(maxsize=16384)
def _drawn(game: Game, stage: Stage, cell: int, piece: Piece, hooks: bool, sinks: bool = True) -> Markup:
    colour = None if piece.seat is None else game.colours[piece.seat]
    level = game.pyramid.coordinates[cell].level + 1
    # Only a mark that has no sphere to sit on sinks into the hollow.
    sunk = stage.sunk(cell) if sinks and not piece.kind else None
    return Markup(macros("en", PARTS).piece(stage, stage.names[cell], level, colour, piece, hooks, sunk))


def _maps(
    language: str, game: Game, stage: Stage, pieces: Pieces, cells: int = -1, hooks: bool = True
) -> Iterator[str]:
    """Of the levels that hold any of `cells`."""
    for level, mask in enumerate(game.pyramid.levels):
        if mask & cells:
            spheres = tuple([own & mask for own in pieces.spheres])
            marks = tuple([mark for mark in pieces.marks if mask >> mark[0] & 1])
            yield level_map(language, game, stage.camera.quarter_turns, level, spheres, marks, hooks)


@lru_cache(maxsize=64)
def _changed_pieces(language: str, game: Game, stage: Stage, seen: Pieces, pieces: Pieces) -> str:
    """The same for both players."""
    changed = pieces.differing_from(seen)
    cells = "".join([_changed_cell(game, stage, cell, pieces.on(cell)) for cell in cells_in(changed)])
    return cells and "".join((f"<svg>{cells}</svg>", *_maps(language, game, stage, pieces, changed)))


@lru_cache(maxsize=16384)
def _changed_cell(game: Game, stage: Stage, cell: int, piece: Piece) -> str:
    return str(macros("en", PARTS).refill(f"on-{stage.names[cell]}", _drawn(game, stage, cell, piece, True)))


@lru_cache(maxsize=4096)
def _reserve(language: str, game: Game, seat: int, count: int, spent: bool) -> Markup:
    start, colour = game.start.reserves[seat], game.colours[seat]
    return Markup(macros(language, PARTS).reserve(seat, colour, count, start, spent))


def _journeys(names: tuple[str, ...], steps: tuple[Step, ...]) -> str:
    """Like ` 1a1-2a1 2a1-`, where no cell is the reserve."""
    return "".join([" " + "-".join(["" if cell is None else names[cell] for cell in step]) for step in steps])
