"""Puzzles, and judging tries at them. Each puzzle ships with all its answers, so no table is needed."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from app.study.themes import Theme
from pylos.refusals import Malformed
from pylos.rules.family import game_of
from pylos.rules.history import History
from pylos.text import Text, quoted

GAME = game_of()
DIFFICULTIES = range(1, 6)

State = Literal["wrong", "right", "solved"]


class PuzzleTurn(NamedTuple):
    """One of the solver's turns. It maps every legal move to the moves that follow it, in one string."""

    right: dict[str, str]
    """The winning moves. The puzzle continues only after the first, and any other solves it."""
    wrong: dict[str, str]

    @property
    def answer(self) -> str:
        return next(iter(self.right))

    def variation_of(self, move: str) -> tuple[str, ...]:
        return move, *(self.right | self.wrong)[move].split()


class JudgedTry(NamedTuple):
    state: State
    before: History
    """The game up to the move that was judged."""
    variation: tuple[str, ...]
    """The move that was judged, and the moves that follow from it."""
    answer_variation: tuple[str, ...]

    @property
    def reply(self) -> str | None:
        return self.variation[1] if self.state == "right" else None


@dataclass(frozen=True, slots=True)
class Puzzle:
    id: str
    difficulty: int
    themes: tuple[Theme, ...]
    plies: int
    """How long the win takes with best play."""
    opening: str
    answers: str
    """The solver's turns as JSON. They are parsed on demand, since few puzzles are ever opened."""

    @property
    def history(self) -> History:
        return History.of(GAME, self.opening.split())

    @property
    def turns(self) -> list[PuzzleTurn]:
        return [PuzzleTurn(*each) for each in json.loads(self.answers)]

    @property
    def first_move(self) -> str:
        """The solution's first move, found without parsing the answers."""
        return self.answers.split('"', 2)[1]

    @property
    def solution(self) -> tuple[str, ...]:
        """Both sides' moves, up to the solver's last."""
        *earlier, last = self.turns
        return *(move for each in earlier for move in each.variation_of(each.answer)[:2]), last.answer

    def judge(self, moves: Sequence[str]) -> JudgedTry:
        """Judges a try: both sides' moves from the puzzle's position, ending with the solver's."""
        start, turns = self.history, self.turns
        played = start.continued(moves)
        moves = played.moves[start.ply :]
        if len(moves) % 2 == 0:
            raise Malformed("not_your_move", Text("A try ends with your own move, so it has 1, 3, 5… moves."))
        for at in range(0, len(moves), 2):
            turn, move = turns[at // 2], moves[at]
            continues = move == turn.answer and turn is not turns[-1]
            state: State = "wrong" if move in turn.wrong else "right" if continues else "solved"
            tried = JudgedTry(
                state, played.until(start.ply + at), turn.variation_of(move), turn.variation_of(turn.answer)
            )
            if state == "wrong" or at == len(moves) - 1:
                break
            if moves[at + 1] != tried.reply:
                raise _unexpected_move(at + 2, moves[at + 1], tried.reply)
        return tried


def _unexpected_move(number: int, move: str, reply: str | None) -> Malformed:
    why = (
        Text("The reply here is %(reply)s.", reply=reply) if reply else Text("The puzzle is already solved.")
    )
    return Malformed(
        "off_the_line", Text("Move %(n)s, %(move)s: %(why)s", n=number, move=quoted(move), why=why)
    )
