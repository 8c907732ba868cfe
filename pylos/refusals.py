"""The errors that refuse a move or a record. `code` is stable for programs; `text` names the cause."""

from pylos.text import Text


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
