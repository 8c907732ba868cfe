"""What the box under the status says when it has no offer and no move to tell of."""

from typing import NamedTuple

from markupsafe import Markup

from app.access import Shown
from app.live.workers import DOWN
from app.people.person import Tally
from app.rooms import offers
from app.rooms.computer import level_beaten
from app.rooms.handicaps import seat_to_favour
from app.rooms.room import Room
from app.web.board.colours import colour_name
from app.web.http.rendering import fragment
from app.web.room.views.audience import Audience
from app.web.room.views.players import clipped_name, points, short_name
from app.web.room.views.setups import LEVEL_NAMES
from pylos.computer.levels import FULL_STRENGTH
from pylos.text import Text


class Remark(NamedTuple):
    words: Text | None = None
    due: tuple[float, float] | None = None
    """When a first move must have come, and the seconds that it was given."""
    next_level: tuple[str, Text] | None = None
    """The address that starts a game at the next level, and that level's name."""
    handicap: Text | None = None
    """The label of a button that offers a rematch with a handicap."""


_NONE = Remark()
_OR_CALLED_OFF = Text("Move in time, or the game is called off.")
_OR_FORFEIT = Text("Move in time, or you forfeit the game.")


def remark_of(room: Shown, seats: tuple[int, ...]) -> Remark:
    if room.terms.first_move and (due := room.first_move_due):
        if room.turn in seats:
            return Remark(
                _OR_FORFEIT if room.terms.forfeits else _OR_CALLED_OFF, (due, room.terms.first_move)
            )
        words = Text("Waiting for %(colour)s's first move.", colour=colour_name(room.game, room.turn))
        return Remark(words, (due, room.terms.first_move))
    if room.ply > room.start_ply and not room.result:
        return _NONE
    if (
        seats
        and (favoured := seat_to_favour(room)) is not None
        and not offers.why_not(room, seats, "rematch")
    ):
        return _handicap(room, seats, favoured)
    if len(seats) == 1 and (level := level_beaten(room, seats[0])):
        if level >= FULL_STRENGTH:
            return Remark(Text("You beat %(level)s.", level=LEVEL_NAMES[level]))
        names = {"level": LEVEL_NAMES[level], "next": LEVEL_NAMES[level + 1]}
        words = Text("You beat %(level)s. Try %(next)s?", **names)
        if room.aided or room.undos or room.game.setup.gain_of(seats[0]) > 0:
            words = Text("You beat %(level)s, with some help. Try %(next)s?", **names)
        return Remark(words, next_level=(f"/r/{room.id}/next-level", LEVEL_NAMES[level + 1]))
    return _NONE


def _handicap(room: Shown, seats: tuple[int, ...], favoured: int) -> Remark:
    if seats == (favoured,):
        words = Text("Hard games! Play the next with a handicap?")
        return Remark(words, handicap=Text("Take a sphere"))
    words = Text("%(name)s keeps losing. Play the next with a handicap?", name=short_name(room, favoured))
    return Remark(words, handicap=Text("Give a sphere"))


def rivalry_parts(room: Shown, audience: Audience, tally: Tally | None) -> dict[str, Markup]:
    """Render the players' all-time score: in the margin, and under the status before and after the game."""
    words = None
    if tally and any(tally):
        own, theirs = map(points, tally.points)
        name = clipped_name(room, 1 - audience.seats[0])
        words = Text("All your games: you %(own)s – %(theirs)s %(name)s", own=own, theirs=theirs, name=name)
    sentences = {
        "rivalry": words,
        "rivalry-remark": words if room.result or room.ply == room.start_ply else None,
    }
    return {
        name: fragment(audience.language, "room/sentence.html", id=name, words=words)
        for name, words in sentences.items()
    }


def computer_part(language: str, room: Room, is_down: bool) -> str:
    return fragment(
        language, "room/computer_down.html", words=DOWN if is_down and room.computer_to_move else None
    )
