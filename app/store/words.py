"""What the site's host has added to the filter for names: allowed words, and names that were reset."""

from sqlalchemy import Connection, delete, select

from app.people.obscenity import fingerprint, words_in
from app.store.database import upsert
from app.store.events import WordsChanged, emit
from app.store.schema import allowed_words, reset_names


def allowed(connection: Connection) -> list[str]:
    return list(connection.scalars(select(allowed_words.c.word).order_by(allowed_words.c.word)))


def reset(connection: Connection) -> list[str]:
    return list(connection.scalars(select(reset_names.c.fingerprint)))


def allow(connection: Connection, typed: str) -> None:
    """A name that was reset can then be typed again. That alone allows no word in other names."""
    freed = connection.execute(delete(reset_names).where(reset_names.c.fingerprint == fingerprint(typed)))
    if not freed.rowcount and words_in(typed):
        connection.execute(
            upsert(connection, allowed_words).on_conflict_do_nothing(), {"word": words_in(typed)}
        )
    emit(connection, [WordsChanged()])


def disallow(connection: Connection, word: str) -> None:
    connection.execute(delete(allowed_words).where(allowed_words.c.word == word))
    emit(connection, [WordsChanged()])


def add_reset(connection: Connection, name: str) -> None:
    connection.execute(
        upsert(connection, reset_names).on_conflict_do_nothing(), {"fingerprint": fingerprint(name)}
    )
    emit(connection, [WordsChanged()])
