"""The allowlist of push services. An endpoint comes from a visitor, so it is parsed strictly."""

import re

DEFAULT_ORIGINS = (
    "https://fcm.googleapis.com,https://jmt17.google.com,https://updates.push.services.mozilla.com,"
    "https://*.push.apple.com,https://*.notify.windows.com"
)

_ORIGIN = r"(https?)://((?:[a-z0-9-]+\.)*[a-z0-9-]+|\[[0-9a-f:]+\])(?::([0-9]{1,5}))?"
_ENDPOINT = re.compile(rf"{_ORIGIN}(?:/[!-~]*)?", re.IGNORECASE | re.ASCII)
_USUAL_PORTS = {"http": 80, "https": 443}


def origin_of(endpoint: str) -> str | None:
    """Returns the origin (RFC 6454), or `None` for a URL that two parsers might read differently."""
    if not (parts := _ENDPOINT.fullmatch(endpoint)):
        return None
    scheme, host = parts[1].lower(), parts[2].lower()
    port = int(parts[3] or _USUAL_PORTS[scheme])
    return f"{scheme}://{host}" if port == _USUAL_PORTS[scheme] else f"{scheme}://{host}:{port}"


def parse_origins(setting: str) -> list[str]:
    """Parses origins separated by commas, or raises `ValueError`. `*.` matches every subdomain."""
    origins = []
    for entry in filter(None, (each.strip().rstrip("/") for each in setting.split(","))):
        plain = entry.replace("://*.", "://", 1)
        if not (origin := origin_of(plain)) or plain.count("/") != 2:
            raise ValueError("give origins with commas between, like https://push.example.org")
        origins.append(origin if plain == entry else origin.replace("://", "://*."))
    return origins


def is_allowed(endpoint: str, setting: str) -> bool:
    origin = origin_of(endpoint) or ""
    return any(
        re.fullmatch(re.escape(listed).replace(r"\*", "[a-z0-9.-]+"), origin)
        for listed in parse_origins(setting)
    )
