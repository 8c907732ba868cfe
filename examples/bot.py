"""A player that saves what it can, and looks at the opponent's best reply.

pylos match examples/bot.py level:1
pylos bot examples/bot.py --url http://127.0.0.1:8000
"""

import random

import pylos


def lead(game: pylos.Game, seat: int) -> float:
    if game.result:
        return 0 if game.result.winner is None else 100 if game.result.winner == seat else -100
    return 2 * game.reserves[seat] - sum(game.reserves)


def choose(game: pylos.Game) -> str:
    def after_the_best_reply(move: str) -> float:
        after = game.play(move)
        replies = (lead(after.play(reply), game.turn) for reply in after.legal_moves)
        return min(replies, default=lead(after, game.turn)) + random.random() / 2

    # A large board can have thousands of moves. The longest save the most.
    return max(sorted(game.legal_moves, key=len)[-60:], key=after_the_best_reply)
