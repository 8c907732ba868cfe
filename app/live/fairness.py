"""Sharing the one core that runs Python, and the computer's, between the addresses that ask for them."""

import asyncio
import time
import zlib
from collections import deque
from collections.abc import AsyncIterator, Callable, Coroutine, Generator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from contextvars import ContextVar
from types import coroutine
from typing import Any, NamedTuple, TypeVar

from app.refusals import TooOften
from app.text import Text

T = TypeVar("T")

# Replaying this many takes about 5 ms on the largest board.
QUICK_PLIES = 150
# Of a core; how far work may run ahead of that, in seconds; and what it is held to cost until measured.
SHARE, BURST, DEPOSIT = 1 / 3, 0.06, 0.01
DEPOSIT_LASTS = 0.5
LONGEST_WAIT = 10.0
MOST_WAITING = 1000


class Allowance:
    """Lets work begin, in order, no faster than its measured cost fits a share of the core."""

    def __init__(self) -> None:
        self._paid_at = 0.0
        self._waiting: deque[tuple[asyncio.Future[None], float]] = deque()
        self._timer: asyncio.TimerHandle | None = None

    def charge(self, seconds: float) -> None:
        self._paid_at = max(self._paid_at, time.monotonic()) + seconds / SHARE

    async def run(self, work: Coroutine[Any, Any, T], patient: bool = False) -> T:
        """`TooOften` if it can't begin soon, unless it is `patient`."""
        try:
            await self._admitted(patient)
        except BaseException:
            work.close()
            raise
        began = time.monotonic()
        try:
            return await self._measured(work)
        finally:
            # An old deposit has run out, and giving many back at once would let in a burst.
            if time.monotonic() - began < DEPOSIT_LASTS:
                self._paid_at -= DEPOSIT / SHARE
            self._let_in()

    async def _admitted(self, patient: bool) -> None:
        if not self._waiting and self._wait() <= 0:
            self.charge(DEPOSIT)
            return
        if len(self._waiting) >= MOST_WAITING and not patient:
            raise _too_much()
        admitted = asyncio.get_running_loop().create_future()
        self._waiting.append((admitted, float("inf") if patient else time.monotonic() + LONGEST_WAIT))
        self._let_in()
        await admitted

    def _wait(self) -> float:
        return self._paid_at - BURST / SHARE - time.monotonic()

    def _let_in(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None
        while self._waiting:
            admitted, deadline = self._waiting[0]
            is_late = time.monotonic() > deadline
            if (wait := self._wait()) > 0 and not (is_late or admitted.done()):
                self._timer = asyncio.get_running_loop().call_later(min(wait, 0.1), self._let_in)
                return
            self._waiting.popleft()
            if admitted.done():
                continue
            if is_late:
                admitted.set_exception(_too_much())
            else:
                self.charge(DEPOSIT)
                admitted.set_result(None)

    @coroutine
    def _measured(self, work: Coroutine[Any, Any, T]) -> Generator[Any, None, T]:
        """Only its own steps count, not what the loop does while it waits."""
        error: BaseException | None = None
        while True:
            started = time.thread_time()
            try:
                awaited = work.throw(error) if error else work.send(None)
            except StopIteration as done:
                result: T = done.value
                return result
            finally:
                self.charge(time.thread_time() - started)
            try:
                error = yield awaited
            except BaseException as thrown:
                error = thrown


def _too_much() -> TooOften:
    return TooOften("rate_limited", Text("Too much work for the server from your address. Wait a moment."))


class Asker(NamedTuple):
    address: str = ""
    allowance: Allowance | None = None

    @property
    def origin(self) -> int:
        """Enough of the address to tell it from the others in a list, and too little to find it again."""
        return zlib.crc32(self.address.encode()) & 0xFFFF


NOBODY = Asker()
asker: ContextVar[Asker] = ContextVar("asker", default=NOBODY)
"""Whose request this is. Tasks that it starts inherit it."""


class Turns:
    """A semaphore at which addresses take turns. Within one, the lowest `rank` is first."""

    def __init__(self, places: int) -> None:
        self._free = places
        self._waiting: dict[str, list[tuple[float, asyncio.Future[None]]]] = {}
        self._idle: list[tuple[float, asyncio.Future[None]]] = []

    @asynccontextmanager
    async def turn(self, rank: float = 0, if_idle: bool = False) -> AsyncIterator[None]:
        """With `if_idle`, only once nobody else is waiting."""
        given = asyncio.get_running_loop().create_future()
        (self._idle if if_idle else self._waiting.setdefault(asker.get().address, [])).append((rank, given))
        self._give()
        try:
            await given
            yield
        finally:
            if given.done() and not given.cancelled():
                self._free += 1
                self._give()

    def _give(self) -> None:
        while self._free and (self._waiting or self._idle):
            address = next(iter(self._waiting), None)
            queue = self._idle if address is None else self._waiting.pop(address)
            _, given = queue.pop(min(range(len(queue)), key=lambda index: queue[index][0]))
            if queue and address is not None:
                self._waiting[address] = queue
            if not given.done():
                self._free -= 1
                given.set_result(None)


# One thread, since each further one would take another share of the interpreter from the event loop.
_thread, _turns = ThreadPoolExecutor(1, "aside"), Turns(1)


async def aside(work: Callable[[], T]) -> T:
    """Does long work off the event loop, in its asker's turn and at their cost."""
    allowance, seconds = asker.get().allowance, 0.0

    def measured() -> T:
        nonlocal seconds
        started = time.thread_time()
        try:
            return work()
        finally:
            seconds = time.thread_time() - started

    async with _turns.turn():
        try:
            return await asyncio.wrap_future(_thread.submit(measured))
        finally:
            if allowance:
                allowance.charge(seconds)
