"""Sends the outbox as Web Push. No move waits for it, and a service that hangs delays only its own users."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING

from app.live.background.scheduler import Scheduler
from app.live.tasks import Tasks
from app.logs import warn_now_and_then
from app.push.messages import Message, RequestBuilder, Subscription
from app.push.origins import is_allowed, origin_of
from app.push.responses import DeliveryResult, delivery_result, retry_delay
from app.rooms.inbox import Inbox
from app.rooms.notifications import Notification, reminders_in
from app.settings import Settings
from app.store import outbox, subscriptions
from app.store.outbox import Delivery
from app.store.store import Store
from pylos.refusals import Malformed
from pylos.text import Text, quoted

if TYPE_CHECKING:
    from app.live.background.push_client import PushClient

log = logging.getLogger("pylos.push")

TIMEOUT = 10.0
LEASE = 3 * TIMEOUT
AT_ONCE, CLAIMED_AT_ONCE = 64, 16

Compose = Callable[[Notification, str], Awaitable[Message | None]]
"""It words a notification in a language. It returns `None` if that is stale, or its person is looking."""


class PushSender:
    def __init__(self, store: Store, tasks: Tasks, settings: Settings) -> None:
        self._store, self._tasks, self._settings = store, tasks, settings
        self._under_way = 0
        self._client: asyncio.Task[PushClient] | None = None

    async def start(self, scheduler: Scheduler, compose: Compose, is_alone: bool) -> None:
        self._compose = compose
        self._builder = RequestBuilder(
            await self._store.write(subscriptions.secret), self._settings.push_contact
        )
        self.public_key = self._builder.public_key
        if is_alone:
            await self._store.write(outbox.end_leases)
        self._job = scheduler.add("notification", self._send_due, rest=0.02)

    async def close(self) -> None:
        if (
            self._client
            and self._client.done()
            and not (self._client.cancelled() or self._client.exception())
        ):
            await self._client.result().close()

    async def subscribe(self, device: str, subscription: Subscription, inbox: Inbox) -> None:
        """The games in the person's inbox get their reminders too."""
        if not is_allowed(subscription.endpoint, self._settings.push_origins):
            service = quoted(origin_of(subscription.endpoint) or subscription.endpoint, 60)
            raise Malformed(
                "unlisted_push_service", Text("This server does not send to %(service)s.", service=service)
            )
        if not subscription.has_good_keys:
            raise Malformed(
                "bad_push_keys", Text("p256dh must be a P-256 key, and auth 16 bytes, both in base64url.")
            )
        await self._store.write(subscriptions.add, device, subscription)
        reminders = (
            each for room in inbox.games for each in reminders_in(room) if each.person == inbox.person
        )
        if ahead := [each for each in reminders if each.due_at > self._store.now()]:
            await self._store.write(outbox.add, ahead)

    async def unsubscribe(self, device: str) -> None:
        await self._store.write(subscriptions.remove, device)

    async def set_language(self, device: str, language: str) -> None:
        await self._store.write(subscriptions.set_language, device, language)

    async def _send_due(self) -> None:
        store, now = self._store, self._store.now()
        if wanted := await store.read(outbox.due, now, min(CLAIMED_AT_ONCE, AT_ONCE - self._under_way)):
            self._job.trigger()
            for delivery in await store.write(outbox.claim, wanted, now, store.now() + LEASE):
                self._under_way += 1
                self._tasks.start(self._deliver(delivery))

    async def _deliver(self, delivery: Delivery) -> None:
        """If this fails midway, the lease runs out and the notification is sent again."""
        try:
            result: DeliveryResult | None = None
            subscription, rest_until = delivery.subscription, 0.0
            may_call = is_allowed(subscription.endpoint, self._settings.push_origins)
            if may_call and (message := await self._compose(delivery.notification, subscription.language)):
                status, retry_after = await self._post(subscription, message)
                if (result := delivery_result(status)) == "again":
                    rest_until = self._store.now() + retry_delay(delivery.failures, retry_after)
                if result in ("again", "refused"):
                    answer = f"answered {status}" if status else "did not answer"
                    warn_now_and_then(log, f"the push service at {origin_of(subscription.endpoint)} {answer}")
            await self._store.write(outbox.settle, delivery, result, rest_until)
        finally:
            self._under_way -= 1
            self._job.trigger()

    async def _post(self, subscription: Subscription, message: Message) -> tuple[int | None, str | None]:
        self._client = self._client or asyncio.create_task(asyncio.to_thread(_new_client))
        client = await asyncio.shield(self._client)
        return await client.post(subscription.endpoint, *self._builder.request_for(subscription, message))


def _new_client() -> "PushClient":
    """Loading httpx and its certificates takes a third of a second, which most servers never need."""
    from app.live.background.push_client import PushClient

    return PushClient(TIMEOUT, AT_ONCE)
