"""Compares the server's CPU time with that of the last release, during a real game.

Both servers run at once with their default settings, so that noise affects them alike. The games are played
in Chromium through the public page hooks, so each version's pages send whatever they really send.
"""

import asyncio
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks import servers
from benchmarks.clients import HOST
from benchmarks.games import as_taps, random_game
from benchmarks.report import Row
from tests.chromium import launch

BASELINE_COMMIT = "1475516"
SECONDS_PER_MOVE = 1.0
SECONDS_TO_SETTLE = 3
SECONDS_IDLE = 30


@contextmanager
def _both_versions() -> Iterator[tuple[servers.Server, servers.Server]]:
    """Starts the server being measured and the baseline, in that order."""
    with (
        servers.pylos(rate_limits=True) as site,
        servers.from_commit(BASELINE_COMMIT),
        servers.pylos(rate_limits=True) as baseline,
    ):
        yield site, baseline


def _cpu_seconds_during(work: Callable[[], None], both: Sequence[servers.Server]) -> list[float]:
    time.sleep(SECONDS_TO_SETTLE)
    before = [server.cpu_seconds() for server in both]
    work()
    return [server.cpu_seconds() - start for server, start in zip(both, before, strict=True)]


class _Players:
    """Two players on one server, each with a browser context of their own."""

    def __init__(self, browser: Browser, server: servers.Server) -> None:
        self._url = f"http://{HOST}:{server.port}"
        # On a small screen, the baseline asks for a second tap to confirm each move.
        self._pages: list[Page] = [
            browser.new_page(viewport={"width": 1100, "height": 800}, reduced_motion="reduce") for _ in (0, 1)
        ]

    def start_game(self) -> None:
        light, dark = self._pages
        room = light.request.post(f"{self._url}/rooms", form={"side": "light", "clock": "10+5"}).url
        light.goto(room)
        dark.goto(room)
        dark.locator("[data-action=sit]").first.click()
        light.wait_for_selector("#board [data-target]")

    def play(self, taps: str, ply: int) -> None:
        """Clicks a move, and waits until both pages show it."""
        for tap in taps.split("+"):
            self._pages[ply % 2].click(
                "[data-action=done]" if tap == "done" else f"#board [data-target='{tap}']"
            )
        for page in self._pages:
            page.wait_for_selector(f"#board[data-ply='{ply + 1}']")


def _play_on_both(both: Sequence[_Players], moves: Sequence[str], seconds_per_move: float) -> None:
    """Plays the same moves on each server in turn."""
    for ply, taps in enumerate(moves):
        for players in both:
            due = time.monotonic() + seconds_per_move / len(both)
            players.play(taps, ply)
            time.sleep(max(0, due - time.monotonic()))


def _paced_move() -> list[Row]:
    warm_up, moves = as_taps(random_game(0).until(30)), as_taps(random_game(1))
    with _both_versions() as both, sync_playwright() as playwright:
        browser = launch(playwright)
        players = [_Players(browser, server) for server in both]
        for each in players:
            each.start_game()
        _play_on_both(players, warm_up, 0)
        for each in players:
            each.start_game()
        started = time.monotonic() + SECONDS_TO_SETTLE
        ours, theirs = _cpu_seconds_during(lambda: _play_on_both(players, moves, SECONDS_PER_MOVE), both)
        pace = (time.monotonic() - started) / len(moves)
        idle = _cpu_seconds_during(lambda: time.sleep(SECONDS_IDLE), both)
    ours, theirs = ours / len(moves), theirs / len(moves)
    our_idle, their_idle = (seconds / SECONDS_IDLE * pace for seconds in idle)
    # A busy machine plays more slowly, and then each move includes more idle work. So the row gives the pace.
    measure = f"CPU time for a page's move, one every {pace:.1f} s, against `{BASELINE_COMMIT}`"
    return [
        Row.of_times(measure, ours, theirs, at_most=0.7),
        Row.of_times(
            "the same, less what the server spends with the pages open and no moves",
            ours - our_idle,
            theirs - their_idle,
        ),
    ]


async def against_the_release() -> list[Row]:
    """Plays a whole timed game at a person's pace. All that the server does between moves counts too."""
    # Playwright's synchronous API refuses a thread in which an event loop is running.
    return await asyncio.to_thread(_paced_move)
