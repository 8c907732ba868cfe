"""The database as the event loop sees it."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import Any, ClassVar, Concatenate, ParamSpec, TypeVar

from sqlalchemy import Connection, Engine
from sqlalchemy.exc import SQLAlchemyError

from app.logs import warn_now_and_then
from app.refusals import Unavailable
from app.rooms.room import Room
from app.store.rows import Write
from app.store.writer import Writer
from app.text import Text

log = logging.getLogger("pylos.store")
PATIENCE = 6
P = ParamSpec("P")
T = TypeVar("T")


class Store:
    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self.hear: Callable[[str, list[Any]], None] = lambda kind, items: None
        """Called with the notices that this process's own transactions have for it."""
        self._writer = Writer(engine, lambda kind, items: self.hear(kind, items))

    async def read(
        self, query: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        def connected() -> T:
            with self.engine.connect() as connection:
                return query(connection, *args, **kwargs)

        async with InTime():
            return await _or_unavailable(asyncio.to_thread(connected))

    async def write(
        self, work: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        async with InTime():
            return await _or_unavailable(
                self._writer.run(lambda connection: work(connection, *args, **kwargs))
            )

    async def commit(self, *writes: Write) -> list[Room]:
        """The rooms as they were stored."""
        amended = await _or_unavailable(self._writer.commit(writes))
        return [amended.get(room.id, room) for _, room in writes]

    def stalls(self, after: float) -> list[tuple[float, float]]:
        return self._writer.stalls(after)

    async def close(self) -> None:
        await self._writer.close()
        self.engine.dispose()


class _Alarm:
    """One timer for all that begins within a tenth of a second, since one each cost a twentieth of a move."""

    latest: ClassVar["_Alarm | None"] = None

    def __init__(self, loop: asyncio.AbstractEventLoop) -> None:
        self.loop, self.shared_until = loop, loop.time() + 0.1
        self.timeouts: set[asyncio.Timeout] = set()
        loop.call_later(PATIENCE, self._ring)

    @classmethod
    def set_now(cls) -> "_Alarm":
        alarm, loop = cls.latest, asyncio.get_running_loop()
        if not alarm or alarm.loop is not loop or loop.time() > alarm.shared_until:
            alarm = cls.latest = cls(loop)
        return alarm

    def _ring(self) -> None:
        for timeout in self.timeouts:
            timeout.reschedule(0)


class InTime:
    """However many requests queue behind a stuck database, each gets its answer soon."""

    async def __aenter__(self) -> None:
        self._timeout, self._alarm = await asyncio.Timeout(None).__aenter__(), _Alarm.set_now()
        self._alarm.timeouts.add(self._timeout)

    async def __aexit__(self, *error: Any) -> None:
        self._alarm.timeouts.remove(self._timeout)
        try:
            await self._timeout.__aexit__(*error)
        except TimeoutError:
            warn_now_and_then(log, f"the database did not answer in {PATIENCE} seconds")
            raise _unavailable() from None


async def _or_unavailable(work: Awaitable[T]) -> T:
    try:
        return await work
    except SQLAlchemyError as error:
        warn_now_and_then(log, f"the database failed: {getattr(error, 'orig', error)!r}")
        raise _unavailable() from error


def _unavailable() -> Unavailable:
    return Unavailable(
        "database_unavailable",
        Text("The server can't reach its records just now. Your game is safe: try again in a moment."),
    )
