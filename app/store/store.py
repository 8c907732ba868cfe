"""The database as the event loop sees it."""

import asyncio
import logging
from collections.abc import Callable
from typing import Concatenate, ParamSpec, TypeVar

from sqlalchemy import Connection, Engine
from sqlalchemy.exc import SQLAlchemyError

from app.refusals import Unavailable
from app.store.writer import Writer
from app.store.writes import Write
from app.text import Text

log = logging.getLogger("pylos.store")
P = ParamSpec("P")
T = TypeVar("T")


class Store:
    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self._writer = Writer(engine)

    async def run(
        self, work: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Calls `work` in a thread, in a transaction of its own."""

        def in_transaction() -> T:
            with self.engine.begin() as connection:
                return work(connection, *args, **kwargs)

        try:
            return await asyncio.to_thread(in_transaction)
        except SQLAlchemyError as error:
            raise _unavailable(error) from error

    async def commit(self, *writes: Write) -> None:
        try:
            await self._writer.commit(writes)
        except SQLAlchemyError as error:
            raise _unavailable(error) from error

    async def close(self) -> None:
        await self._writer.close()
        self.engine.dispose()


def _unavailable(error: SQLAlchemyError) -> Unavailable:
    log.warning("database failed: %r", getattr(error, "orig", error))
    return Unavailable(
        "database_unavailable",
        Text("The server can't reach its records just now. Your game is safe: try again in a moment."),
    )
