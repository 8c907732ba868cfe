"""The browsers that want notifications. Each belongs to a device, and goes with it."""

import time

from sqlalchemy import Connection, delete, select, update

from app.push.messages import Subscription, new_secret
from app.refusals import Unidentified
from app.rooms.tokens import hash_secret
from app.store.database import upsert
from app.store.schema import devices, push_key, subscriptions
from pylos.text import Text

MAX_FOR_A_PERSON = 10
"""A further subscription replaces the oldest."""


def secret(connection: Connection) -> str:
    """Return the server's signing key, which the first process to ask makes."""
    connection.execute(
        upsert(connection, push_key).on_conflict_do_nothing(), {"id": 1, "secret": new_secret()}
    )
    return str(connection.scalar(select(push_key.c.secret)))


def add(connection: Connection, device: str, subscription: Subscription) -> None:
    owner = (
        select(devices.c.person).where(devices.c.hash == device).with_for_update(read=True, key_share=True)
    )
    if not (person := connection.scalar(owner)):
        raise Unidentified("no_person", Text("This device is signed out, or has not played yet."))
    own_id, values = (
        hash_secret(subscription.endpoint),
        {"device": device, "at": time.time(), **subscription._asdict()},
    )
    # What waited for the browser's last owner is not for this one.
    connection.execute(
        delete(subscriptions).where(subscriptions.c.id == own_id, subscriptions.c.device != device)
    )
    adding = upsert(connection, subscriptions).values(id=own_id, **values)
    connection.execute(adding.on_conflict_do_update(index_elements=["id"], set_=values))
    _trim(connection, person)


def _trim(connection: Connection, person: str) -> None:
    own = select(subscriptions.c.id).join(devices).where(devices.c.person == person)
    if oldest := list(connection.scalars(own.order_by(subscriptions.c.at.desc()).offset(MAX_FOR_A_PERSON))):
        connection.execute(delete(subscriptions).where(subscriptions.c.id.in_(oldest)))


def exists(connection: Connection, device: str) -> bool:
    return connection.scalar(select(subscriptions.c.id).where(subscriptions.c.device == device)) is not None


def remove(connection: Connection, device: str) -> None:
    connection.execute(delete(subscriptions).where(subscriptions.c.device == device))


def set_language(connection: Connection, device: str, language: str) -> None:
    connection.execute(
        update(subscriptions).where(subscriptions.c.device == device).values(language=language)
    )
