"""What a turn did, in a player's words and without notation."""

from functools import lru_cache

from markupsafe import Markup

from app.access import Shown
from app.web.board.pieces import LastTurn, turn_at
from app.web.http.rendering import fragment
from app.web.room.views.audience import Audience
from app.web.room.views.players import own_seat, short_name
from pylos.rules.game import Game
from pylos.text import Text, joined

# Each pair is a sentence for the player who made the turn, and one for everybody else.
_PLACED = Text("You placed a sphere."), Text("%(who)s placed a sphere.")
_STACKED = Text("You placed a sphere on level %(n)s."), Text("%(who)s placed a sphere on level %(n)s.")
_FILLED = (
    Text("You had no connected cell, and so filled the level. Spheres used: %(used)s."),
    Text("%(who)s had no connected cell, and so filled the level. Spheres used: %(used)s."),
)
_DISCARDED = Text("You used the game's one discard."), Text("%(who)s used the game's one discard.")
_IS_OUT = Text("You have no spheres left, and are out."), Text("%(who)s has no spheres left, and is out.")
_RAISED = Text("You raised a sphere, and so saved one."), Text("%(who)s raised a sphere, and so saved one.")
_SLID = (
    Text("You moved a sphere sideways, and so saved one."),
    Text("%(who)s moved a sphere sideways, and so saved one."),
)
_SQUARE = (
    (
        Text("You made a square, but took nothing back."),
        Text("%(who)s made a square, but took nothing back."),
    ),
    (Text("You made a square and took back one."), Text("%(who)s made a square and took back one.")),
    (Text("You made a square and took back two."), Text("%(who)s made a square and took back two.")),
)
_LINE = {
    1: (Text("You made a line and took back one."), Text("%(who)s made a line and took back one.")),
    2: (Text("You made a line and took back two."), Text("%(who)s made a line and took back two.")),
}


def last_turn_in_words(room: Shown, seats: tuple[int, ...]) -> Text | None:
    """A player's own saving is still told after a plain reply, which the computer gives within a second."""
    if not room.ply:
        return None
    if not room.game.duel:
        return _last_round_in_words(room, seats)
    last = turn_at(room.history, room.ply - 1)
    words = _in_words(room, room.ply - 1, seats)
    if room.ply > 1 and own_seat(seats) == room.turn and not saves(last) and not room.result:
        before = turn_at(room.history, room.ply - 2)
        if saves(before) and not (before.squares and before.steps[0].source is not None):
            return joined(_in_words(room, room.ply - 2, seats), words)
    return words


def _last_round_in_words(room: Shown, seats: tuple[int, ...]) -> Text:
    """A fill, a discard or a last sphere is told for a round, since three computers answer in two seconds."""
    last, moves = room.ply - 1, room.history.moves
    earlier = range(max(0, room.ply - room.game.seats), last)
    news = [at for at in earlier if moves[at] in ("fill", "tomb") or _puts_out(room, at)]
    return joined(*(_in_words(room, at, seats) for at in (*news, last)))


def _puts_out(room: Shown, index: int) -> bool:
    has_ended_it = room.history.outcome and index == room.ply - 1
    return not (
        room.game.duel
        or has_ended_it
        or room.history.positions[index + 1].reserves[room.history.mover(index)]
    )


def past_move_part(room: Shown, ply: int, audience: Audience) -> Markup:
    """Tell of the turn that led to an earlier position."""
    words = turn_before(room, ply, audience.seats)
    return fragment(audience.language, "room/sentence.html", id="past-move", words=words)


def turn_before(room: Shown, ply: int, seats: tuple[int, ...] = ()) -> Text | None:
    return _in_words(room, min(ply, room.ply) - 1, seats) if ply and room.ply else None


def saves(turn: LastTurn) -> bool:
    return bool(turn.squares) or turn.steps[0].source is not None


def _in_words(room: Shown, index: int, seats: tuple[int, ...]) -> Text:
    turn = turn_at(room.history, index)
    who = short_name(room, turn.seat)
    is_own, filled = own_seat(seats) == turn.seat, room.history.moves[index] == "fill"
    words = turn_in_words(room.game, turn, None if is_own else who, filled)
    return joined(words, Text(_IS_OUT[not is_own].template, who=who)) if _puts_out(room, index) else words


@lru_cache(maxsize=1024)
def turn_in_words(game: Game, turn: LastTurn, who: Text | None, filled: bool = False) -> Text:
    """Without `who`, the sentences say "you"."""
    (source, target), places = turn.steps[0], game.pyramid.coordinates
    level = 0 if target is None else places[target].level
    told = []
    if source is not None:
        told.append(_SLID if places[source].level == level else _RAISED)
    if turn.squares:
        told.append((_SQUARE if any(map(game.pyramid.is_a_square, turn.squares)) else _LINE)[turn.taken])
    plain = _FILLED if filled else _DISCARDED if target is None else _STACKED if level else _PLACED
    return joined(
        *(
            Text(pair[who is not None].template, who=who, n=level + 1, used=len(turn.steps))
            for pair in told or [plain]
        )
    )
