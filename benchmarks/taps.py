"""Measures in Chromium how soon a tap shows on screen: `scripts/uv run -m benchmarks.taps`."""

import argparse
from statistics import median

from playwright.sync_api import sync_playwright

from benchmarks import servers
from benchmarks.games import as_taps, random_game
from benchmarks.relay import Relay
from benchmarks.report import HEADING, Row
from tests.chromium import launch

ROUND_TRIP = 0.8
# `shown` times each tap until the next frame ends. `stored` times a move's last tap until the server's
# board is drawn.
STOPWATCH = """() => {
    Object.assign(window, {shown: [], stored: []});
    addEventListener("pointerup", ({timeStamp}) => (window.liftedAt = timeStamp), true);
    const note = (times) => times.push(performance.now() - liftedAt);
    const soon = (times) => requestAnimationFrame(() => setTimeout(note, 0, times));
    document.addEventListener("turn:tapped", () => soon(shown));
    document.addEventListener("turn:new", () => soon(stored));
}"""


def tap_to_frame() -> Row:
    with servers.pylos() as site, Relay(site.port, 0) as relay, sync_playwright() as playwright:
        page = launch(playwright).new_page(viewport={"width": 390, "height": 844}, has_touch=True)
        page.goto(page.request.post(f"{relay.url}/rooms", form={"both": "on"}).url)
        page.evaluate(STOPWATCH)
        relay.round_trip = ROUND_TRIP
        for ply, taps in enumerate(as_taps(random_game(3)), 1):
            for tap in taps.split("+"):
                page.tap("#done" if tap == "done" else f"[data-target='{tap}']")
            page.wait_for_selector(f"#board[data-ply='{ply}']")
        shown, stored = page.evaluate("[shown, stored]")
    return Row(
        "a tap to its frame, at an 800 ms round trip",
        f"{median(shown):.0f} ms, at worst {max(shown):.0f}",
        f"{median(stored):.0f} ms",
        median(shown) / median(stored),
        target=("at most 50 ms", max(shown) <= 50),
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="benchmarks.taps")
    parser.add_argument("--commit", help="measure the site of this commit, not that of the working tree")
    with servers.from_commit(parser.parse_args().commit):
        print(HEADING, tap_to_frame(), sep="\n")
