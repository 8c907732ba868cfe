from typing import NamedTuple

MAX_DEVICES = 20
"""Beyond these, the one that was used longest ago is signed out."""
PROGRAM = "program"

# The first that is found counts, since most browsers name others too.
_SYSTEMS = {
    "iPhone": "iPhone",
    "iPad": "iPad",
    "Android": "Android",
    "CrOS": "Chromebook",
    "Macintosh": "Mac",
    "Windows": "Windows",
    "Linux": "Linux",
}
_BROWSERS = {
    "Edg": "Edge",
    "OPR/": "Opera",
    "SamsungBrowser": "Samsung Internet",
    "Firefox": "Firefox",
    "FxiOS": "Firefox",
    "Chrome": "Chrome",
    "CriOS": "Chrome",
    "Safari": "Safari",
}


class Device(NamedTuple):
    hash: str
    """The hash of its cookie or token."""
    label: str
    seen_at: float = 0
    """When it was last used, by the wall clock and to within a few hours."""

    @property
    def id(self) -> str:
        return self.hash[:16]


def label_of(user_agent: str) -> str:
    """Name the system and browser in our own words, so that no text of the header is stored."""
    found = (
        next((name for marker, name in known.items() if marker in user_agent), None)
        for known in (_SYSTEMS, _BROWSERS)
    )
    return " · ".join(filter(None, found))
