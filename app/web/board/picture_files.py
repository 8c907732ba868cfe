"""Serves previews as files. They are drawn off the event loop, at the asker's cost, and cached."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from itertools import islice
from urllib.parse import urlencode

from cachetools import LRUCache
from fastapi import Request, Response

from app.fairness import FairSemaphore, run_in_thread, within_budget
from app.web.board.pieces import last_turn_of
from app.web.board.previews import Preview, as_png, gif_pieces
from app.web.http.guards import rates
from app.web.http.languages import links_language
from app.web.http.site import public_origin

CACHED_BYTES = 8_000_000
FRAMES_AT_ONCE = 6
# How long a frame shows, in milliseconds.
MOVE_LASTS, TAKE_BACK_LASTS, END_LASTS = 800, 1600, 4000

_files: LRUCache[str, bytes] = LRUCache(CACHED_BYTES, len)
# The sizes bound the memory. An address has one place, since it keeps it while it waits for its CPU share.
_drawing = {"png": FairSemaphore(16, each=1), "gif": FairSemaphore(2, each=1)}


def preview_url(request: Request, path: str, preview: Preview, /, **query: object) -> str:
    query |= {"lang": links_language(request), "v": preview.version}
    return f"{public_origin(request)}{path}/picture.png?{urlencode(query)}"


async def picture_file(request: Request, name: str, preview: Preview) -> Response:
    def draw() -> Awaitable[bytes]:
        return within_budget(run_in_thread(partial(as_png, preview)))

    return await _file(request, name, "png", preview.version, rates.PICTURES, draw)


async def gif_file(request: Request, name: str, preview_at: Callable[[int], Preview], plies: int) -> Response:
    async def draw() -> bytes:
        previews = await within_budget(run_in_thread(lambda: [preview_at(ply) for ply in range(plies + 1)]))
        coming, pieces = gif_pieces(previews, _durations(previews)), list[bytes]()
        while more := await within_budget(run_in_thread(lambda: list(islice(coming, FRAMES_AT_ONCE)))):
            pieces += more
        return b"".join(pieces)

    return await _file(request, name, "gif", preview_at(plies).version, rates.DOWNLOADS, draw)


def _durations(previews: Sequence[Preview]) -> list[int]:
    turns = [last_turn_of(preview.history) for preview in previews[:-1]]
    return [*(TAKE_BACK_LASTS if turn.taken else MOVE_LASTS for turn in turns), END_LASTS]


async def _file(
    request: Request,
    name: str,
    kind: str,
    version: str,
    rate: rates.Rate,
    draw: Callable[[], Awaitable[bytes]],
) -> Response:
    if not (file := _files.get(key := f"{version}.{kind}")):
        rates.spend(request, rate)
        async with _drawing[kind].acquire():
            file = _files.get(key) or await draw()  # Somebody ahead in the queue may have asked for the same.
            if len(file) <= CACHED_BYTES:
                _files[key] = file
    # Only an address that names its content may be kept, and not for long, since a name can be taken off.
    keep = "public, max-age=3600" if request.query_params.get("v") == version else "private, no-cache"
    headers = {
        "cache-control": keep,
        "content-disposition": f'inline; filename="{name}.{kind}"',
        "x-robots-tag": "noindex",
    }
    return Response(file, headers=headers, media_type=f"image/{kind}")
