"""Sends what is in the outbox. No move waits for it, and a service that hangs holds up only its own."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TYPE_CHECKING

from app.live.background.tasks import Tasks
from app.live.rooms import Rooms
from app.logs import warn_now_and_then
from app.push.messages import Message, RequestBuilder, Subscription
from app.push.origins import is_allowed, origin_of
from app.push.responses import DeliveryResult, delivery_result, retry_delay
from app.rooms.notifications import Notification
from app.settings import Settings
from app.store import outbox, subscriptions
from app.store.outbox import Delivery

if TYPE_CHECKING:
    import httpx

log = logging.getLogger("pylos.push")

LOOK_EVERY, PATIENCE = 1.0, 10.0
LEASE = 3 * PATIENCE
AT_ONCE, CLAIMED_AT_ONCE = 64, 16

Compose = Callable[[Notification, str], Awaitable[Message | None]]
"""In a language; `None` if the news has gone stale, or its person is looking at it."""


class PushSender:
    def __init__(self, rooms: Rooms, tasks: Tasks, settings: Settings) -> None:
        self._rooms, self._tasks, self._settings = rooms, tasks, settings
        self._due, self._under_way = asyncio.Event(), 0
        self._client: asyncio.Task[httpx.AsyncClient] | None = None
        self._sender: RequestBuilder | None = None

    async def start(self, compose: Compose, is_alone: bool) -> None:
        self._compose = compose
        self._sender = RequestBuilder(
            await self._rooms.store.write(subscriptions.secret), self._settings.push_contact
        )
        if is_alone:
            await self._rooms.store.write(outbox.end_leases)
        self._tasks.repeat(self._take_up, 0.02)

    @property
    def public_key(self) -> str:
        assert self._sender
        return self._sender.public_key

    def wake(self) -> None:
        self._due.set()

    async def close(self) -> None:
        if self._client and self._client.done() and not self._client.cancelled():
            await self._client.result().aclose()

    async def _take_up(self) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(LOOK_EVERY):
                await self._due.wait()
        self._due.clear()
        store, now = self._rooms.store, self._rooms.now()
        if wanted := await store.read(outbox.due, now, min(CLAIMED_AT_ONCE, AT_ONCE - self._under_way)):
            self._due.set()
            for delivery in await store.write(outbox.claim, wanted, now, self._rooms.now() + LEASE):
                self._under_way += 1
                self._tasks.start(self._deliver(delivery))

    async def _deliver(self, delivery: Delivery) -> None:
        """If this fails midway, the lease runs out and the letter is taken up again."""
        try:
            result: DeliveryResult | None = None
            subscription, rest_until = delivery.subscription, 0.0
            may_call = is_allowed(subscription.endpoint, self._settings.push_origins)
            if may_call and (message := await self._compose(delivery.news, subscription.language)):
                status, retry_after = await self._post(subscription, message)
                if (result := delivery_result(status)) == "again":
                    rest_until = self._rooms.now() + retry_delay(delivery.failures, retry_after)
                if result in ("again", "refused"):
                    answer = f"answered {status}" if status else "did not answer"
                    warn_now_and_then(log, f"the push service at {origin_of(subscription.endpoint)} {answer}")
            await self._rooms.store.write(outbox.settle, delivery, result, rest_until)
        finally:
            self._under_way -= 1
            self._due.set()

    async def _post(self, subscription: Subscription, message: Message) -> tuple[int | None, str | None]:
        """The status and `Retry-After`. The answer's body is never read."""
        self._client = self._client or asyncio.create_task(asyncio.to_thread(_new_client))
        client = await asyncio.shield(self._client)
        import httpx

        assert self._sender
        headers, body = self._sender.request_for(subscription, message)
        try:
            async with (
                asyncio.timeout(PATIENCE),
                client.stream("POST", subscription.endpoint, headers=headers, content=body) as response,
            ):
                return response.status_code, response.headers.get("retry-after")
        except (httpx.HTTPError, httpx.InvalidURL, TimeoutError):
            return None, None


def _new_client() -> "httpx.AsyncClient":
    """Loading it and its certificates takes a third of a second, which most servers never need."""
    import httpx

    return httpx.AsyncClient(
        follow_redirects=False, timeout=PATIENCE, limits=httpx.Limits(max_connections=AT_ONCE)
    )
