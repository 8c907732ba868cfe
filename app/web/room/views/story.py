"""The story of a finished game: who saved how many spheres, and when."""

from typing import NamedTuple

from app.access import Shown
from app.web.board.colours import colour_name
from app.web.board.pieces import turn_at
from app.web.room.views.players import own_seat, short_name
from pylos.judging.reasons import saving_of
from pylos.rules.game import Reason
from pylos.text import Plural, Text, joined


class Moment(NamedTuple):
    ply: int
    colour: str
    colour_name: Text
    words: Text
    spheres: int


class Story(NamedTuple):
    summary: Text | None = None
    conclusion: Text | None = None
    moments: tuple[Moment, ...] = ()


def story_of(room: Shown, seats: tuple[int, ...]) -> Story:
    """A game that ended early is told only if somebody saved a sphere."""
    if not (room.result and room.game.duel):
        return Story()
    own, moments = own_seat(seats), _moments(room)
    saved = [sum(each.spheres for each in moments if each.colour == colour) for colour in room.game.colours]
    was_played_out = room.result.reason in (Reason.APEX, Reason.NO_MOVES) and not room.set_up
    if not (was_played_out or any(saved)):
        return Story()
    in_order = (1, 0) if own == 1 else (0, 1)
    summary = joined(
        *(_saved(saved[seat], None if seat == own else short_name(room, seat)) for seat in in_order)
    )
    if was_played_out and saved[0] == saved[1] and not room.handicap:
        return Story(joined(summary, Text("With equal savings, Light runs out first.")), None, moments)
    return Story(summary, _conclusion(room, saved, own) if was_played_out else None, moments)


def _moments(room: Shown) -> tuple[Moment, ...]:
    game = room.game
    return tuple(
        Moment(
            index + 1,
            game.colours[seat := room.history.mover(index)],
            colour_name(game, seat),
            _kind(room, index),
            spheres,
        )
        for index, move in enumerate(room.history.moves)
        if (spheres := saving_of(game, move).spheres)
    )


def _kind(room: Shown, index: int) -> Text:
    turn, pyramid = turn_at(room.history, index), room.game.pyramid
    number = (index + room.history.mover(0)) // 2 + 1
    if turn.taken:
        is_a_square = any(map(pyramid.is_a_square, turn.squares))
        return Text("Move %(n)s: square", n=number) if is_a_square else Text("Move %(n)s: line", n=number)
    levels = {pyramid.coordinates[cell].level for cell in turn.steps[0] if cell is not None}
    return Text("Move %(n)s: raise", n=number) if len(levels) > 1 else Text("Move %(n)s: sideways", n=number)


def _saved(spheres: int, who: Text | None) -> Text:
    if not spheres:
        return Text("%(who)s saved no spheres.", who=who) if who else Text("You saved no spheres.")
    if who:
        return Plural("%(who)s saved one sphere.", "%(who)s saved %(n)s spheres.", who=who, n=spheres)
    return Plural("You saved one sphere.", "You saved %(n)s spheres.", n=spheres)


def _conclusion(room: Shown, saved: list[int], own: int | None) -> Text:
    if room.handicap:
        light, dark = room.game.start.reserves
        return Text(
            "With the handicap, Light began with %(light)s spheres and Dark with %(dark)s.",
            light=light,
            dark=dark,
        )
    if own is None:
        return Text("Whoever saves more spheres gets to place the top one.")
    if saved[own] > saved[1 - own]:
        return Text("You saved more, and so the top was yours.")
    return Text("Save more than your opponent, and the top is yours.")
