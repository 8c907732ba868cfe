"""Notifications that wait to be sent: for each subscription and game the latest, and a reminder.

They are written in the transaction that causes them. A process sends to a subscription only while it holds
its lease, so no two send the same, and none overtakes an older one.
"""

import secrets
from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, bindparam, delete, select, update

from app.push.messages import Subscription
from app.push.responses import MAX_FAILURES, DeliveryResult
from app.rooms.news import Kind, News
from app.store.database import upsert
from app.store.notices import told
from app.store.schema import devices, outbox, subscriptions

# Locked, so that one which is being deleted can't fail the move that it would have told of.
_SUBSCRIBED = (
    select(devices.c.person, subscriptions.c.id)
    .join(subscriptions)
    .where(devices.c.person.in_(bindparam("people", expanding=True)))
    .order_by(subscriptions.c.id)
    .with_for_update(read=True, key_share=True, of=subscriptions)
)


class Letter(NamedTuple):
    subscription_id: str
    subscription: Subscription
    failures: int
    news: News
    seal: str


def add(connection: Connection, news: Sequence[News]) -> None:
    subscribed = connection.execute(_SUBSCRIBED, {"people": list({each.person for each in news})}).all()
    rows = {
        (subscription, each.subject, each.kind == Kind.LOW_TIME): each
        for person, subscription in subscribed
        for each in news
        if each.person == person
    }
    if not rows:
        return
    adding, key = upsert(connection, outbox), [column.name for column in outbox.primary_key]
    changed = {name: adding.excluded[name] for name in ("kind", "due_at", "seal")}
    connection.execute(
        adding.on_conflict_do_update(index_elements=key, set_=changed),
        [
            dict(zip(key, own, strict=True), kind=each.kind, due_at=each.due_at, seal=secrets.token_hex(8))
            for own, each in sorted(rows.items())
        ],
    )
    if any(not each.due_at for each in rows.values()):
        told(connection).append(("outbox", []))


def _is_free(now: float) -> ColumnElement[bool]:
    return (subscriptions.c.busy_until <= now) & (subscriptions.c.rest_until <= now)


def due(connection: Connection, now: float, limit: int) -> list[str]:
    """The subscriptions that something waits for."""
    waiting = select(outbox.c.subscription).join(subscriptions).where(outbox.c.due_at <= now, _is_free(now))
    return sorted(set(connection.scalars(waiting.order_by(outbox.c.due_at).limit(limit))))


def claim(connection: Connection, wanted: list[str], now: float, until: float) -> list[Letter]:
    """One for each subscription whose lease was to be had."""
    letters = []
    for own in wanted:
        leasing = update(subscriptions).where(subscriptions.c.id == own)
        if not connection.execute(leasing.where(_is_free(now)).values(busy_until=until)).rowcount:
            continue
        waiting = (
            select(outbox, subscriptions, devices.c.person).join_from(outbox, subscriptions).join(devices)
        )
        first = waiting.where(subscriptions.c.id == own, outbox.c.due_at <= now).order_by(outbox.c.due_at)
        if not (row := connection.execute(first.limit(1)).first()):  # another process has just sent it
            connection.execute(leasing.values(busy_until=0))
            continue
        subscription = Subscription(*(getattr(row, name) for name in Subscription._fields))
        news = News(row.person, row.subject, Kind(row.kind))
        letters.append(Letter(own, subscription, row.failures, news, row.seal))
    return letters


def settle(connection: Connection, letter: Letter, fate: DeliveryResult | None, rest_until: float) -> None:
    """Without a fate, there was nothing to send."""
    own = subscriptions.c.id == letter.subscription_id
    if fate == "gone":
        connection.execute(delete(subscriptions).where(own))
        return
    failures = letter.failures + 1 if fate == "again" else 0 if fate else letter.failures
    connection.execute(
        update(subscriptions).where(own).values(busy_until=0, rest_until=rest_until, failures=failures)
    )
    if fate != "again" or failures >= MAX_FAILURES:
        sent = outbox.c.subscription == letter.subscription_id, outbox.c.seal == letter.seal
        connection.execute(delete(outbox).where(*sent))


def end_leases(connection: Connection) -> None:
    """For a process that knows that no other is serving."""
    connection.execute(update(subscriptions).where(subscriptions.c.busy_until > 0).values(busy_until=0))
