"""Where the site is, and who can reach it there."""

import socket
from collections.abc import Callable
from functools import lru_cache
from ipaddress import ip_address
from typing import Literal
from urllib.parse import urlsplit

import psutil
from cachetools import TTLCache, cached

Reach = Literal["anywhere", "network", "here"]

_HOME_DOMAINS = ".local", ".lan", ".home", ".internal", ".home.arpa", ".localdomain", ".fritz.box"
_VIRTUAL = "docker", "br-", "veth", "virbr", "vbox", "virtualbox", "vmnet", "vmware", "bridge", "lxc", "lxd"
_TUNNELS = "tun", "utun", "tap", "wg", "tailscale", "zt"


@lru_cache(maxsize=256)
def reach_of(url: str) -> Reach:
    try:
        host = urlsplit(url).hostname or ""
    except ValueError:
        return "here"
    try:
        address = ip_address(host)
    except ValueError:
        if f".{host}".endswith(".localhost"):
            return "here"
        return "network" if "." not in host or host.endswith(_HOME_DOMAINS) else "anywhere"
    if address.is_loopback or address.is_unspecified:
        return "here"
    return "anywhere" if address.is_global else "network"


@cached(TTLCache(1, ttl=10))  # A laptop changes networks.
def network_addresses() -> list[str]:
    """List this machine's IPv4 addresses. The real interface that has received most comes first."""
    states, traffic = psutil.net_if_stats(), psutil.net_io_counters(pernic=True)
    ranked = [
        (name.lower().startswith(_TUNNELS), -traffic[name].bytes_recv if name in traffic else 0, each.address)
        for name, addresses in psutil.net_if_addrs().items()
        if name in states and states[name].isup and not name.lower().startswith(_VIRTUAL)
        for each in addresses
        if each.family == socket.AF_INET and not each.address.startswith(("127.", "169.254."))
    ]
    return [address for *_, address in sorted(ranked)]


class Addresses:
    """They come from the way in which the server was started, and never from a request."""

    def __init__(self, host: str = "127.0.0.1", port: int = 8000, has_a_tunnel: bool = False) -> None:
        self.has_a_tunnel, self._port = has_a_tunnel, port
        self.is_everywhere = host in ("0.0.0.0", "::", "")
        name = "127.0.0.1" if self.is_everywhere else f"[{host}]" if ":" in host else host
        self.own = f"http://{name}:{port}"
        self.tunnel: str | None = None
        self.listeners: list[Callable[[], object]] = []

    @property
    def on_the_network(self) -> list[str]:
        if self.is_everywhere:
            return [f"http://{address}:{self._port}" for address in network_addresses()]
        return [] if reach_of(self.own) == "here" else [self.own]

    @property
    def shared(self) -> str | None:
        return self.tunnel or next(iter(self.on_the_network), None)

    def set_tunnel(self, address: str | None) -> None:
        self.tunnel = address
        for listener in self.listeners:
            listener()
