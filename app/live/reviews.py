"""Reviews of finished games. They are not stored: a table that arrives later makes the next one exact."""

import asyncio

from cachetools import LRUCache

from app.computer.verdicts import Verdict
from app.live.workers import Workers
from app.refusals import Conflict
from app.rooms.room import Room
from app.text import Text

CACHED_PLIES = 50_000

Review = asyncio.Task[list[Verdict]]


class Reviews:
    def __init__(self, workers: Workers) -> None:
        self._workers = workers
        self._reviews: LRUCache[tuple[str, bool], tuple[Review, int]] = LRUCache(
            CACHED_PLIES, lambda kept: kept[1] + 10
        )

    async def close(self) -> None:
        reviews = [review for review, _ in self._reviews.values()]
        for review in reviews:
            review.cancel()
        await asyncio.gather(*reviews, return_exceptions=True)

    async def of(self, room: Room, patience: float) -> list[Verdict] | None:
        """`None` if it is not ready in time. It goes on, and everybody who asks shares it."""
        if not room.result:
            raise Conflict("not_finished", Text("A game can be reviewed once it is over."))
        key = room.id, await self._workers.is_solved(room.game.setup)
        if key not in self._reviews:
            self._reviews[key] = asyncio.create_task(self._workers.review(room.history)), room.ply
        review = self._reviews[key][0]
        await asyncio.wait([review], timeout=patience)
        if not review.done():
            return None
        if review.exception():
            self._reviews.pop(key, None)
        return review.result()
