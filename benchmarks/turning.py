"""Measures in Chromium how smoothly a board turns: `scripts/uv run -m benchmarks.turning`."""

from playwright.sync_api import Page, sync_playwright

from benchmarks import servers
from benchmarks.clients import HOST
from benchmarks.report import HEADING, Row
from pylos.rules.family import game_of
from pylos.rules.history import History
from tests.chromium import launch

SLOWDOWN = 4
TARGETS = {4: 50, 8: 30}
# For three seconds, each frame moves the pointer on at a finger's pace. It is pressed only if `turns`.
FRAMES_A_SECOND = """async (turns) => {
    const surface = document.getElementById("surface");
    const send = (type, x, y) => surface.dispatchEvent(
        new PointerEvent(type, {bubbles: true, isPrimary: true, clientX: x, clientY: y})
    );
    if (turns) send("pointerdown", 0, 200);
    const start = await new Promise(requestAnimationFrame);
    let [frames, elapsed] = [0, 0];
    for (; elapsed < 3000; frames++) {
        send("pointermove", 20 + elapsed / 4, 200 + 30 * Math.sin(elapsed / 400));
        elapsed = await new Promise(requestAnimationFrame) - start;
    }
    if (turns && !document.querySelector("#turned > *")) throw new Error("the board did not turn");
    send("pointerup", 0, 0);
    return 1000 * frames / elapsed;
}"""


def _nearly_full(size: int) -> History:
    game = game_of(size=size)
    return History.of(game, game.pyramid.names[:-4])


def _row(page: Page, url: str, size: int) -> Row:
    history = _nearly_full(size)
    room = page.request.post(
        f"{url}/api/rooms", data={"size": size, "moves": history.moves, "seat": 0}
    ).json()
    page.request.post(f"{url}/api/rooms/{room['id']}/seats")
    page.goto(f"{url}/r/{room['id']}", wait_until="networkidle")
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
    still, turning = (page.evaluate(FRAMES_A_SECOND, turns) for turns in (False, True))
    spheres = history.position.occupied.bit_count()
    return Row(
        f"turning {size}×{size} with {spheres} spheres on a slowed CPU, against standing still",
        f"{turning:.0f} frames a second",
        f"{still:.0f}",
        turning / still,
        target=(f"at least {TARGETS[size]}", turning >= TARGETS[size]),
    )


if __name__ == "__main__":
    with servers.pylos() as site, sync_playwright() as playwright:
        browser = launch(playwright)
        print(HEADING)
        for size in TARGETS:
            page = browser.new_page(viewport={"width": 390, "height": 844}, has_touch=True)
            print(_row(page, f"http://{HOST}:{site.port}", size))
