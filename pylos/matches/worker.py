"""The process that plays a share of a match. It notes each move where the match can see it."""

import mmap
import os
import pickle
import random
import signal
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO, NamedTuple

from pylos.game import Game, IllegalMove, history_of
from pylos.player_files import describe
from pylos.players import Computer, Player, player_named

NOTES_BYTES = 64 * 1024


class Share(NamedTuple):
    players: tuple[Player | str, Player | str]
    starts: tuple[Game, Game]
    """For the even games and the odd ones."""
    seed: int
    opening: int
    seconds: float
    numbers: range


class Report(NamedTuple):
    moves: tuple[str, ...]
    winner: int | None
    cause: str | None


def too_slow(seconds: float) -> str:
    return f"took more than {seconds:g} s for a move."


def forfeited(game: Game, cause: str) -> Report:
    return Report(tuple(game.moves), (game.turn + 1) % 2, cause)


def _opened(share: Share, number: int) -> Game:
    """Each opening is played twice, once with each colour."""
    rng, game = random.Random(f"{share.seed} {number // 2}"), share.starts[number % 2]
    for _ in range(share.opening):
        moves = [move for move in game.legal_moves if move != "tomb"]
        game = game.play(rng.choice(moves)) if moves else game
    return game


def _play(share: Share, players: list[Player], number: int, notes: mmap.mmap) -> Report:
    random.seed(f"{share.seed} game {number}")
    seed_of_numpy = random.getrandbits(32)
    if numpy := sys.modules.get("numpy"):
        numpy.random.seed(seed_of_numpy)
    game = _opened(share, number)
    notes.seek(0)
    notes.write(" ".join([str(number), *game.moves, "\0"]).encode())
    while not game.result:
        started = time.monotonic()
        try:
            move = players[(game.turn + number) % 2](game)
        except BaseException as error:  # It may call `sys.exit`.
            return forfeited(game, f"raised {describe(error)}")
        if time.monotonic() - started > share.seconds:
            return forfeited(game, too_slow(share.seconds))
        try:
            game = game.play(move)
        except IllegalMove as why:
            return forfeited(game, f"returned {move!r:.60}, which is illegal: {why}")
        notes.seek(-1, os.SEEK_CUR)
        notes.write(f"{history_of(game).moves[-1]} \0".encode())
    return Report(tuple(game.moves), game.result.winner, None)


def _ready(player: Player | str, start: Game) -> Player:
    player = player_named(player) if isinstance(player, str) else player
    if isinstance(player, Computer):
        player(start)  # Compiling its search is no thinking time.
    return player


def _end_with_the_match(orders: BinaryIO) -> None:
    os.read(orders.fileno(), 1)
    os._exit(0)


def main(notes_path: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # What a player prints or reads must not mix with what the match sends and gets.
    orders, reports = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb", buffering=0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    try:
        sys.path[:] = pickle.load(orders)
        share: Share = pickle.load(orders)
        threading.Thread(target=_end_with_the_match, args=[orders], daemon=True).start()
        random.seed(share.seed)
        players = [_ready(each, share.starts[0]) for each in share.players]
    except BaseException as error:
        pickle.dump(describe(error).removeprefix("ValueError: "), reports)
        return
    with (
        Path(notes_path).open("r+b") as file,
        mmap.mmap(file.fileno(), 0) as notes,
        suppress(BrokenPipeError),
    ):
        for number in share.numbers:
            pickle.dump(_play(share, players, number, notes), reports)
