"""The access that a route declares for itself. A route that declares none serves nobody."""

from collections.abc import Callable
from enum import Enum, auto
from typing import TypeVar

F = TypeVar("F", bound=Callable[..., object])


class Access(Enum):
    """A decorator for a route's function. It goes below the router's own."""

    ANYBODY = auto()
    """It tells the asker of nobody but themselves, and those in their own rooms."""
    PERSON = auto()
    """The same, and it needs a person."""
    LOBBY = auto()
    """It also tells of the listed games that the asker may find."""
    TV = auto()
    """The same, and it refuses a banned person."""
    LINK = auto()
    """Whoever names a room or a person gets what `app/access.py` shows them."""
    TOURNAMENT = auto()
    """The same for a tournament, if the site has them."""
    CODE = auto()
    """It is for whoever has a secret code or link, which the route checks."""
    HOST = auto()
    """It is for the site's host. To anybody else it is an unknown address."""

    def __call__(self, endpoint: F) -> F:
        declared[endpoint] = self
        return endpoint


declared: dict[object, Access] = {}
