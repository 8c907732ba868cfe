"""Finds and launches Chromium. `python -m tests.chromium` fails if there is none."""

import os
import shutil

from playwright.sync_api import Browser, Playwright, sync_playwright

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


def launch(playwright: Playwright, whole: bool = False, options=()) -> Browser:
    """Launches the lighter headless shell if there is one, unless the `whole` browser is needed."""
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")[whole:]
    found = next(filter(None, [os.environ.get("CHROMIUM"), *map(shutil.which, names)]), None)
    # Without any of them, Playwright uses the one it fetched.
    return playwright.chromium.launch(
        executable_path=found, channel=None if found else "chromium", args=[*QUIET, *options]
    )


if __name__ == "__main__":
    with sync_playwright() as playwright:
        launch(playwright, whole=True).close()
