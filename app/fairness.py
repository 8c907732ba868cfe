"""Sharing the CPU between client addresses, so that no address can slow down the others."""

import asyncio
import time
import zlib
from collections import Counter, deque
from collections.abc import AsyncIterator, Callable, Coroutine, Generator, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, contextmanager
from contextvars import ContextVar
from types import coroutine
from typing import Any, NamedTuple, ParamSpec, TypeVar

from app.refusals import TooOften
from pylos.text import Text

P = ParamSpec("P")
T = TypeVar("T")

# Replaying this many takes about 5 ms on the largest board. Longer replays go to a thread.
QUICK_PLIES = 150
# An address may use this share of a core, and run ahead of its share by this many CPU seconds.
SHARE, BURST = 1 / 3, 0.06
# Work is charged a deposit when it begins, since its cost is only known afterwards.
DEPOSIT, DEPOSIT_LASTS = 0.01, 0.5
LONGEST_WAIT = 10.0
MAX_WAITING = 1000


class CpuBudget:
    """One address's share of a core. Work begins in order, and only as fast as the share pays for it."""

    def __init__(self) -> None:
        self._paid_at = 0.0
        self._waiting: deque[tuple[asyncio.Future[None], float]] = deque()
        self._timer: asyncio.TimerHandle | None = None

    def charge(self, seconds: float) -> None:
        self._paid_at = max(self._paid_at, time.monotonic()) + seconds / SHARE

    async def run(self, work: Coroutine[Any, Any, T], may_refuse: bool = True) -> T:
        """Run the work once the budget allows. With `may_refuse`, a long wait raises `TooOften`."""
        try:
            await self._admitted(may_refuse)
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

    async def _admitted(self, may_refuse: bool) -> None:
        if not self._waiting and self._wait() <= 0:
            self.charge(DEPOSIT)
            return
        if len(self._waiting) >= MAX_WAITING and may_refuse:
            raise _too_much()
        admitted = asyncio.get_running_loop().create_future()
        self._waiting.append((admitted, time.monotonic() + LONGEST_WAIT if may_refuse else float("inf")))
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
        """Charge for the coroutine's own steps, and not for what the loop does while it waits."""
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


class Client(NamedTuple):
    address: str = ""
    budget: CpuBudget | None = None

    @property
    def origin(self) -> int:
        """A short hash of the address: enough to tell addresses apart, and too little to recover one."""
        return zlib.crc32(self.address.encode()) & 0xFFFF


SERVER = Client()
current_client: ContextVar[Client] = ContextVar("current_client", default=SERVER)


async def within_budget(work: Coroutine[Any, Any, T]) -> T:
    """Charge the current client for work on a socket or a download, which waits and is never refused."""
    budget = current_client.get().budget
    return await (budget.run(work, may_refuse=False) if budget else work)


@contextmanager
def charged(work: Callable[P, T]) -> Iterator[Callable[P, T]]:
    """Wrap a function that will run in another thread. The current client pays for its CPU time."""
    seconds = 0.0

    def measured(*args: P.args, **kwargs: P.kwargs) -> T:
        nonlocal seconds
        started = time.thread_time()
        try:
            return work(*args, **kwargs)
        finally:
            seconds += time.thread_time() - started

    try:
        yield measured
    finally:
        if budget := current_client.get().budget:
            budget.charge(seconds)


_Waiter = tuple[float, asyncio.Future[int | None]]


class FairSemaphore:
    """A semaphore that serves addresses in rotation. Within one address, the lowest `rank` is first.

    With `each`, an address holds at most that many of the places.
    """

    def __init__(self, size: int, each: int | None = None) -> None:
        self._free, self._each, self._held = size, each or size, Counter[int | None]()
        self._waiting: dict[int, list[_Waiter]] = {}
        self._idle: list[_Waiter] = []

    @asynccontextmanager
    async def acquire(
        self, rank: float = 0, if_idle: bool = False, origin: int | None = None
    ) -> AsyncIterator[None]:
        """With `if_idle`, wait until nobody else is waiting. `origin` is by default the current client's."""
        granted = asyncio.get_running_loop().create_future()
        origin = current_client.get().origin if origin is None else origin
        (self._idle if if_idle else self._waiting.setdefault(origin, [])).append((rank, granted))
        self._grant()
        try:
            await granted
            yield
        finally:
            if granted.done() and not granted.cancelled():
                self._free += 1
                self._held -= Counter([granted.result()])
                self._grant()

    def _grant(self) -> None:
        while self._free:
            origin = next((each for each in self._waiting if self._held[each] < self._each), None)
            if origin is None and not self._idle:
                return
            queue = self._idle if origin is None else self._waiting.pop(origin)
            _, granted = queue.pop(min(range(len(queue)), key=lambda index: queue[index][0]))
            if queue and origin is not None:
                self._waiting[origin] = queue
            if not granted.done():
                self._free -= 1
                self._held[origin] += 1
                granted.set_result(origin)


# There is one thread, since each further one would take another share of the interpreter from the event loop.
_thread, _thread_queue = ThreadPoolExecutor(1, "long-work"), FairSemaphore(1)


async def run_in_thread(work: Callable[[], T], plies: int | None = None) -> T:
    """Run long work off the event loop, at the current client's cost. A replay of few `plies` is not long."""
    if plies is not None and plies <= QUICK_PLIES:
        return work()
    async with _thread_queue.acquire():
        with charged(work) as measured:
            return await asyncio.wrap_future(_thread.submit(measured))
