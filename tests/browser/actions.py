"""Drives a page as a user does, and checks what it shows."""

import re
import time

from playwright.sync_api import expect

from tests.api import PATIENCE, eventually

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
    """Returns the options for a touch screen of this size."""
    return PHONE | {"viewport": {"width": width, "height": height}}


def press(page, action):
    """Clicks the first button that has this `data-action`."""
    page.locator(f"[data-action={action}]").first.click()


def target(page, cell):
    """Locates the button by which a cell is played."""
    return page.locator(f'#board [data-target="{cell}"]')


def targets(page):
    """Returns the cells that can be played."""
    return {found.get_attribute("data-target") for found in page.locator("[data-target]").all()}


def spheres(page):
    """Maps each occupied cell to the seat that owns its sphere."""
    pairs = page.eval_on_selector_all("[data-cell]", "all => all.map(s => [s.dataset.cell, +s.dataset.seat])")
    return dict(pairs)


def expect_ply(page, ply):
    """Waits until the board shows the position after this many plies."""
    expect(page.locator("svg#board")).to_have_attribute("data-ply", str(ply))


def replied(page, ply):
    """Waits for the computer's answer, which takes longest in a server that has only just started."""
    expect(page.locator("svg#board")).to_have_attribute("data-ply", str(ply), timeout=PATIENCE * 1000)


def expect_status(page, text):
    """Waits until the status line contains the text."""
    expect(page.locator("#status")).to_contain_text(text, use_inner_text=True)


def room_id(page):
    return re.search(r"/r/(\w+)", page.url)[1]


def click_move(page, move, ply):
    """Clicks a whole turn on a page that shows `ply`, and waits for the position after it."""
    click_turn(page, move, ply)
    expect_ply(page, ply + 1)


def click_turn(page, move, ply):
    """Doesn't wait for the position after the turn, which the computer's answer soon replaces."""
    expect_ply(page, ply)
    for cell in re.split("[-x]", move):
        target(page, cell).click()
        page.wait_for_load_state()  # without JavaScript, each tap loads a page
    if page.locator("[data-action=done]").count():
        press(page, "done")


def centre_of(element):
    box = element.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def cell_position(page, cell, across=0, down=0):
    """Returns a cell's position on the screen. The offsets are in hundredths of a sphere."""
    return page.evaluate(
        """([cell, x, y]) => {
            const toScreen = document.getElementById(`on-${cell}`).getScreenCTM();
            const point = new DOMPoint(x, y).matrixTransform(toScreen);
            return [point.x, point.y];
        }""",
        [cell, across, down],
    )


def touch(page, *points, pace=0):
    """Taps points or named cells, `pace` milliseconds apart, without waiting for the page.

    As on a phone, each tap carries the time at which it was made, however late a busy machine delivers it.
    """
    points = [cell_position(page, each) if isinstance(each, str) else each for each in points]
    screen, began = page.context.new_cdp_session(page), time.time()
    for number, (x, y) in enumerate(points):
        page.wait_for_timeout(pace if number else 0)
        for kind, fingers in (("touchStart", [{"x": x, "y": y}]), ("touchEnd", [])):
            event = {"type": kind, "touchPoints": fingers, "timestamp": began + number * pace / 1000}
            screen.send("Input.dispatchTouchEvent", event)


def touch_twice(page, element, gap=120):
    """Taps an element twice, `gap` milliseconds apart."""
    expect(element).to_be_enabled()
    element.hover(trial=True)
    touch(page, *[centre_of(element)] * 2, pace=gap)


def submit_twice(page, button):
    """Taps a submit button twice.

    The request is held until the second tap, since Playwright hangs on a tap during a page load.
    """
    held = []
    page.route(button.evaluate("(button) => button.form.action"), lambda route: held.append(route), times=1)
    touch_twice(page, button)
    wait_until(page, lambda: held)
    held[0].continue_()


def wait_for_socket(page):
    """Waits until the page has an open WebSocket on which a message has arrived."""
    page.wait_for_function("() => socketsWithMessages.some((socket) => socket.readyState === WebSocket.OPEN)")


def sit_down(visit, client, seat=0, device=None, via=None, query="", **options):
    """Makes a room and takes `seat` in a browser.

    Returns the page, and a function that sends the opponent's commands through the JSON API.
    """
    made = client.post("/api/rooms", json={"seat": 1 - seat, **options}).raise_for_status().json()
    page = visit(f"{via.url}/r/{made['id']}{query}" if via else made["url"] + query, **(device or {}))
    press(page, "sit")
    expect(page.locator(".invitation")).to_have_count(0)
    wait_for_socket(page)

    def opponent(command, **body):
        headers = {"authorization": f"Bearer {made['token']}"}
        return client.post(
            f"/api/rooms/{made['id']}/{command}", json=body or None, headers=headers
        ).raise_for_status()

    return page, opponent


def room_state(client, page):
    """Returns the page's room as the JSON API reports it."""
    return client.get(f"/api/rooms/{room_id(page)}").json()


def count_tones(page):
    """Counts the sounds that the page plays from now on, in `window.tones`."""
    page.evaluate("""() => {
        window.tones = 0;
        Object.assign(OscillatorNode.prototype, {start: () => tones++, stop() {}});
    }""")


def visit_as(visit, user, path, **device):
    """Opens a path in a new browser that is signed in as the user."""
    page = visit(user.link()["url"], **device)
    press(page, "join")
    page.wait_for_url("**/me")
    page.goto(page.url.removesuffix("/me") + path)
    return page


def open_all_options(page):
    page.click(".options > summary")
    page.click(".further > summary")


def play_on_this_device(page):
    """Goes from the home page through the form, and starts the game."""
    press(page, "both")
    page.wait_for_url("**/one-device*")
    press(page, "both")
    expect_ply(page, 0)


def choose_language(page, code):
    page.click("#language summary")
    page.click(f"#language [value={code}]")


def typing_field(page):
    """Presses a key, which brings up the field for typed moves."""
    page.keyboard.press("Shift")
    return page.locator("[name=typed]")


def send_phrase(page, words):
    if not page.locator(".phrases").is_visible():
        press(page, "phrases")
    page.click(f".phrases >> text={words}")


def press_in_the_menu(page, action):
    page.click("#more summary")
    page.locator(f"#more [data-action={action}]").first.click()
