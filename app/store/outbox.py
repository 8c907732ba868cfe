"""Notifications that wait to be sent: for each subscription and game, the latest one and a reminder.

They are written in the transaction that causes them. A process sends to a subscription only while it holds
its lease, so no two send the same, and none overtakes an older one.
"""

import secrets
from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, bindparam, delete, select, update

from app.push.messages import Subscription
from app.push.responses import MAX_FAILURES, DeliveryResult
from app.rooms.notifications import Kind, Notification
from app.store.database import in_lock_order, upsert
from app.store.events import NotificationQueued, emit
from app.store.schema import devices, outbox, subscriptions

# The subscriptions are locked, so that deleting one can't fail the move that notifies it.
_SUBSCRIBED = (
    select(devices.c.person, subscriptions.c.id)
    .join(subscriptions)
    .where(devices.c.person.in_(bindparam("people", expanding=True)))
    .order_by(in_lock_order(subscriptions.c.id))
    .with_for_update(read=True, key_share=True, of=subscriptions)
)


class Delivery(NamedTuple):
    subscription_id: str
    subscription: Subscription
    failures: int
    notification: Notification
    etag: str


def add(connection: Connection, notifications: Sequence[Notification]) -> None:
    if not notifications:
        return
    subscribed = connection.execute(
        _SUBSCRIBED, {"people": list({each.person for each in notifications})}
    ).all()
    rows = {
        (subscription, each.subject, each.kind == Kind.LOW_TIME): each
        for person, subscription in subscribed
        for each in notifications
        if each.person == person
    }
    if not rows:
        return
    adding, key = upsert(connection, outbox), [column.name for column in outbox.primary_key]
    changed = {name: adding.excluded[name] for name in ("kind", "due_at", "etag")}
    connection.execute(
        adding.on_conflict_do_update(index_elements=key, set_=changed),
        [
            dict(zip(key, own, strict=True), kind=each.kind, due_at=each.due_at, etag=secrets.token_hex(8))
            for own, each in sorted(rows.items())
        ],
    )
    emit(connection, map(NotificationQueued, {each.due_at for each in rows.values()}))


def _is_free(now: float) -> ColumnElement[bool]:
    return (subscriptions.c.busy_until <= now) & (subscriptions.c.rest_until <= now)


def due(connection: Connection, now: float, limit: int) -> list[str]:
    """List the subscriptions that have a notification waiting."""
    waiting = select(outbox.c.subscription).join(subscriptions).where(outbox.c.due_at <= now, _is_free(now))
    return sorted(set(connection.scalars(waiting.order_by(outbox.c.due_at).limit(limit))))


def claim(connection: Connection, wanted: list[str], now: float, until: float) -> list[Delivery]:
    """Lease each wanted subscription that is free, and return its oldest notification."""
    deliveries = []
    for own in wanted:
        leasing = update(subscriptions).where(subscriptions.c.id == own)
        if not connection.execute(leasing.where(_is_free(now)).values(busy_until=until)).rowcount:
            continue
        waiting = (
            select(outbox, subscriptions, devices.c.person).join_from(outbox, subscriptions).join(devices)
        )
        first = waiting.where(subscriptions.c.id == own, outbox.c.due_at <= now).order_by(outbox.c.due_at)
        if not (row := connection.execute(first.limit(1)).first()):  # Another process has just sent it.
            connection.execute(leasing.values(busy_until=0))
            continue
        subscription = Subscription(*(getattr(row, name) for name in Subscription._fields))
        notification = Notification(row.person, row.subject, Kind(row.kind))
        deliveries.append(Delivery(own, subscription, row.failures, notification, row.etag))
    return deliveries


def settle(
    connection: Connection, delivery: Delivery, result: DeliveryResult | None, rest_until: float
) -> None:
    """End the lease. No result means that there was nothing to send."""
    own = subscriptions.c.id == delivery.subscription_id
    if result == "gone":
        connection.execute(delete(subscriptions).where(own))
        return
    failures = delivery.failures + 1 if result == "again" else 0 if result else delivery.failures
    connection.execute(
        update(subscriptions).where(own).values(busy_until=0, rest_until=rest_until, failures=failures)
    )
    if result != "again" or failures >= MAX_FAILURES:
        sent = outbox.c.subscription == delivery.subscription_id, outbox.c.etag == delivery.etag
        connection.execute(delete(outbox).where(*sent))


def end_leases(connection: Connection) -> None:
    """Call this only if no other process is serving."""
    connection.execute(update(subscriptions).where(subscriptions.c.busy_until > 0).values(busy_until=0))
