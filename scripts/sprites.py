"""Takes the sprites for shared pictures from a page's own SVG: `scripts/uv run -m scripts.sprites`."""

import io
import tempfile

from PIL import Image
from playwright.sync_api import Page, sync_playwright

from app.web.board.camera import SHOWCASE, Camera, projection_of
from app.web.board.colours import NAMES
from app.web.board.sprites import BRIGHTEST_LEVEL, FOLDER, SPRITE_WIDTH, Box, wood_box
from app.web.board.view import definitions
from pylos.rules.family import SIZES
from pylos.rules.stratosphere import SIZE
from tests.chromium import launch
from tests.server import Server

PROJECTIONS = [
    projection_of(size, camera) for size in {*SIZES, SIZE} for camera in (Camera("angled"), SHOWCASE)
]
PARTS = (
    *(f"ball-{colour}" for colour in NAMES),
    *(f"lit-{level + 1}" for level in range(BRIGHTEST_LEVEL)),
    *("shadow", "shadow-high", "shadow-low", "mark-landed", "mark-left", "mark-taken"),
)


def take(page: Page, name: str, box: Box, width: int, lossless: bool) -> None:
    view_box, height = " ".join(map(str, box)), round(width * box[3] / box[2])
    svg = (
        f'<svg id="sprite" viewBox="{view_box}" width="{width}" height="{height}"><use href="#{name}"/></svg>'
    )
    page.evaluate("(html) => (document.querySelector('main').innerHTML = html)", svg)
    png = page.locator("#sprite").screenshot(omit_background=True)
    Image.open(io.BytesIO(png)).save(FOLDER / f"{name}.webp", quality=88, lossless=lossless, method=6)


def take_all(page: Page) -> None:
    page.goto("/privacy")
    page.evaluate("(html) => (document.body.innerHTML = html)", f"{definitions(PROJECTIONS)}<main></main>")
    page.add_style_tag(content="html { color-scheme: light } body { background: none }")
    page.evaluate("Object.assign(new Image(), {src: document.querySelector('image').href.baseVal}).decode()")
    for projection in PROJECTIONS:
        take(page, projection.id, wood_box(projection), 640, lossless=False)
    for part in PARTS:
        take(
            page, part, (-SPRITE_WIDTH / 2, -SPRITE_WIDTH / 2, SPRITE_WIDTH, SPRITE_WIDTH), 256, lossless=True
        )


if __name__ == "__main__":
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder, Server(folder) as server:
        take_all(launch(playwright).new_page(base_url=server.url, bypass_csp=True))
