"""Sentences for players, kept apart from their values until the reader's language is known."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple


class Catalogue(NamedTuple):
    """One language. A sentence has one form, or one for each of the language's plurals."""

    forms: Mapping[str, tuple[str, ...]] = {}
    plural_of: Callable[[int], int] = lambda count: int(count != 1)
    decimal_mark: str = "."

    def number(self, value: float) -> str:
        return f"{value:g}".replace(".", self.decimal_mark)


ENGLISH = Catalogue()


class Text:
    __slots__ = ("_hash", "template", "values")

    def __init__(self, template: str, /, **values: object) -> None:
        self.template = template
        self.values = values
        self._hash = 0

    def translated(self, catalogue: Catalogue) -> str:
        return self._form(catalogue) % {
            name: _written(value, catalogue) for name, value in self.values.items()
        }

    def _form(self, catalogue: Catalogue) -> str:
        return catalogue.forms.get(self.template, (self.template,))[0]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Text) and (self.template, self.values) == (other.template, other.values)

    def __hash__(self) -> int:
        self._hash = self._hash or hash((self.template, *self.values.values()))
        return self._hash

    def __reduce__(self) -> tuple[object, ...]:
        """Leave the cached hash out of a pickle, since another process hashes strings differently."""
        return partial(Text, self.template, **self.values), ()

    def __str__(self) -> str:
        return self.translated(ENGLISH)


class Plural(Text):
    """A sentence whose words depend on the number `n`."""

    __slots__ = ("_count", "_singular")

    def __init__(self, singular: str, plural: str, /, n: float, **values: object) -> None:
        super().__init__(plural, n=n, **values)
        self._singular, self._count = singular, n

    def _form(self, catalogue: Catalogue) -> str:
        if self._singular not in catalogue.forms:
            return self._singular if self._count == 1 else self.template
        return catalogue.forms[self._singular][
            -1 if self._count % 1 else catalogue.plural_of(int(self._count))
        ]

    def __reduce__(self) -> tuple[object, ...]:
        return partial(Plural, self._singular, self.template, **self.values), ()  # type: ignore[arg-type]


def _written(value: object, catalogue: Catalogue) -> object:
    if isinstance(value, Text):
        return value.translated(catalogue)
    return catalogue.number(value) if isinstance(value, float) else value


def joined(first: Text, *others: Text) -> Text:
    """Put whole sentences one after another."""
    return Text("%(first)s %(rest)s", first=first, rest=joined(*others)) if others else first


def quoted(typed: object, limit: int = 40) -> Text:
    """Quote what somebody typed, made short and printable enough to repeat in a message."""
    text = str(typed)
    shown = "".join(letter if letter.isprintable() else "\ufffd" for letter in text[:limit])
    return Text("“%(text)s”", text=shown + "…" * (len(text) > limit))
