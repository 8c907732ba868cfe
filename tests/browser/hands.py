"""What people do on a page."""

import re

from playwright.sync_api import expect

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}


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
    expect(page.locator("#status")).to_contain_text(text)


def room_id(page):
    return re.search(r"/r/(\w+)", page.url)[1]


def click_move(page, move, ply):
    """Clicks a whole turn on a page that shows `ply`."""
    at_ply(page, ply)
    start, *taken = move.split("x")
    *source, cell = start.split("-")
    if source:
        target(page, source[0]).click()
        says(page, "Choose where it goes")
    earns = target(page, cell).get_attribute("name") == "draft"
    target(page, cell).click()
    if earns:
        says(page, re.compile("Take back (up to|one or) two spheres"))
        for count, cell in enumerate(taken):
            target(page, cell).click()
            if not count:
                says(page, "more")
        if len(taken) < 2:
            press(page, "done")
    at_ply(page, ply + 1)


def sit_down(visit, client, seat=0, device=None, **options):
    """A page in `seat`, and a function that plays the other seat through JSON."""
    made = client.post("/api/rooms", json={"seat": 1 - seat, **options}).raise_for_status().json()
    page = visit(made["url"], **(device or {}))
    press(page, "sit")
    expect(page.locator(".invitation")).to_have_count(0)

    def opponent(command, **body):
        headers = {"authorization": f"Bearer {made['token']}"}
        return client.post(
            f"/api/rooms/{made['id']}/{command}", json=body or None, headers=headers
        ).raise_for_status()

    return page, opponent
