import re
from ipaddress import ip_address
from typing import NamedTuple

import segno
from markupsafe import Markup


class Invitation(NamedTuple):
    """A link to hand to another device."""

    link: str

    @property
    def qr_code(self) -> Markup:
        return Markup(segno.make(self.link, micro=False).svg_inline(omitsize=True, border=3, light="#fff"))

    @property
    def only_works_here(self) -> bool:
        host = re.sub(r":[0-9]+$", "", self.link.split("/")[2]).strip("[]").lower()
        try:
            address = ip_address(host)
        except ValueError:
            return host == "localhost" or host.endswith(".localhost")
        return address.is_loopback or address.is_unspecified
