"""Sentences for players, kept apart from their values until the reader's language is known."""

from collections.abc import Mapping
from functools import partial


class Text:
    __slots__ = ("_hash", "template", "values")

    def __init__(self, template: str, /, **values: object) -> None:
        self.template = template
        self.values = values
        self._hash = 0

    def translated(self, catalogue: Mapping[str, str]) -> str:
        values = {
            name: value.translated(catalogue) if isinstance(value, Text) else value
            for name, value in self.values.items()
        }
        return catalogue.get(self.template, self.template) % values

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Text) and (self.template, self.values) == (other.template, other.values)

    def __hash__(self) -> int:
        self._hash = self._hash or hash((self.template, *self.values.values()))
        return self._hash

    def __reduce__(self) -> tuple[object, ...]:
        """Leave the cached hash out of a pickle, since another process hashes strings differently."""
        return partial(Text, self.template, **self.values), ()

    def __str__(self) -> str:
        return self.translated({})


def joined(first: Text, *others: Text) -> Text:
    """Put whole sentences one after another."""
    return Text("%(first)s %(rest)s", first=first, rest=joined(*others)) if others else first


def quoted(typed: object, limit: int = 40) -> str:
    """Quote what somebody typed, made short and printable enough to repeat in a message."""
    text = str(typed)
    shown = "".join(letter if letter.isprintable() else "\ufffd" for letter in text[:limit])
    return f"“{shown}{'…' if len(text) > limit else ''}”"
