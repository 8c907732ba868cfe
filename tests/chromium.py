"""Finding a browser. `python -m tests.chromium` fails if there is none."""

import os
import shutil

from playwright.sync_api import Browser, Playwright, sync_playwright

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


def launch(playwright: Playwright) -> Browser:
    found = [
        os.environ.get("CHROMIUM"),
        *map(shutil.which, ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")),
    ]
    # Without any of them, Playwright uses the one it fetched.
    return playwright.chromium.launch(executable_path=next(filter(None, found), None), args=QUIET)


if __name__ == "__main__":
    with sync_playwright() as playwright:
        launch(playwright).close()
