"""The site's own reasons to refuse a request."""

from pylos.refusals import Refusal


class Unidentified(Refusal):
    """The sender holds no seat here."""


class Forbidden(Refusal):
    """The sender is not allowed to do this."""


class NotFound(Refusal):
    pass


class Conflict(Refusal):
    """The room is not as the sender thought."""


class Damaged(Refusal):
    """What is stored can't be read."""


class TooLarge(Refusal):
    pass


class TooOften(Refusal):
    pass


class Unavailable(Refusal):
    """Nothing is wrong with the request; it may work in a moment."""
