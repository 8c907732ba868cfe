"""The errors that refuse a request. `code` is stable for programs; `text` names the cause for a player."""

from app.text import Text


class Refusal(Exception):
    def __init__(self, code: str, text: Text) -> None:
        super().__init__(code, text)
        self.code = code
        self.text = text

    def __str__(self) -> str:
        return str(self.text)


class Malformed(Refusal):
    """The request can't be read, or names something that is not on offer."""


class Illegal(Refusal):
    """The rules of the game forbid the move."""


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
