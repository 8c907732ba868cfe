from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from benchmarks.relay import Relay
from tests.browser.actions import WATCH_SOCKETS
from tests.chromium import launch

expect.set_options(timeout=15_000)


@pytest.fixture(scope="package")
def playwright():
    """Runs Playwright for this package only, since `asyncio.run` in other tests fails while it is open."""
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="package")
def browser(playwright):
    """Launches one Chromium, which all of a worker's tests share."""
    with launch(playwright) as browser:
        yield browser


@pytest.fixture
def visit(browser):
    """Opens a URL as a new visitor.

    A script error, a CSP violation or a request to another host fails the test.
    """
    contexts, faults = [], []

    def visit(url, **options):
        context = browser.new_context(**{"viewport": {"width": 1280, "height": 800}, **options})
        contexts.append(context)
        context.set_default_timeout(15_000)
        context.add_init_script(WATCH_SOCKETS)
        context.on("weberror", lambda error: faults.append(error.error))
        context.on("console", lambda line: "Content Security" in line.text and faults.append(line.text))
        context.on("request", lambda to: urlsplit(to.url).hostname != "127.0.0.1" and faults.append(to.url))
        page = context.new_page()
        page.goto(url)
        return page

    yield visit
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def relay(server):
    """Runs a TCP proxy to the shared server. A test can cut it, or slow it by setting `round_trip`."""
    with Relay(server.port, 0) as relay:
        yield relay
