"""A room's status as a headline and a hint, worded for the viewer."""

from functools import lru_cache
from typing import NamedTuple

from app.access import Shown
from app.rooms import rematch
from app.web.board.colours import colour_name
from app.web.room.views.players import in_a_sentence, person_name, player_name, points, short_name
from pylos.rules.game import Outcome, Plan, Reason
from pylos.rules.history import MAX_PLIES
from pylos.text import Plural, Text

YOUR_MOVE = Text("Your move")


class StatusText(NamedTuple):
    headline: Text
    hint: Text | None = None
    mood: str = ""
    """It is `mine` on the viewer's turn, `won`, `lost` or empty."""


def status_of(room: Shown, seats: tuple[int, ...], plan: Plan | None = None) -> StatusText:
    if room.result:
        return _result(room, room.result, seats)
    if room.status == "waiting":
        return _waiting(room, seats)
    if room.paused_at is not None:
        return StatusText(Text("Paused"), Text("The host has stopped all the clocks."))
    if room.turn not in seats:
        return _thinking(short_name(room, room.turn), bool(seats))
    colour = colour_name(room.game, room.turn)
    your_move = Text("Your move, %(colour)s", colour=colour) if len(seats) > 1 else YOUR_MOVE
    if room.terms.one_device:
        your_move = Text("%(name)s to play", name=short_name(room, room.turn))
    return StatusText(your_move, plan and _what_to_do(room, plan), "mine")


def threat_in_words(room: Shown, threats: tuple[int, ...]) -> Text | None:
    if not threats:
        return None
    who = short_name(room, 1 - room.turn)
    if any(map(room.game.pyramid.is_a_square, threats)):
        return Text("Careful: %(who)s threatens the square in red.", who=who)
    return Text("Careful: %(who)s threatens the line in red.", who=who)


def series_score(room: Shown, seats: tuple[int, ...]) -> str | None:
    """Give the score of a series once its game is over, with the viewer's points first."""
    if not (room.result and room.game.duel and room.turns and len(seats) < 2 and any(rematch.scores(room))):
        return None
    if not room.terms.allows("rematch"):
        return None
    return " – ".join(map(points, rematch.scores(room)[:: -1 if seats == (1,) else 1]))


@lru_cache(maxsize=1024)
def _thinking(name: Text, is_seated: bool) -> StatusText:
    headline = Text("%(colour)s is thinking", colour=name)
    return StatusText(headline, None if is_seated else Text("You are watching."))


def _what_to_do(room: Shown, plan: Plan) -> Text | None:
    if plan.fills:
        return Text(
            "No cell is connected, so this level must be filled. It takes %(n)s.", n=plan.fills.bit_count()
        )
    if room.history.occurrences > 1:
        return Text("This position has come up twice. A third time is a draw.")
    if not plan.placements:
        return Text("The reserve is empty. Pick a ringed sphere to move.")
    if room.is_slow:  # Its deadline is shown here instead.
        return None
    if plan.lifts:
        return _PLACE_OR_LIFT
    return _PLACE


def _waiting(room: Shown, seats: tuple[int, ...]) -> StatusText:
    empty = len(room.empty_seats)
    if room.invited:
        challenger, other = player_name(room, 1 - room.empty_seats[0]), person_name(room.invited.name)
        other = in_a_sentence(other, room.invited.bot)
        if seats:
            return StatusText(Text("Waiting for %(name)s", name=other))
        return StatusText(Text("%(name)s challenges %(other)s", name=challenger, other=other))
    if not seats:
        free = Plural("A seat is free", "%(n)s seats are free", n=empty)
        # A guest who came first has invited nobody.
        hosts = room.seats_of(room.host) if room.host else range(room.game.seats)
        named = [seat for seat in hosts if (player := room.players[seat]) and player.name]
        if named:
            return StatusText(Text("%(name)s invites you to a game", name=player_name(room, named[0])), free)
        return StatusText(free)
    return StatusText(Plural("Waiting for a friend", "Waiting for %(n)s more players", n=empty))


def _without_a_winner(room: Shown, reason: Reason) -> StatusText:
    if (invited := room.terms.invited) and room.empty_seats:
        if reason == Reason.DECLINED:
            return StatusText(
                Text("Declined"), Text("%(name)s declined the challenge.", name=person_name(invited.name))
            )
        if reason == Reason.NO_START:
            return StatusText(Text("Challenge expired"), Text("The challenge was not answered in time."))
        return StatusText(Text("Withdrawn"), Text("The challenge was withdrawn."))
    if room.terms.forfeits and reason in _NO_POINTS:
        return StatusText(Text("No points"), _NO_POINTS[reason])
    if reason == Reason.NO_START:
        late = short_name(room, room.turn)
        return StatusText(
            Text("Called off"),
            Text("%(name)s made no first move in time. The game does not count.", name=late),
        )
    return _NO_WINNER[reason]


def _result(room: Shown, result: Outcome, seats: tuple[int, ...]) -> StatusText:
    if result.winner is None:
        return _without_a_winner(room, result.reason)
    colour, winner = colour_name(room.game, result.winner), short_name(room, result.winner)
    loser = short_name(room, (result.winner + 1) % room.game.seats)
    reasons = {
        Reason.RESIGNATION: Text("%(loser)s resigned.", loser=loser),
        Reason.TIME: Text("%(loser)s ran out of time.", loser=loser),
        Reason.LEFT: Text("%(loser)s left the game.", loser=loser),
        Reason.RECORDED: _AS_RECORDED,
        Reason.ADJUDICATED: _BY_THE_HOST,
        Reason.NO_START: Text("%(loser)s made no first move in time.", loser=loser),
        Reason.APEX: Text("%(winner)s placed the top sphere.", winner=winner),
        Reason.NO_MOVES: Text(
            "%(loser)s ran out of spheres, so %(winner)s finishes the pyramid.",
            loser=loser,
            winner=winner,
        ),
    }
    if seats == (result.winner,):
        reasons[Reason.APEX] = Text("You placed the top sphere.")
        reasons[Reason.NO_MOVES] = Text(
            "%(loser)s ran out of spheres, so you finish the pyramid.", loser=loser
        )
        return StatusText(Text("You win as %(colour)s!", colour=colour), reasons[result.reason], "won")
    if seats and result.winner not in seats:
        reasons |= _OWN_LOSSES
        reasons[Reason.NO_MOVES] = Text(
            "You ran out of spheres, so %(winner)s finishes the pyramid.", winner=winner
        )
        return StatusText(Text("You lose. %(colour)s wins", colour=winner), reasons[result.reason], "lost")
    return StatusText(Text("%(colour)s wins", colour=winner), reasons[result.reason], "won" if seats else "")


_PLACE_OR_LIFT = Text("Place a sphere on a dot, or save one by moving a ringed sphere.")
_PLACE = Text("Place a sphere on any dot.")
_OWN_LOSSES = {
    Reason.RESIGNATION: Text("You resigned."),
    Reason.TIME: Text("You ran out of time."),
    Reason.LEFT: Text("You left the game."),
    Reason.NO_START: Text("You made no first move in time."),
}
_DRAW = Text("Draw")
_AS_RECORDED = Text("This is the result in the record.")
_BY_THE_HOST = Text("The host decided the game.")
_NO_POINTS = {
    Reason.NO_START: Text("Neither player came in time."),
    Reason.ABORTED: Text("The host called the game off."),
}
_NO_WINNER = {
    Reason.ADJUDICATED: StatusText(_DRAW, _BY_THE_HOST),
    Reason.AGREEMENT: StatusText(_DRAW, Text("By agreement.")),
    Reason.LEFT: StatusText(_DRAW, Text("One player left, and the other called it a draw.")),
    Reason.RECORDED: StatusText(_DRAW, _AS_RECORDED),
    Reason.RESIGNATION: StatusText(Text("No winner"), Text("A player resigned, which ends this game.")),
    Reason.ABORTED: StatusText(Text("Aborted"), Text("The game was called off before it began.")),
    Reason.DECLINED: StatusText(Text("Declined"), Text("The challenge was declined.")),
    Reason.ABANDONED: StatusText(Text("Abandoned"), Text("Nobody moved for a long time.")),
    Reason.UNFINISHED: StatusText(Text("Unfinished"), Text("The record stops before the end of the game.")),
    Reason.REPETITION: StatusText(_DRAW, Text("By repetition: the same position came up three times.")),
    Reason.LENGTH: StatusText(_DRAW, Text("By length: the game reached %(n)s turns.", n=MAX_PLIES)),
}
