"""What people do on a page."""

import re

from playwright.sync_api import expect

from tests.players import eventually

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
BEFORE_A_SQUARE = ["1a1", "1d4", "1a2", "1d3", "1b1", "1d2"]
BEFORE_A_RAISE = ["1a1", "1a2", "1b2", "1b1", "1d4", "1d3"]

# The `visit` fixture runs this before each page's own scripts. It only observes the browser's WebSockets.
WATCH_SOCKETS = """
    window.socketsWithMessages = [];
    window.WebSocket = class extends WebSocket {
        constructor(...options) {
            super(...options);
            this.addEventListener("message", () => socketsWithMessages.push(this), { once: true });
        }
    };
"""


def wait_until(page, condition):
    """Waits for a condition in Python, while letting Playwright deliver the page's events."""
    eventually(lambda: condition() or page.wait_for_timeout(1))


def phone(width, height):
    return PHONE | {"viewport": {"width": width, "height": height}}


def press(page, action):
    page.locator(f"[data-action={action}]").first.click()


def target(page, cell):
    return page.locator(f'#board [data-target="{cell}"]')


def targets(page):
    return {found.get_attribute("data-target") for found in page.locator("[data-target]").all()}


def spheres(page):
    pairs = page.eval_on_selector_all("[data-cell]", "all => all.map(s => [s.dataset.cell, +s.dataset.seat])")
    return dict(pairs)


def at_ply(page, ply):
    expect(page.locator("svg#board")).to_have_attribute("data-ply", str(ply))


def says(page, text):
    expect(page.locator("#status")).to_contain_text(text, use_inner_text=True)


def room_id(page):
    return re.search(r"/r/(\w+)", page.url)[1]


def click_move(page, move, ply):
    """Clicks a whole turn on a page that shows `ply`."""
    at_ply(page, ply)
    for cell in re.split("[-x]", move):
        target(page, cell).click()
        page.wait_for_load_state()  # without JavaScript, each tap loads a page
    if page.locator("[data-action=done]").count():
        press(page, "done")
    at_ply(page, ply + 1)


def middle(element):
    box = element.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def point_of(page, cell, across=0, down=0):
    """Where a cell is on the screen, whatever is drawn there. Offsets are in hundredths of a sphere."""
    return page.evaluate(
        """([cell, x, y]) => {
            const toScreen = document.getElementById(`on-${cell}`).getScreenCTM();
            const point = new DOMPoint(x, y).matrixTransform(toScreen);
            return [point.x, point.y];
        }""",
        [cell, across, down],
    )


def touch(page, *points, pace=0):
    """A finger waits for nothing: it comes down on whatever is there. A point may be a cell's name."""
    for number, point in enumerate([point_of(page, p) if isinstance(p, str) else p for p in points]):
        page.wait_for_timeout(pace if number else 0)
        page.touchscreen.tap(*point)


def touch_twice(page, element, gap=120):
    expect(element).to_be_enabled()
    element.hover(trial=True)
    touch(page, *[middle(element)] * 2, pace=gap)


def submit_twice(page, button):
    """The form's request waits for the second tap, since Playwright hangs on a tap that meets a page load."""
    held = []
    page.route(button.evaluate("(button) => button.form.action"), lambda route: held.append(route), times=1)
    touch_twice(page, button)
    wait_until(page, lambda: held)
    held[0].continue_()


def is_live(page):
    """Waits until the page has an open WebSocket on which a message has arrived."""
    page.wait_for_function("() => socketsWithMessages.some((socket) => socket.readyState === WebSocket.OPEN)")


def sit_down(visit, client, seat=0, device=None, via=None, query="", **options):
    """A page in `seat`, and a function that plays the other seat through JSON."""
    made = client.post("/api/rooms", json={"seat": 1 - seat, **options}).raise_for_status().json()
    page = visit(f"{via.url}/r/{made['id']}{query}" if via else made["url"] + query, **(device or {}))
    press(page, "sit")
    expect(page.locator(".invitation")).to_have_count(0)
    is_live(page)

    def opponent(command, **body):
        headers = {"authorization": f"Bearer {made['token']}"}
        return client.post(
            f"/api/rooms/{made['id']}/{command}", json=body or None, headers=headers
        ).raise_for_status()

    return page, opponent


def stored(client, page):
    return client.get(f"/api/rooms/{room_id(page)}").json()


def count_tones(page):
    """From now on, in the page's `tones`."""
    page.evaluate("""() => {
        window.tones = 0;
        Object.assign(OscillatorNode.prototype, {start: () => tones++, stop() {}});
    }""")


def visit_as(visit, someone, path, **device):
    """A new browser that has joined the person."""
    page = visit(someone.link()["url"], **device)
    press(page, "join")
    page.wait_for_url("**/me")
    page.goto(page.url.removesuffix("/me") + path)
    return page
