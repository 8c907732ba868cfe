"""Jinja, with the work that is the same for every page done once, when a template is compiled."""

from collections.abc import Iterator, MutableMapping
from typing import Any

from jinja2 import Environment
from jinja2.ext import Extension
from jinja2.lexer import Token, TokenStream


class Templates(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Every render and import copies them, and copying Jinja's ChainMap was a sixth of a frame's cost."""
        return {**self.globals, **(d or {})}


class FoldedCalls(Extension):
    """Puts the result in place of `_("words")` and `asset("path")`. Each language has its own environment."""

    def filter_stream(self, stream: TokenStream) -> Iterator[Token]:
        tokens: list[Token] = []
        for token in stream:
            tokens.append(token)
            match [(each.type, each.value) for each in tokens[-4:]]:
                case [("name", "_" | "asset" as name), ("lparen", _), ("string", text), ("rparen", _)]:
                    function: Any = self.environment.globals[name]
                    tokens[-4:] = [Token(token.lineno, "string", function(text))]
        return iter(tokens)
