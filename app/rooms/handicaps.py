"""Offering a handicap to somebody who keeps losing, and carrying one into a rematch."""

from contextlib import suppress

from app.rooms.room import Room
from pylos.refusals import Illegal
from pylos.rules.family import MAX_HANDICAP, with_gain
from pylos.rules.history import History

LOSSES_BEFORE_AN_OFFER = 3


def losses_in_a_row(room: Room, seat: int) -> int:
    """Count this game too once it is over. A game without a winner leaves the count as it is."""
    player, winner = room.players[seat], room.result.winner if room.result else None
    if not player or winner == seat:
        return 0
    return player.losses + (winner is not None)


def seat_to_favour(room: Room) -> int | None:
    """A program could accept a rematch without knowing of the handicap, so none is offered against a bot."""
    if not (room.game.duel and room.result and room.result.winner is not None):
        return None
    if room.terms.rated or not room.began_empty or any(player and player.bot for player in room.players):
        return None
    loser = 1 - room.result.winner
    is_due = losses_in_a_row(room, loser) >= LOSSES_BEFORE_AN_OFFER
    return loser if is_due and room.game.setup.gain_of(loser) < MAX_HANDICAP else None


def opening_of_rematch(room: Room) -> History:
    """A handicap changes seats with its player, unless the position that the room began from forbids that."""
    opening = room.history.until(room.start_ply)
    if room.set_up or not (room.handicap or room.favoured is not None):
        return opening
    seat = room.favoured or 0
    gain = room.game.setup.gain_of(seat) + (room.favoured is not None)
    with suppress(Illegal):
        if not (swapped := History.of(with_gain(room.game, 1 - seat, gain), opening.moves)).outcome:
            return swapped
    return opening
