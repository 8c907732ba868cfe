"""What a move on a page costs, from the tap until both players' pages have it."""

import asyncio
import time
from statistics import mean, median

from benchmarks import servers
from benchmarks.clients import Http, Socket
from benchmarks.games import Table, as_taps, random_game
from benchmarks.long_games import long_game
from benchmarks.report import Row


async def _move(table: Table, http: Http, pages: list[Socket], taps: str, ply: int) -> tuple[float, int]:
    """The seconds that it takes, and the characters of its reply and both pushes."""
    pushes: asyncio.Queue[bytes] = asyncio.Queue()
    for page in pages:
        page.on_message = lambda text: pushes.put_nowait(text) if b'id="position"' in text else None
    started = time.perf_counter()
    sent = [await table.tap(http, taps, ply), await pushes.get(), await pushes.get()]
    return time.perf_counter() - started, sum(len(text.decode()) for text in sent)


async def characters() -> list[Row]:
    """Random 4×4 games with a clock. The baseline is the whole room, as a page gets it on connecting."""
    moves, whole = [], []
    with servers.pylos() as site:
        http = await Http.to(site.port)
        for seed in range(20):
            table = await Table.of_people(http, clock={"initial": 300})
            pages = await table.pages(site.port, inflate=True)
            for ply, taps in enumerate(as_taps(random_game(seed))):
                moves.append((await _move(table, http, pages, taps, ply))[1])
                asking = [f"HX-Request: true\r\n{table.cookie(seat)}" for seat in (0, 1)]
                whole.append(
                    sum([len(await http.request(f"GET /r/{table.id}", "", each)) for each in asking])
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
    """Plies 1 to 20 against 491 to 510 of 7×7 games, each played once, so that no cache has seen it."""
    early, late = [], []
    with servers.pylos() as site:
        http = await Http.to(site.port)
        for seed in range(12):
            game = long_game(510, seed=seed)
            taps = as_taps(game)
            young, old = (
                await Table.of_people(http, size=7),
                await Table.of_people(http, size=7, moves=game.moves[:490]),
            )
            pages = [await table.pages(site.port, inflate=True) for table in (young, old)]
            for ply in range(20):
                early.append((await _move(young, http, pages[0], taps[ply], ply))[0])
                late.append((await _move(old, http, pages[1], taps[490 + ply], 490 + ply))[0])
            for page in (*pages[0], *pages[1]):
                page.close()
        http.close()
    return [
        Row.of_times("a page's move at ply 500, against ply 10", median(late), median(early), at_most=1.3)
    ]
