"""Posts to push services, through the environment's proxy if there is one."""

import asyncio
import logging
from urllib.request import getproxies, proxy_bypass

import httpx
from socksio import SOCKSError

from app.logs import warn_now_and_then

log = logging.getLogger("pylos.push")

_LOOPBACK = "localhost", "127.0.0.1", "::1"


class PushClient:
    def __init__(self, timeout: float, connections: int) -> None:
        self._timeout, self._limits = timeout, httpx.Limits(max_connections=connections)
        self._certificates, self._proxies = httpx.create_ssl_context(), getproxies()
        self._by_proxy: dict[str | None, httpx.AsyncClient] = {}

    async def post(
        self, endpoint: str, headers: dict[str, str], body: bytes
    ) -> tuple[int | None, str | None]:
        """Return the status and `Retry-After`. The answer's body is never read."""
        try:
            async with (
                asyncio.timeout(self._timeout),
                self._client_for(httpx.URL(endpoint)).stream(
                    "POST", endpoint, headers=headers, content=body
                ) as response,
            ):
                return response.status_code, response.headers.get("retry-after")
        except (httpx.HTTPError, httpx.InvalidURL, SOCKSError, TimeoutError):
            return None, None
        except ValueError:
            warn_now_and_then(log, "the proxy in the environment must be an http, https or socks5 address")
            return None, None

    async def close(self) -> None:
        for client in self._by_proxy.values():
            await client.aclose()

    def _client_for(self, url: httpx.URL) -> httpx.AsyncClient:
        """httpx could read the environment itself, but fails on an IPv6 network in `NO_PROXY`."""
        is_direct = url.host in _LOOPBACK or proxy_bypass(url.host)
        proxy = None if is_direct else self._proxies.get(url.scheme) or self._proxies.get("all")
        if proxy not in self._by_proxy:
            self._by_proxy[proxy] = httpx.AsyncClient(
                proxy=proxy and (proxy if "://" in proxy else f"http://{proxy}"),
                verify=self._certificates,
                trust_env=False,
                timeout=self._timeout,
                limits=self._limits,
            )
        return self._by_proxy[proxy]
