"""A mistake in a player's words."""

from app.web.board.colours import colour_name
from pylos.computer.tables import Value
from pylos.judging.mistakes import Mistake
from pylos.judging.reasons import MistakeReason
from pylos.rules.history import History
from pylos.text import Plural, Text

LOST_ANYWAY = Text("The game was lost anyway, against perfect play.")
# An estimate of this chance or less is hardly ever wrong about who wins.
_HOPELESS = 0.15


def reason_for(game: History, mistake: Mistake) -> MistakeReason:
    return mistake.reason(game, colour_name(game.game, game.positions[mistake.ply + 1].turn))


def cost_of(game: History, mistake: Mistake) -> tuple[Text, ...]:
    best, played = mistake.compared.best, mistake.compared.played
    if not game.game.duel:
        return ()
    if not (isinstance(best, Value) and isinstance(played, Value)):
        if mistake.changed_outcome:
            return (Text("The computer thinks that this move turned the game."),)
        is_hopeless = not isinstance(best, Value) and best.chance <= _HOPELESS
        return (Text("The game was probably lost anyway."),) if is_hopeless else ()
    if best.outcome != played.outcome:
        if played.outcome == "draw":
            return (Text("It turns a win into a draw."),)
        return (
            Text("It turns a win into a loss.")
            if best.outcome == "win"
            else Text("It turns a draw into a loss."),
        )
    moves = mistake.compared.score_lost // 2
    if best.outcome == "win":
        return (
            Plural("The win then takes one move longer.", "The win then takes %(n)s moves longer.", n=moves),
        )
    sooner = Plural("This loses one move sooner.", "This loses %(n)s moves sooner.", n=moves)
    return (LOST_ANYWAY, sooner) if moves else (LOST_ANYWAY,)
