"""What the computer makes of a position, and which move turned a game."""

from typing import NamedTuple

from app.computer.tables import Value
from app.rules.history import History

# Without a table, a smaller fall in a seat's chances is as likely to be the search's own noise.
NOTICEABLE = 0.1
_RANKS = {"loss": -1, "draw": 0, "win": 1}


class Verdict(NamedTuple):
    best: str | None
    """`None` once the game is over."""
    chances: tuple[float, ...]
    value: Value | None
    """Known exactly, from a table or because the game is over."""


def damage(history: History, verdicts: list[Verdict], index: int) -> float:
    """How much `moves[index]` hurt its own side. Exactly: 1 for each step from a win to a draw to a loss."""
    before, after, seat = verdicts[index], verdicts[index + 1], history.mover(index)
    if before.best == history.moves[index]:
        return 0
    if before.value and after.value:
        return _RANKS[before.value.outcome] + _RANKS[after.value.outcome]
    fall = before.chances[seat] - after.chances[seat]
    return fall if fall >= NOTICEABLE else 0


def is_as_good_as_any(verdicts: list[Verdict], index: int) -> bool:
    """Known only from a table: the move keeps both the outcome and its distance."""
    before, after = verdicts[index].value, verdicts[index + 1].value
    return bool(before and after and before.plies == (None if after.plies is None else after.plies + 1))


def mistakes(history: History, verdicts: list[Verdict]) -> list[int]:
    return [index for index in range(history.ply) if damage(history, verdicts, index) > 0]


def turning_move(history: History, verdicts: list[Verdict], winner: int | None) -> int | None:
    """The last mistake that gave the winner the lead; failing that, the last or, by estimate, the worst."""

    def leads(verdict: Verdict) -> bool:
        return winner is not None and verdict.chances[winner] > max(
            chance for seat, chance in enumerate(verdict.chances) if seat != winner
        )

    found = mistakes(history, verdicts)
    if handed_over := [index for index in found if not leads(verdicts[index]) and leads(verdicts[index + 1])]:
        return handed_over[-1]
    found = [index for index in found if history.mover(index) != winner] or found
    if verdicts[0].value:
        return max(found, default=None)
    return max(found, key=lambda index: damage(history, verdicts, index), default=None)
