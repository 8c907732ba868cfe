"""A Swiss of the largest size, with every player on a page, the host's page and a projector."""

import asyncio
import json
import time
from contextlib import closing
from itertools import cycle
from typing import Any

from app.tournaments.conditions import MAX_PLAYERS
from benchmarks import servers
from benchmarks.clients import Http, Socket
from benchmarks.games import Table, as_taps, random_game, someone
from benchmarks.report import Row

GAMES, PACE, CLOCK = MAX_PLAYERS // 2, 0.5, {"initial": 300, "increment": 3}
TURNS = [as_taps(random_game(seed)) for seed in range(GAMES)]


async def _open(port: int, path: str, cookie: str, live: str, inflate: bool = False) -> tuple[Socket, float]:
    """A page's socket, and when the page itself had come."""
    with closing(await Http.to(port)) as http:
        await http.request(f"GET {path}", "", f"Accept-Encoding: gzip\r\n{cookie}")
    came_at = time.perf_counter()
    return await Socket.to(port, live, cookie, inflate), came_at


async def _cost_of_a_move(
    site: servers.Server, tables: list[Table], pages: dict[str, Socket], then: str, live: str
) -> float:
    """Whole games, after each of which both players go on to the page `then`."""

    async def play(number: int, table: Table) -> None:
        await asyncio.sleep(PACE * number / GAMES)
        with closing(await Http.to(site.port)) as http:
            for ply, taps in enumerate(TURNS[number]):
                await asyncio.gather(table.tap(http, taps, ply), asyncio.sleep(PACE))
        for cookie in table.cookies:
            pages[cookie].close()
            pages[cookie], _ = await _open(site.port, then, cookie, live)

    before = site.cpu_seconds()
    await asyncio.gather(*map(play, range(GAMES), tables))
    cost = site.cpu_seconds() - before
    for page in pages.values():
        page.close()
    return cost / sum(map(len, TURNS))


async def _slowest_move(port: int, tables: list[Table], until: asyncio.Future[Any]) -> float:
    """Of a bystander, who moves every 20 ms."""
    slowest, moves = 0.0, random_game(0).moves
    with closing(await Http.to(port)) as http:
        for table, ply in zip((table for table in tables for _ in moves), cycle(range(len(moves)))):
            if until.done():
                return slowest
            started = time.perf_counter()
            await table.send(http, moves[ply], ply)
            slowest = max(slowest, time.perf_counter() - started)
            await asyncio.sleep(0.02)
    raise TimeoutError("the bystander ran out of games")


async def _waits_for_a_game(port: int, cookie: str, page: Socket, pages: dict[str, Socket]) -> float:
    summoned: asyncio.Future[bytes] = asyncio.get_running_loop().create_future()

    def hear(message: bytes) -> None:
        if (room := message.partition(b'data-summons="/r/')[2][:8]) and not summoned.done():
            summoned.set_result(room)

    page.on_message = hear
    path = f"/r/{(await summoned).decode()}"
    page.close()
    pages[cookie], came_at = await _open(port, path, cookie, f"{path}/live")
    return came_at


async def tournament() -> list[Row]:
    with servers.pylos() as site, closing(await Http.to(site.port)) as http:
        plain = [await Table.of_people(http, clock=CLOCK, visibility="unlisted") for _ in range(GAMES)]
        seats = {cookie: f"/r/{table.id}" for table in plain for cookie in table.cookies}
        started = time.perf_counter()
        opened = await asyncio.gather(
            *(_open(site.port, path, cookie, f"{path}/live") for cookie, path in seats.items())
        )
        pages = {cookie: page for cookie, (page, _) in zip(seats, opened, strict=True)}
        last_plain_board = max(came_at for _, came_at in opened) - started
        outside = await _cost_of_a_move(site, plain, pages, "/", "/live")

        host, host_cookie = await someone(http)
        path = f"/t/{json.loads(await http.post('/api/tournaments', {'clock': CLOCK}, host))['id']}"
        api, cookies = f"/api/tournaments/{path[3:]}", {}
        for number in range(MAX_PLAYERS):
            token, cookie = await someone(http)
            state = json.loads(await http.post(f"{api}/players", {"name": f"Pupil {number}"}, token))
            cookies[state["players"][-1]["id"]] = cookie
        watching = [await Socket.to(site.port, f"{path}{page}/live", host_cookie) for page in ("", "/screen")]
        live = f"{path}/live?version={state['version']}"
        waiting = {
            cookie: (await _open(site.port, path, cookie, live, True))[0] for cookie in cookies.values()
        }
        bystanders = [await Table.made(http) for _ in range(40)]
        quiet = await _slowest_move(site.port, bystanders[:20], asyncio.create_task(asyncio.sleep(2)))

        arrivals = asyncio.gather(*(_waits_for_a_game(site.port, *each, pages) for each in waiting.items()))
        slowest = asyncio.create_task(_slowest_move(site.port, bystanders[20:], arrivals))
        await asyncio.sleep(0.1)
        started = time.perf_counter()
        games = json.loads(await http.post(f"{api}/rounds", {"number": 1}, host))["rounds"][0]["games"]
        last_board, held = max(await arrivals) - started, await slowest

        tables = [
            Table(game["room"], ("", ""), (cookies[game["light"]], cookies[game["dark"]])) for game in games
        ]
        inside = await _cost_of_a_move(site, tables, pages, path, live)
        for page in watching:
            page.close()
    return [
        Row(
            "a bystander's slowest move as 256 start a round",
            f"{held * 1000:.0f} ms",
            f"{quiet * 1000:.0f} ms",
            held / quiet,
            target=("at most 100 ms", held <= 0.1),
        ),
        Row(
            "the last of them has their board, against 256 who open rooms together",
            f"{last_board:.2f} s",
            f"{last_plain_board:.2f} s",
            last_board / last_plain_board,
            target=("at most 2 s", last_board <= 2),
        ),
        Row.of_times("a move's CPU time in that tournament", inside, outside, at_most=1.5),
    ]
