"""Checks that a page works by keyboard and meets WCAG."""

import pytest
from axe_playwright_python.sync_playwright import Axe

WCAG = {"runOnly": {"type": "tag", "values": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]}}


def tab_to(page, selector):
    """Presses Tab until the element has the focus."""
    for _ in range(60):
        page.keyboard.press("Tab")
        if page.locator(f"{selector}:focus").count():
            return
    pytest.fail(f"Tab never reached {selector}")


def accessibility_problems(page):
    """Returns axe's findings in both colour schemes, and reports a page wider than its screen."""
    faults = []
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
        for found in Axe().run(page, options=WCAG).response["violations"]:
            faults.append(
                (page.url, scheme, found["id"], [node["html"][:120] for node in found["nodes"][:3]])
            )
    if page.evaluate("document.documentElement.scrollWidth > document.documentElement.clientWidth"):
        faults.append((page.url, "too wide"))
    return faults
