"""What stands on the board, far to near, and what can be clicked."""

import json
from collections.abc import Iterator
from typing import NamedTuple

from app.rules.game import Choice, Game, Position, Prompt, Step
from app.rules.history import History
from app.rules.pyramid import cells_in
from app.web.drawing.camera import Camera, Stage, stage_of

THUMBNAIL = Camera(angled=True)


class Piece(NamedTuple):
    """A sphere, a mark, or both, on one cell."""

    cell: str
    transform: str
    level: int
    covered: bool
    mark: str | None
    """`landed`, `left` or `taken` for the last turn, `try-…` for a suggested one, `slip` for a mistake."""
    seat: int | None
    kind: str | None
    """`sphere`; `lifted`; `closing` for one that only finishes the picture; `ghost` for one to come."""


class Target(NamedTuple):
    cell: str
    choice: Choice
    transform: str
    reach: int
    """The radius that takes a click."""


class Probe(NamedTuple):
    """A sphere that takes a click only to explain why it can't be picked."""

    cell: str
    transform: str


class Scene(NamedTuple):
    game: Game
    stage: Stage
    position: Position
    pieces: list[Piece]
    targets: list[Target]
    glides: str
    """The journeys of the last turn, as JSON: each `[seat, from, to]`, where null is the reserve."""
    ply: int
    drafted: bool
    probes: tuple[Probe, ...] = ()


def scene_of(
    history: History,
    camera: Camera,
    prompt: Prompt | None = None,
    closing: bool = False,
    last_turn: bool = True,
    suggestion: str | None = None,
    mistake: str | None = None,
) -> Scene:
    """The end of `history`, with the half-made turn and the choices of `prompt`."""
    game = history.game
    stage, names = stage_of(game.setup.size, camera), game.pyramid.names
    position = prompt.position if prompt else history.position
    spheres = {cell: (seat, "sphere") for cell, seat in position.board().items()}
    drafted = bool(prompt and prompt.steps)
    if prompt and drafted:
        journeys = [(position.turn, step) for step in prompt.steps]
    else:
        turn = history.last_turn() if last_turn else None
        journeys = [(history.mover(history.ply - 1), step) for step in turn.steps] if turn else []
    marks = dict(_marks([step for _, step in journeys]))
    if prompt:
        kind = "lifted" if prompt.stage == "lifted" else "ghost"
        spheres.update(dict.fromkeys(cells_in(prompt.highlight), (position.turn, kind)))
    if mistake:
        marks = {
            cell: "slip" for step in game.play(position, mistake).steps for cell in step if cell is not None
        }
    for source, target in game.play(position, suggestion).steps if suggestion else ():
        if target is not None:
            spheres[target], marks[target] = (position.turn, "ghost"), "try-here"
        if source is not None:
            marks[source] = "try-take" if target is None else "try-lift"
    if closing and history.outcome and (winner := history.outcome.winner) is not None:
        for cell in game.closing(position):
            spheres[cell] = (winner, "closing")
            journeys.append((winner, Step(None, cell)))
            marks.pop(cell, None)
    places, over, occupied = game.pyramid.places, game.pyramid.over, position.occupied
    pieces = [
        Piece(
            names[c],
            (stage.transforms if c in spheres else stage.empty_transforms)[c],
            places[c].level,
            bool(over[c] & occupied),
            marks.get(c),
            *spheres.get(c, (None, None)),
        )
        for c in stage.far_to_near
        if c in spheres or c in marks
    ]
    glides = [(seat, *(_point(stage, names, cell) for cell in step)) for seat, step in journeys]
    targets = _targets(game, stage, prompt.choices) if prompt else []
    as_json = json.dumps(glides, separators=(",", ":"))
    return Scene(game, stage, position, pieces, targets, as_json, history.ply, drafted)


def _marks(steps: list[Step]) -> Iterator[tuple[int, str]]:
    for source, target in steps:
        if source is not None:
            yield source, "taken" if target is None else "left"
        if target is not None:
            yield target, "landed"


def _point(stage: Stage, names: tuple[str, ...], cell: int | None) -> tuple[str, int, int, float] | None:
    if cell is None:
        return None
    x, y, scale = stage.spots[cell]
    return names[cell], round(x), round(y), round(scale, 2)


def _targets(game: Game, stage: Stage, choices: tuple[Choice, ...]) -> list[Target]:
    pyramid = game.pyramid
    clickable = sum(1 << choice.cell for choice in choices)
    targets = []
    for choice in sorted(choices, key=lambda choice: stage.spots[choice.cell].scale):
        cell = choice.cell
        transform = (stage.empty_transforms if choice.kind == "place" else stage.transforms)[cell]
        # An open cell lies over four spheres, and must leave room to click any of them.
        crowded = stage.camera.angled or pyramid.under[cell] & clickable
        targets.append(Target(pyramid.names[cell], choice, transform, 32 if crowded else 47))
    return targets
