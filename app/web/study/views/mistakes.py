"""A mistake in a player's words."""

from app.web.board.colours import colour_name
from pylos.computer.tables import Value
from pylos.judging.hints import why_to_play
from pylos.judging.mistakes import Mistake
from pylos.judging.reasons import MistakeReason, price_of, reason_against
from pylos.judging.verdicts import Verdict
from pylos.rules.harms import effects_of, harm_of, harms_avoided
from pylos.rules.history import History
from pylos.text import Plural, Text

_LOST_ANYWAY = Text("The game was lost anyway, against perfect play.")
# An estimate of this chance or less is hardly ever wrong about who wins.
_HOPELESS = 0.15


def opponent_at(game: History, ply: int) -> Text:
    return colour_name(game.game, game.positions[ply + 1].turn)


def reason_for(game: History, mistake: Mistake, opponent: Text) -> MistakeReason:
    reason = mistake.reason(game, opponent)
    if game.game.duel and mistake.changed_outcome and not reason.kind:
        return reason._replace(words=Text("The reason lies too deep to see on the board."))
    return reason


def price_for(game: History, mistake: Mistake, better: str, opponent: Text) -> tuple[Text, ...]:
    price = price_of(game.until(mistake.ply), better, game.moves[mistake.ply], opponent)
    return (price,) if price else ()


def words_on_a_try(
    game: History, mistake: Mistake, tried: str, verdict: Verdict, opponent: Text
) -> tuple[Text, ...]:
    """What can be said of a move tried in place of a mistake, without giving the better one away."""
    before, played = game.until(mistake.ply), game.moves[mistake.ply]
    if verdict is Verdict.BEST:
        return (why_to_play(before, tried, opponent),)
    harm, better, avoids = mistake.compared.harm, mistake.compared.better, False
    if harm:
        avoids = harm in harms_avoided(
            *(effects_of(game.game, before.position, each) for each in (played, tried))
        )
    avoided = (Text("It avoids what was wrong with %(move)s.", move=played),) if avoids else ()
    if verdict.is_right:
        gain = avoided or (Text("The computer finds it better than %(move)s.", move=played),)
        return *gain, *price_for(game, mistake, tried, opponent)
    if harm_of(game.game, before.position, tried, better):
        fault = reason_against(before, (tried,), (better,), opponent).words
        return (Text("It avoids one mistake, but makes another."), fault) if avoids else (fault,)
    if verdict is Verdict.NOT_ENOUGH:
        return *avoided, Text("Another move does much more.")
    return *avoided, Text("The computer finds it no better than %(move)s.", move=played)


def refusal_of(tried: str, verdict: Verdict) -> Text:
    return (
        Text("Better, but not enough") if verdict is Verdict.NOT_ENOUGH else Text("Not %(move)s", move=tried)
    )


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
    return _LOST_ANYWAY, sooner
