"""What the box under the status says when it has no offer and no move to tell of."""

from typing import NamedTuple

from markupsafe import Markup

from app.access import Shown
from app.people.person import Tally
from app.rooms import computer, offers
from app.rooms.handicaps import seat_to_favour
from app.rooms.room import Room
from app.web.http.rendering import fragment
from app.web.room.views.audience import Audience
from app.web.room.views.players import clipped_name, points, short_name
from app.web.room.views.setups import opponent_name
from pylos.text import Text


class Remark(NamedTuple):
    words: Text | None = None
    due: tuple[float, float] | None = None
    """When a first move must have come, and the seconds that it was given."""
    handicap: Text | None = None
    """The label of a button that offers a rematch with a handicap."""


AT_STAKE = Text("At your step, any win moves you up. One with no hint, undo or coach's warning earns a star.")
_OFF_THE_LADDER = Text("This game won't move your step. Only 4×4 without a handicap does.")
_NONE = Remark()
_OR_CALLED_OFF = Text("Move in time, or the game is called off.")
_OR_FORFEIT = Text("Move in time, or you forfeit the game.")


def remark_of(room: Shown, seats: tuple[int, ...]) -> Remark:
    if room.terms.first_move and (due := room.first_move_due):
        if room.turn in seats:
            return Remark(
                _OR_FORFEIT if room.terms.forfeits else _OR_CALLED_OFF, (due, room.terms.first_move)
            )
        words = Text("Waiting for %(colour)s's first move.", colour=short_name(room, room.turn))
        return Remark(words, (due, room.terms.first_move))
    opponent = computer.opponent_of(room, seats)
    if not room.result:
        is_about_to_begin = opponent and room.ply <= seats[0] and room.began_empty and not room.undos
        return (
            Remark(AT_STAKE if computer.counts_for_the_ladder(room) else _OFF_THE_LADDER)
            if is_about_to_begin
            else _NONE
        )
    if (
        seats
        and (favoured := seat_to_favour(room)) is not None
        and not offers.why_not(room, seats, "rematch")
    ):
        return _handicap(room, seats, favoured)
    if opponent and room.began_empty and room.result.winner in seats:
        name = opponent_name(opponent)
        if computer.counts_for_the_ladder(room) and computer.had_help(room):
            words = Text(
                "You beat %(level)s. No star, since you had a hint, an undo or a coach's warning.", level=name
            )
            return Remark(words)
        if computer.counts_for_the_ladder(room):
            return Remark(Text("You beat %(level)s without help, and earn its star.", level=name))
        if computer.had_help(room) or room.game.setup.gain_of(seats[0]) > 0:
            return Remark(Text("You beat %(level)s, with some help.", level=name))
        return Remark(Text("You beat %(level)s.", level=name))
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


def computer_part(language: str, room: Room, why_it_waits: Text | None) -> str:
    return fragment(
        language, "room/computer_down.html", words=why_it_waits if room.computer_to_move else None
    )
