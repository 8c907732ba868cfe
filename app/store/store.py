"""The database as the event loop sees it: reads in threads, writes through the writer, and their events."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import partial
from typing import Concatenate, ParamSpec, TypeVar

from sqlalchemy import Connection, Engine, ExceptionContext, event
from sqlalchemy.exc import SQLAlchemyError

from app.fairness import charged
from app.logs import warn_now_and_then
from app.refusals import Unavailable
from app.rooms.changes import Change
from app.rooms.room import Room
from app.store.database import for_reading, is_a_lost_connection, is_damage
from app.store.events import Dispatcher
from app.store.site_time import SiteTime
from app.store.wiping import wipe
from app.store.writer import Writer
from pylos.text import Text

log = logging.getLogger("pylos.store")
TIMEOUT = 6
P = ParamSpec("P")
T = TypeVar("T")


class DatabaseDamaged(Unavailable):
    def __init__(self) -> None:
        why = Text("This site's database is damaged. Tell its host, who can restore a backup.")
        super().__init__("database_damaged", why)


class Store:
    def __init__(self, engine: Engine) -> None:
        self.engine, self._reader = engine, for_reading(engine)
        self.events = Dispatcher()
        self._writer = Writer(engine, self.events)
        self.time = SiteTime(engine, self.write, self._writer)
        self.now = self.time.now
        self.is_damaged = False
        event.listen(engine, "handle_error", self._note_damage)

    def _note_damage(self, context: ExceptionContext) -> None:
        if is_damage(context.original_exception):
            self.is_damaged = True

    async def read(
        self, query: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        def connected() -> T:
            try:
                with self._reader.connect() as connection:
                    return query(connection, *args, **kwargs)
            except SQLAlchemyError as error:
                if not is_a_lost_connection(error):
                    raise
            with self._reader.connect() as connection:
                return query(connection, *args, **kwargs)

        with charged(connected) as measured:
            async with db_timeout():
                return await asyncio.to_thread(measured)

    async def write(
        self, work: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        with charged(work) as measured:
            async with db_timeout():
                return await self._writer.run(lambda connection: measured(connection, *args, **kwargs))

    async def wipe(self, may_take_long: bool) -> bool:
        """It has no timeout, since a large file takes long and must not then be rewritten again."""
        return await self._writer.run(partial(wipe, may_take_long=may_take_long), is_alone=True)

    async def save(self, *changes: Change) -> list[Room]:
        """Commit the changes together, and return the rooms as stored. Call it inside `db_timeout`."""
        stored = await self._writer.save(changes)
        return [stored[change.after.id] for change in changes]

    async def close(self) -> None:
        await self._writer.close()
        self.engine.dispose()
        self._reader.dispose()


@asynccontextmanager
async def db_timeout() -> AsyncIterator[None]:
    """Turn a failed or stuck database into `Unavailable`, however many requests queue behind it."""
    try:
        async with asyncio.timeout(TIMEOUT):
            yield
        return
    except TimeoutError:
        warn_now_and_then(log, f"the database did not answer in {TIMEOUT} seconds")
    except SQLAlchemyError as error:
        if is_damage(error):
            raise DatabaseDamaged from None
        warn_now_and_then(log, f"the database failed: {getattr(error, 'orig', error)!r}")
    raise Unavailable(
        "database_unavailable",
        Text("The server can't reach its database just now. Your game is safe: try again in a moment."),
    )
