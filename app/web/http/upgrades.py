"""Serves a request that offers another protocol, such as `Upgrade: h2c`, as plain HTTP/1.1.

httptools stops at the end of such a request's headers, and uvicorn then serves it without its body.
"""

import sys

from httptools import HttpParserUpgrade, HttpRequestParser
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol


class PlainHttpProtocol(HttpToolsProtocol):
    plain_head = b""
    """The request's head without its offer, until that has been parsed again."""
    _body_at = 0

    def data_received(self, data: bytes) -> None:
        super().data_received(data)
        while self.plain_head:
            data, self.plain_head = self.plain_head + data[self._body_at :], b""
            self.parser = HttpRequestParser(self)
            super().data_received(data)

    def on_headers_complete(self) -> None:
        method = self.parser.get_method()
        if not self.parser.should_upgrade() or self._should_upgrade() or method == b"CONNECT":
            super().on_headers_complete()
            return
        lines = [b"%b: %b" % header for header in self.headers if header[0] != b"upgrade"]
        start = b"%b %b HTTP/%b" % (method, self.url, self.parser.get_http_version().encode())
        self.plain_head = b"\r\n".join([start, *lines, b"", b""])

    def on_message_complete(self) -> None:
        if not self.plain_head:
            super().on_message_complete()

    def _unsupported_upgrade_warning(self) -> None:
        """uvicorn calls this while it handles the parser's exception, which says where the head ended."""
        if isinstance(stopped := sys.exception(), HttpParserUpgrade):
            self._body_at = stopped.args[0]
