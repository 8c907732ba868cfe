"""The socket of a page. It sends the parts of the page that have changed, and the badge."""

from collections.abc import Callable, Mapping

from fastapi import WebSocket

from app.refusals import NotFound
from app.web.http.assets import RELEASE
from app.web.http.badge import Badge, badge_of
from app.web.http.languages import language_of
from app.web.http.rendering import fragment, standing_part
from app.web.http.sockets import HEARTBEAT_EVERY, LiveSocket
from app.web.http.visitors import person_of
from pylos.text import Text

Parts = Mapping[str, str]
"""Pieces of HTML by name. Each names the element that it replaces."""


def another_page() -> NotFound:
    """A page's script reloads it when the socket closes as "not found"."""
    return NotFound("another_release", Text("There is no page at this address."))


class LivePage(LiveSocket):
    def __init__(self, socket: WebSocket) -> None:
        super().__init__(socket)
        self.language, self.badge = language_of(socket), Badge()
        self._sent: dict[str, int] = {}  # Hashes, since the text would cost 20 KB for each spectator.

    async def serve(
        self, parts: Callable[[], Parts], here: str | None = None, heartbeat: float | None = HEARTBEAT_EVERY
    ) -> None:
        """Send each part that differs from the last one of its name. A part that is left out stays as it is.

        The badge doesn't count the room `here`.
        """
        # Only a browser sends an origin.
        if "origin" in self.socket.headers and self.socket.query_params.get("release") != RELEASE:
            raise another_page()
        await self.watch_inbox()
        # A ban makes the socket connect again, so this is read only once.
        person = person_of(self.socket)
        standing = {"standing": standing_part(self.language, person, self.site.names.words)} if person else {}

        def update() -> str:
            inbox = self.inbox
            self.badge = badge_of(inbox, here) if inbox.person else self.badge
            changed = [html for name, html in {**parts(), **standing}.items() if self._is_new(name, html)]
            if inbox.person and self._is_new("badge", self.badge):
                changed.append(fragment(self.language, "http/badge.html", self.badge))
            return "".join(changed)

        await self.run(update, heartbeat)

    def _is_new(self, name: str, part: object) -> bool:
        before, self._sent[name] = self._sent.get(name), hash(part)
        return before != self._sent[name]
