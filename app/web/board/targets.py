"""The cells that can be tapped: now, for the server to draw, and later in the turn, for the scripts."""

from functools import lru_cache
from typing import NamedTuple

from pydantic_core import to_json

from pylos.rules.notation import Move, write_move
from pylos.rules.pyramid import Pyramid, cells_in
from pylos.rules.taps import MAX_TAKEN, PartialTurn


class Target(NamedTuple):
    cell: int
    kind: str
    """It is `place`, `land`, `lift`, `slide`, `put_down`, `take`, or `probe`, whose tap explains why not."""


def targets_of(turn: PartialTurn, probes: int = 0) -> list[Target]:
    """Lists the targets, lower cells first, so that a dot is drawn over the spheres that support it."""
    kinds = dict.fromkeys(cells_in(0 if turn.taps else probes), "probe")
    kinds |= dict.fromkeys(cells_in(turn.landings), "place" if turn.source is None else "land")
    kinds |= {cell: "slide" if _only_slides(turn, cell) else "lift" for cell in turn.to_lift}
    kinds |= dict.fromkeys(turn.to_take, "take")
    if turn.source is not None and turn.target is None:
        kinds[turn.source] = "put_down"
    return [Target(*each) for each in sorted(kinds.items())]


def prompt_for(turn: PartialTurn) -> str | None:
    """Returns the name of the prompt in templates/board/prompts.html that fits a partial turn."""
    if turn.target is None:
        return None if turn.source is None else "lifted"
    if turn.taken:
        return "more" if turn.to_take else "no-more"
    return "may-take" if turn.may_stop else "must-take"


def plan_as_json(turn: PartialTurn, probes: int = 0) -> str:
    """Encodes the plan for static/js/board/plan.js. It holds no user's text, and omits empty entries."""
    pyramid, plan = turn.game.pyramid, turn.plan
    names = pyramid.names
    marks: dict[str, object] = {"place": _named(pyramid, plan.placements)}
    if plan.lifts:
        marks["lift"] = {names[cell]: _named(pyramid, lands) for cell, lands in plan.lifts.items()}
        if slides := sum(1 << cell for cell in plan.lifts if _only_slides(turn, cell)):
            marks["slide"] = _named(pyramid, slides)
    if plan.take_backs:
        marks["take"] = {
            write_move(pyramid, Move(source, target)): {
                names[cell]: freed and _named(pyramid, freed) for cell, freed in to_take.items()
            }
            for (source, target), to_take in plan.take_backs.items()
            if target is not None
        }
        marks["least"], marks["most"] = int(plan.must_take), MAX_TAKEN
    if plan.fills:
        marks["fill"] = _named(pyramid, plan.fills)
    if probes:
        marks["probe"] = _named(pyramid, probes)
    return to_json(marks).decode()


def _only_slides(turn: PartialTurn, cell: int) -> bool:
    pyramid = turn.game.pyramid
    return not turn.plan.lifts[cell] & ~pyramid.levels[pyramid.coordinates[cell].level]


@lru_cache(maxsize=1024)
def _named(pyramid: Pyramid, cells: int) -> str:
    return " ".join([pyramid.names[cell] for cell in cells_in(cells)])
