"""A position with its players and a few words, as a picture or as the frames of a GIF."""

import hashlib
import io
import re
import zlib
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from PIL import Image, ImageChops, ImageDraw, ImageFont, ImageOps
from PIL.GifImagePlugin import getdata, getheader

from app.paths import STATIC
from app.web.board.camera import SHOWCASE, Camera
from app.web.board.showpieces import SHOWPIECE, STRATOSPHERE_SHOWPIECE
from app.web.board.sprites import draw_board, paste_centred, sprite
from app.web.board.view import BoardView
from app.web.http.assets import RELEASE
from pylos.rules.history import History

WIDTH, HEIGHT = 1200, 630
GIF_SCALE = 0.6
UNCHANGED = 255
"""The transparent index of a GIF's palette."""
RESERVE_SHOWN = 18
LEFT, RIGHT = 690, 1156
TABLE, TEXT, MUTED, GOLD = "#1f3029", "#f1e9da", "#b9b8a6", "#f3c862"
# Pillow draws with one font, and this is what the site's has.
DRAWABLE = re.compile("[ -~\xa0-¬®-ÿıŒœ–—\u2018-\u201a“”„…]*")


class Preview(NamedTuple):
    history: History
    site: str
    headline: str
    detail: str
    names: tuple[str, ...]
    caption: str
    is_an_invitation: bool = False

    @property
    def version(self) -> str:
        """It changes whenever the picture does."""
        game = self.history.game.setup, self.history.positions[0], self.history.moves
        return hashlib.sha256(repr((RELEASE, game, self[1:])).encode()).hexdigest()[:16]

    @property
    def board(self) -> BoardView:
        if self.is_an_invitation:
            return SHOWPIECE if self.history.game.duel else STRATOSPHERE_SHOWPIECE
        if self.history.is_built:
            return BoardView(self.history, SHOWCASE, last_turn=False, closing=True)
        # Among four colours, the mark of the last move would cover a sphere's emblem.
        return BoardView(self.history, Camera("angled"), last_turn=self.history.game.duel)


def can_draw(text: str) -> bool:
    return bool(DRAWABLE.fullmatch(text))


def as_png(preview: Preview) -> bytes:
    file = io.BytesIO()
    # Six bits of each colour look the same, and keep the file under the 300 KB that chat apps fetch.
    ImageOps.posterize(drawn(preview), 6).save(file, "PNG", compress_type=zlib.Z_RLE)
    return file.getvalue()


def _frames(previews: Sequence[Preview]) -> Iterator[Image.Image]:
    """All frames have one palette, so that each need only hold the pixels that differ from the last."""
    samples, (width, height) = previews[:: -1 - len(previews) // 5], (WIDTH // 3, HEIGHT // 3)
    sheet = Image.new("RGB", (width, height * len(samples)))
    for index, sample in enumerate(samples):
        sheet.paste(
            drawn(sample, GIF_SCALE).resize((width, height), Image.Resampling.NEAREST), (0, height * index)
        )
    palette = sheet.quantize(UNCHANGED, Image.Quantize.MAXCOVERAGE)
    for preview in previews:
        frame = drawn(preview, GIF_SCALE).quantize(palette=palette, dither=Image.Dither.NONE)
        frame.putpalette(bytes(palette.getpalette() or ()).ljust(3 * 256, b"\0"))
        yield frame


def gif_pieces(previews: Sequence[Preview], milliseconds: Sequence[int]) -> Iterator[bytes]:
    """Yield the file frame by frame. Pillow's `save` would hold all the frames in memory, twice."""
    before = None
    for frame, duration in zip(_frames(previews), milliseconds, strict=True):
        indices = Image.frombytes("L", frame.size, frame.tobytes())
        if before:
            difference = ImageChops.difference(indices, before)
            box = difference.getbbox() or (0, 0, 1, 1)
            changed = indices.crop(box)
            changed.paste(UNCHANGED, mask=difference.crop(box).point(lambda value: 0 if value else 255))
            yield b"".join(getdata(changed, box[:2], duration=duration, transparency=UNCHANGED, disposal=1))
        else:
            header, _ = getheader(frame, info={"loop": 0})
            yield b"".join([*header, *getdata(frame, duration=duration, disposal=1)])
        before = indices
    yield b";"


def drawn(preview: Preview, scale: float = 1) -> Image.Image:
    canvas = _Canvas(Image.new("RGB", (round(WIDTH * scale), round(HEIGHT * scale)), TABLE), scale)
    draw_board(canvas.image, preview.board, (20 * scale, 10 * scale, 640 * scale, 610 * scale))
    canvas.write(preview.site, LEFT, 40, 30, GOLD)
    size = 60 if len(_wrapped(preview.headline, 60, RIGHT - LEFT, 3)) < 3 else 44
    below = canvas.write(preview.headline, LEFT, 92, size, TEXT, lines=3)
    canvas.write(preview.detail, LEFT, below + 12, 28, MUTED, lines=3)
    _draw_players(canvas, preview)
    canvas.write(preview.caption, LEFT, 550, 24, MUTED, lines=2)
    return canvas.image


class _Canvas(NamedTuple):
    """It takes the coordinates of a picture of full size."""

    image: Image.Image
    scale: float

    def write(self, text: str, x: float, y: float, size: int, colour: str, lines: int = 1) -> float:
        """Return the `y` below the text."""
        for line in _wrapped(text if can_draw(text) else "", size, round(RIGHT - x), lines):
            at = round(x * self.scale), round(y * self.scale)
            self.image.paste(colour, at, _lettering(line, round(size * self.scale)))
            y += 1.16 * size
        return y

    def sphere(self, colour: str, x: float, y: float, width: int) -> None:
        ball = sprite((f"ball-{colour}",), round(2 * width * self.scale))
        paste_centred(self.image, ball, x * self.scale, y * self.scale)


def _draw_players(canvas: _Canvas, preview: Preview) -> None:
    game, reserves = preview.history.game, preview.history.position.reserves
    has_reserves = game.duel and not (preview.is_an_invitation or preview.history.is_built)
    gap = 88 if has_reserves else 62 if game.duel else 44
    for seat, (name, colour) in enumerate(zip(preview.names, game.colours, strict=True)):
        x, y = LEFT + 62, 540 - gap * (game.seats - seat)
        canvas.sphere(colour, LEFT + 24, y + 21, 46 if game.duel else 36)
        canvas.write(name, x, y, 34, TEXT)
        if has_reserves:
            shown = min(reserves[seat], RESERVE_SHOWN)
            for index in range(shown):
                canvas.sphere(colour, x + 10 + 20 * index, y + 58, 19)
            canvas.write(str(reserves[seat]), x + 20 * shown + 8, y + 43, 24, MUTED)


@cache
def _font(size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(STATIC / "vendor/fraunces/fraunces-latin-600-normal.woff2", size)


@lru_cache(maxsize=256)
def _lettering(line: str, size: int) -> Image.Image:
    """It is drawn large and reduced, since small letters are spaced in whole pixels."""
    font = _font(3 * size)
    mask = Image.new("L", (round(font.getlength(line)) + size, 4 * size))
    ImageDraw.Draw(mask).text((0, 0), line, 255, font)
    return mask.reduce(3)


@lru_cache(maxsize=256)
def _wrapped(text: str, size: int, width: int, limit: int) -> list[str]:
    """Break the text between words. What doesn't fit ends in an ellipsis."""
    length, lines = _font(size).getlength, list[str]()
    for word in text.split(" "):
        if lines and (len(lines) == limit or length(f"{lines[-1]} {word}") <= width):
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    for index, line in enumerate(lines):
        while length(lines[index]) > width:
            line = line[:-1]
            lines[index] = f"{line.rstrip()}…"
    return lines
