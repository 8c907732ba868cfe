"""Draws the wood, icons, link preview and manual's pictures: `scripts/uv run -m scripts.pictures`."""

import tempfile
from base64 import b64decode, b64encode
from pathlib import Path
from typing import Any

import httpx
from playwright.sync_api import Browser, sync_playwright

from benchmarks.games import random_game
from tests.chromium import launch
from tests.server import Server

WOOD = """<body style="margin:0"><svg width="560" height="560" style="display:block">
<filter id="figure" x="-20%" y="-20%" width="140%" height="140%" color-interpolation-filters="sRGB">
  <feTurbulence type="fractalNoise" baseFrequency=".0016 .075" numOctaves="3" seed="11"/>
  <feColorMatrix values="0 0 0 0 .47  0 0 0 0 .26  0 0 0 0 .09  1.15 0 0 0 -.38" result="bands"/>
  <feTurbulence type="fractalNoise" baseFrequency=".003 .006" numOctaves="1" seed="4" result="drift"/>
  <feDisplacementMap in="bands" in2="drift" scale="64" xChannelSelector="R" yChannelSelector="G"/>
  <feGaussianBlur stdDeviation=".6"/>
</filter>
<filter id="pores" color-interpolation-filters="sRGB">
  <feTurbulence type="fractalNoise" baseFrequency=".018 .6" numOctaves="2" seed="2"/>
  <feColorMatrix values="0 0 0 0 .36  0 0 0 0 .19  0 0 0 0 .06  .75 0 0 0 -.33"/>
</filter>
<rect width="560" height="560" fill="#d3a168"/>
<rect width="560" height="560" filter="url(#figure)"/>
<rect width="560" height="560" filter="url(#pores)"/></svg>"""

AS_WEBP = """async (png) => {
  const image = Object.assign(new Image(), {src: `data:image/png;base64,${png}`});
  await image.decode();
  const canvas = Object.assign(document.createElement("canvas"), {width: image.width, height: image.height});
  canvas.getContext("2d").drawImage(image, 0, 0);
  return canvas.toDataURL("image/webp", 0.4);
}"""

PREVIEW = """.masthead, .colophon, .new-room, .newcomer, .home > :not(.hero) { display: none }
.hero { grid-template: "pitch picture" / 1fr 1fr; align-items: center; height: 630px; padding: 0 }
.hero h1 { font-size: 2.8rem } .lead { font-size: 1.7rem }"""

OPENING = "1b2 1c3 1b3 1c2 1a4 1d1 1a3 2b2 1b4x1a4 1c1 1d2 1d3 1b1 1d1-2c2"

PUPILS = ("Ada", "Bob", "Chiara", "Dev", "Elif", "Femi", "Greta", "Hugo", "Ines", "Jun", "Kira", "Luca")


def draw_wood(browser: Browser) -> None:
    page = browser.new_page(viewport={"width": 560, "height": 560})
    page.set_content(WOOD)
    webp = page.evaluate(AS_WEBP, b64encode(page.screenshot()).decode())
    Path("static/img/wood.webp").write_bytes(b64decode(webp.partition(",")[2]))


def draw_icons(browser: Browser) -> None:
    """Draws the icons. A phone may crop all but the middle four fifths, and shows a badge as a silhouette."""
    icon = Path("static/img/icon.svg").read_text()
    for name, size, share, look in (
        ("icon-192", 192, 60, "background:#ece2d0"),
        ("icon-512", 512, 60, "background:#ece2d0"),
        ("badge", 96, 90, "filter:brightness(0) invert(1)"),
    ):
        page = browser.new_page(viewport={"width": size, "height": size})
        page.set_content(
            f'<body style="margin:0"><div style="display:grid;place-items:center;height:100vh;{look}">'
            f'<div style="width:{share}vw;height:{share + 6}vw">{icon}</div></div>'
        )
        page.screenshot(path=f"static/img/{name}.png", omit_background=True)


def draw_preview(browser: Browser, url: str) -> None:
    page = browser.new_page(viewport={"width": 1200, "height": 630}, bypass_csp=True, base_url=url)
    page.goto("/")
    page.add_style_tag(content=PREVIEW)
    page.screenshot(path="static/img/preview.jpg", quality=85)


def draw_phone(browser: Browser, url: str) -> None:
    room = {"sit": False, "moves": OPENING.split(), "clock": {"initial": 300, "increment": 3}}
    room_id = httpx.post(f"{url}/api/rooms", json=room).json()["id"]
    page, other = (
        browser.new_page(viewport={"width": 390, "height": 740}, device_scale_factor=1.5) for _ in "ab"
    )
    for each, name in ((page, "Ada"), (other, "Bob")):
        each.goto(f"{url}/r/{room_id}")
        each.fill("[name=name]", name)
        each.locator("[data-action=sit]").first.click()
        each.wait_for_selector(".seated")
    page.wait_for_selector("#presence-1.here", state="attached")
    page.wait_for_selector("#buttons [data-action=abort]:enabled")
    page.wait_for_selector("#watching:text('0 watching')", state="attached")
    page.mouse.move(0, 0)
    page.screenshot(path="docs/phone.jpg", quality=85, animations="disabled")


def draw_projector(browser: Browser, url: str) -> None:
    """Shows the second round of a class of twelve."""

    def post(path: str, token: str = "", **body: object) -> Any:
        headers = {"authorization": f"Bearer {token}"} if token else {}
        return httpx.post(f"{url}/api/{path}", json=body, headers=headers).raise_for_status().json()

    host = post("people")["token"]
    made = post("tournaments", host, name="Class 2B", clock={"initial": 300, "increment": 3})
    tokens = {}
    for name in PUPILS:
        person = post("people")
        tokens[person["id"]] = person["token"]
        post(f"tournaments/{made['id']}/players", person["token"], name=name)
    for number in (1, 2):
        for game in post(f"tournaments/{made['id']}/rounds", host, number=number)["rounds"][-1]["games"]:
            moves = random_game(game["number"]).moves
            for ply, move in enumerate(moves if number == 1 else moves[: 2 * game["number"]]):
                post(
                    f"rooms/{game['room']}/moves",
                    tokens[game["dark" if ply % 2 else "light"]],
                    move=move,
                    ply=ply,
                )
    page = browser.new_page(viewport={"width": 1280, "height": 720}, bypass_csp=True)
    page.goto(f"{url}/t/{made['id']}/screen", wait_until="networkidle")
    page.add_style_tag(content="#full { display: none }")
    page.screenshot(path="docs/projector.jpg", quality=85)


if __name__ == "__main__":
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
        chromium = launch(playwright)
        draw_wood(chromium)
        draw_icons(chromium)
        with Server(folder, public_url="https://pylos.example.org") as server:
            for draw in (draw_preview, draw_phone, draw_projector):
                draw(chromium, server.url)
