"""The processes of a match.

They are not `multiprocessing`'s, which would run the user's script again, and can't stop one hung game.
"""

import math
import os
import pickle
import queue
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import ExitStack, suppress
from pathlib import Path

import cloudpickle
from tqdm import tqdm

from pylos.game import Game, history_of
from pylos.matches.results import Played
from pylos.matches.worker import NOTES_BYTES, Report, Share, forfeited, too_slow

LOOK_EVERY, GRACE, SLOW_TO_LOAD = 0.05, 0.25, 15.0
# The user's folder comes onto the path only with their players, so no file of theirs hides one of Python's.
_START = "import sys; sys.path.append(sys.argv[2]); from pylos.matches.worker import main; main(sys.argv[1])"
Message = Report | str | None
"""A game, why the players can't be loaded, or `None` once the process has ended."""


class _Worker:
    def __init__(
        self, share: Share, notes: Path, inbox: "queue.SimpleQueue[tuple[_Worker, Message]]"
    ) -> None:
        try:
            orders = pickle.dumps(sys.path) + cloudpickle.dumps(share)
        except (TypeError, pickle.PicklingError) as error:
            raise ValueError(f"A player can't be sent to another process: {error}.") from None
        self.share, self.left, self._notes, self._inbox = share, share.numbers, notes, inbox
        self._seen, self._since, self._has_overrun = "", time.monotonic(), False
        notes.write_bytes(bytes(NOTES_BYTES))
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-u", "-c", _START, notes, Path(__file__).parents[2]],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONHASHSEED": "0"},  # The order of a set must not change a result.
        )
        threading.Thread(target=self._listen, args=[orders], daemon=True).start()

    def _listen(self, orders: bytes) -> None:
        assert self._process.stdin
        assert self._process.stdout
        with self._process.stdout as reports, suppress(EOFError, OSError, ValueError, pickle.UnpicklingError):
            self._process.stdin.write(orders)
            self._process.stdin.flush()
            while True:
                self._inbox.put((self, pickle.load(reports)))
        self._inbox.put((self, None))

    def _noted(self) -> str:
        return self._notes.read_bytes().partition(b"\0")[0].decode()

    @property
    def has_begun(self) -> bool:
        return bool(self._seen)

    def stop_if_stuck(self) -> None:
        if (noted := self._noted()) != self._seen or not noted:
            self._seen, self._since = noted, time.monotonic()
        elif time.monotonic() - self._since > self.share.seconds + GRACE:
            self._has_overrun = True
            self._process.kill()

    def last_game(self) -> Report:
        """The player to move has lost the game in which the process ended."""
        number, *moves = self._noted().split() or [""]
        if number != str(self.left[0]):
            raise ValueError("The players' process ended before a game began.")
        game = Game(history_of(self.share.starts[self.left[0] % 2]).continued(moves))
        crashed = f"ended its process, with status {self._process.wait()}."
        return forfeited(game, too_slow(self.share.seconds) if self._has_overrun else crashed)

    def close(self) -> None:
        self._process.kill()
        self._process.wait()
        with suppress(OSError):
            if self._process.stdin:
                self._process.stdin.close()


def play_all(whole: Share, processes: int, progress: bool) -> tuple[Played, ...]:
    """Each process has a fixed share, so that even a player with a memory repeats its result."""
    inbox, played, busy = queue.SimpleQueue[tuple[_Worker, Message]](), list[Played](), set[_Worker]()
    with ExitStack() as stack, suppress(KeyboardInterrupt):
        folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="pylos-"))
        bar = tqdm(total=len(whole.numbers), unit="game", leave=False, disable=None if progress else True)
        stack.enter_context(bar)

        def start(numbers: range) -> None:
            busy.add(worker := _Worker(whole._replace(numbers=numbers), Path(folder, str(numbers[0])), inbox))
            stack.callback(worker.close)

        for first in range(processes):
            start(whole.numbers[first::processes])
        look_at, warn_at = 0.0, time.monotonic() + SLOW_TO_LOAD
        while busy:
            if time.monotonic() >= look_at:
                look_at = time.monotonic() + LOOK_EVERY
                for worker in busy:
                    worker.stop_if_stuck()
                if look_at > warn_at and not (played or any(worker.has_begun for worker in busy)):
                    warn_at = math.inf
                    bar.write(
                        "Still loading the players, or compiling the computer. Ctrl-C stops.", sys.stderr
                    )
            try:
                worker, message = inbox.get(timeout=LOOK_EVERY)
            except queue.Empty:
                continue
            if worker not in busy:
                continue
            if isinstance(message, str):
                raise ValueError(message)
            number = worker.left[0]
            played.append(Played(number, whole.starts[number % 2], *(message or worker.last_game())))
            bar.update()
            worker.left = worker.left[1:]
            if not (message and worker.left):
                worker.close()
                busy.remove(worker)
                if worker.left:
                    start(worker.left)
    return tuple(sorted(played, key=lambda each: each.number))
