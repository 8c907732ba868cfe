from typing import NamedTuple

import segno
from markupsafe import Markup
from starlette.requests import HTTPConnection

from app.addresses import Reach, reach_of
from app.web.http.site import public_origin, site_of


class Invitation(NamedTuple):
    """A link to hand to another device."""

    link: str
    has_a_tunnel: bool

    @property
    def qr_code(self) -> Markup:
        return Markup(segno.make(self.link, micro=False).svg_inline(omitsize=True, border=3, light="#fff"))

    @property
    def reach(self) -> Reach:
        return reach_of("/".join(self.link.split("/")[:3]))

    @property
    def address(self) -> str:
        """The site's, as somebody types it."""
        return self.link.split("/")[2]

    def to(self, path: str) -> "Invitation":
        return self._replace(link=self.link + path)


def invitation_to(connection: HTTPConnection, path: str = "") -> Invitation:
    return Invitation(public_origin(connection) + path, site_of(connection).addresses.has_a_tunnel)
