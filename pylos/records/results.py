"""The Result and Reason tags."""

from pylos.refusals import Malformed
from pylos.rules.game import Outcome, Reason, is_a_draw
from pylos.rules.history import History
from pylos.text import Text, quoted

DRAW, NO_RESULT = "1/2-1/2", "*"
_ON_THE_BOARD = (Reason.APEX, Reason.NO_MOVES, Reason.REPETITION, Reason.LENGTH)
_REASONS = {
    "won": (Reason.RESIGNATION, Reason.TIME, Reason.LEFT, Reason.NO_START, Reason.ADJUDICATED),
    DRAW: (Reason.AGREEMENT, Reason.LEFT, Reason.ADJUDICATED),
    NO_RESULT: (Reason.ABORTED, Reason.ABANDONED, Reason.RESIGNATION, Reason.NO_START, Reason.DECLINED),
}


def score(result: Outcome | None, seats: int) -> str:
    if result and result.winner is not None:
        return "-".join("1" if seat == result.winner else "0" for seat in range(seats))
    return DRAW if is_a_draw(result) else NO_RESULT


def read_result(history: History, written: str, reason: str) -> Outcome | None:
    """Returns the game's outcome. A written result that the moves contradict is refused."""
    seats = history.game.seats
    wins = {score(Outcome(seat, Reason.RECORDED), seats): seat for seat in range(seats)}
    choices = [*wins, *([DRAW] if history.game.duel else []), NO_RESULT]
    if written not in choices:
        text = Text(
            "%(result)s is not a result. Choose from: %(all)s.",
            result=quoted(written),
            all=", ".join(choices),
        )
        raise Malformed("bad_result", text)
    if history.outcome:
        played = score(history.outcome, seats)
        if written not in (NO_RESULT, played):
            text = Text(
                "The result is given as %(given)s, but the moves end in %(played)s.",
                given=written,
                played=played,
            )
            raise Malformed("bad_result", text)
        return history.outcome
    if reason in _ON_THE_BOARD:
        text = Text(
            "The game is said to end by %(reason)s, but the moves stop before that.", reason=quoted(reason)
        )
        raise Malformed("bad_result", text)
    if reason in _REASONS.get(written, _REASONS["won"]):
        return Outcome(wins.get(written), Reason(reason))
    return None if written == NO_RESULT else Outcome(wins.get(written), Reason.RECORDED)
