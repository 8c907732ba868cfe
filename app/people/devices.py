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
    """Of its secret."""
    label: str
    seen_at: float = 0
    """By the wall clock, to within a few hours."""

    @property
    def id(self) -> str:
        return self.hash[:16]


def label_of(user_agent: str) -> str:
    """Only our own words, and none of the header's."""
    found = (
        next((name for sign, name in known.items() if sign in user_agent), None)
        for known in (_SYSTEMS, _BROWSERS)
    )
    return " · ".join(filter(None, found))
