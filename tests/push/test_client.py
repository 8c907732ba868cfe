"""The contact that a push names, and the proxy that it goes through."""

import asyncio
import gc
import socket
from concurrent.futures import ThreadPoolExecutor

import jwt
import pytest

from app.live.background.push_client import PushClient
from app.push.messages import NO_CONTACT, Message, RequestBuilder, Subscription, new_secret
from app.push.responses import delivery_result


@pytest.mark.parametrize(
    ("contact", "site", "named"),
    [
        (None, "pylos.school.org", "https://pylos.school.org"),
        ("mailto:host@school.org", "localhost", "mailto:host@school.org"),
        ("mailto:host@localhost", "school.org:8443", "https://school.org:8443"),
        *(
            (None, site, NO_CONTACT)
            for site in ("localhost:8000", "192.168.1.4", "[::1]", "pi.local", "a.invalid")
        ),
    ],
)
def test_the_contact_is_one_that_apple_accepts(service, contact, site, named):
    given = service.browser().subscription
    subscription = Subscription(given["endpoint"], *given["keys"].values(), "en", site)
    headers, _ = RequestBuilder(new_secret(), contact).request_for(
        subscription, Message("", "", "/", 1, True)
    )
    token = headers["authorization"].removeprefix("vapid t=").partition(",")[0]
    assert jwt.decode(token, options={"verify_signature": False})["sub"] == named


def test_microsofts_throttling_is_tried_again():
    assert delivery_result(406) == "again"


@pytest.mark.parametrize(("scheme", "greeting"), [("socks5", b"\x05"), ("http", b"CONNECT push.invalid:443")])
# httpcore leaves the socket of a failed SOCKS handshake to the garbage collector.
@pytest.mark.filterwarnings("ignore::ResourceWarning")
def test_a_push_goes_through_the_environments_proxy(monkeypatch, scheme, greeting):
    def first_bytes():
        with proxy.accept()[0] as connection:
            return connection.recv(100)

    async def post():
        client = PushClient(5, 1)
        try:
            return await client.post("https://push.invalid/1", {}, b"")
        finally:
            await client.close()

    with socket.create_server(("127.0.0.1", 0)) as proxy, ThreadPoolExecutor() as pool:
        proxy.settimeout(10)
        monkeypatch.setenv("https_proxy", "")
        monkeypatch.setenv("all_proxy", f"{scheme}://127.0.0.1:{proxy.getsockname()[1]}")
        monkeypatch.setenv("no_proxy", "fd00::/8")
        heard = pool.submit(first_bytes)
        assert pool.submit(asyncio.run, post()).result() == (None, None)
        assert heard.result().startswith(greeting)
    gc.collect()
