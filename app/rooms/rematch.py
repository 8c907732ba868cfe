"""The next game of a series."""

from dataclasses import replace

from app.rooms.room import Room, SeatRating, Terms
from app.rules.game import Outcome, Reason

_DRAWS = frozenset(
    (Reason.AGREEMENT, Reason.REPETITION, Reason.LENGTH, Reason.LEFT, Reason.RECORDED, Reason.ADJUDICATED)
)


def is_a_draw(result: Outcome | None) -> bool:
    """Not every game without a winner is one."""
    return result is not None and result.winner is None and result.reason in _DRAWS


def scores(room: Room) -> list[float]:
    """Each seat's points in the series, this game included."""
    result = room.result
    half = 0.5 if is_a_draw(result) else 0
    return [
        (player.score if player else 0) + (1 if result and result.winner == seat else half)
        for seat, player in enumerate(room.players)
    ]


def sequel_of(room: Room, now: float) -> Room:
    """Everybody moves up one seat, and takes their score, their time odds and their words along."""
    assert room.sequel
    players = [
        player and replace(player, score=score, rating=_carried(player.rating))
        for player, score in zip(room.players, scores(room), strict=True)
    ]
    clock = room.clock and room.clock.afresh(swapped=True)
    return Room(
        room.sequel,
        room.history.until(room.given),
        (*players[1:], players[0]),
        room.visibility,
        now,
        host=room.host,
        host_person=room.host_person,
        terms=Terms(room.terms.rated and len(room.people) == 2, room.terms.first_move),
        origin=room.origin,
        given=room.given,
        clock=clock,
        passes=room.passes,
        said=room.said,
        chat=tuple(
            line if line.seat is None else replace(line, seat=(line.seat - 1) % len(players))
            for line in room.chat
        ),
        prequel=room.id,
    )


def _carried(rating: SeatRating | None) -> SeatRating | None:
    return rating and SeatRating(rating.value + (rating.change or 0), rating.provisional)
