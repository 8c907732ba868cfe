"""Measures a move made on a page, from the request until both players' sockets have received it."""

import asyncio
import time
from statistics import mean, median

from benchmarks import servers
from benchmarks.clients import Http, Socket
from benchmarks.games import RoomClient, as_taps, random_game
from benchmarks.long_games import long_game
from benchmarks.report import Row


async def _move(room: RoomClient, http: Http, pages: list[Socket], taps: str, ply: int) -> tuple[float, int]:
    """Plays a move. Returns the seconds that it took, and the characters in the reply and both pushes."""
    pushes: asyncio.Queue[bytes] = asyncio.Queue()
    for page in pages:
        page.on_message = lambda text: pushes.put_nowait(text) if b'id="position"' in text else None
    started = time.perf_counter()
    sent = [await room.post_taps(http, taps, ply), await pushes.get(), await pushes.get()]
    return time.perf_counter() - started, sum(len(text.decode()) for text in sent)


async def characters() -> list[Row]:
    """Measures a move's size in timed 4×4 games. The baseline is the whole room, as a new page gets it."""
    moves, whole = [], []
    with servers.pylos() as site:
        http = await Http.connect(site.port)
        for seed in range(20):
            room = await RoomClient.create_with_people(http, clock={"initial": 300})
            pages = await room.open_sockets(site.port, inflate=True)
            for ply, taps in enumerate(as_taps(random_game(seed))):
                moves.append((await _move(room, http, pages, taps, ply))[1])
                headers = [f"HX-Request: true\r\n{room.cookie(seat)}" for seat in (0, 1)]
                whole.append(
                    sum([len(await http.request(f"GET /r/{room.id}", "", each)) for each in headers])
                )
            for page in pages:
                page.close()
        http.close()
    ours, baseline = mean(moves) / 1000, mean(whole) / 1000
    return [
        Row(
            "characters for one 4×4 move, to both players",
            f"{ours:.1f} KB",
            f"{baseline:.1f} KB",
            ours / baseline,
            target=("at most 10 KB", ours <= 10),
        )
    ]


async def late_pages() -> list[Row]:
    """Compares plies 491 to 510 with plies 1 to 20. Each 7×7 game is new, so that it is in no cache."""
    early, late = [], []
    with servers.pylos() as site:
        http = await Http.connect(site.port)
        for seed in range(12):
            game = long_game(510, seed=seed)
            taps = as_taps(game)
            young, old = (
                await RoomClient.create_with_people(http, size=7),
                await RoomClient.create_with_people(http, size=7, moves=game.moves[:490]),
            )
            pages = [await room.open_sockets(site.port, inflate=True) for room in (young, old)]
            for ply in range(20):
                early.append((await _move(young, http, pages[0], taps[ply], ply))[0])
                late.append((await _move(old, http, pages[1], taps[490 + ply], 490 + ply))[0])
            for page in (*pages[0], *pages[1]):
                page.close()
        http.close()
    return [
        Row.of_times("a page's move at ply 500, against ply 10", median(late), median(early), at_most=1.3)
    ]
