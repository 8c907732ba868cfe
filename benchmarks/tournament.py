"""Measures a Swiss tournament of the largest size, with a page open for each player, host and projector."""

import asyncio
import json
import re
import time
from contextlib import closing

from benchmarks import servers
from benchmarks.bystander import retrying, slowest_move
from benchmarks.clients import Http, Socket
from benchmarks.games import RoomClient, as_taps, new_person, random_game
from benchmarks.report import Row

PLAYERS = 256
GAMES, PACE, CLOCK = PLAYERS // 2, 0.5, {"initial": 300, "increment": 3}
TURNS = [as_taps(random_game(seed)) for seed in range(GAMES)]
# A push sends a waiting page to its game with a data attribute. Its name is private, so any name matches.
_REDIRECT = re.compile(rb'data-[\w-]+="/r/(\w+)["#]')


async def _open_page(
    port: int, path: str, cookie: str, live: str, inflate: bool = False
) -> tuple[Socket, float]:
    """Loads a page and opens its socket. Returns the socket, and the time at which the page had loaded."""
    with closing(await Http.connect(port)) as http:
        await retrying(lambda: http.request(f"GET {path}", "", f"Accept-Encoding: gzip\r\n{cookie}"))
    loaded_at = time.perf_counter()
    return await Socket.connect(port, live, cookie, inflate), loaded_at


async def _cost_of_a_move(
    site: servers.Server, rooms: list[RoomClient], pages: dict[str, Socket], next_page: str, live: str
) -> float:
    """Plays whole games and returns the CPU seconds per move. After a game, its players load `next_page`."""

    async def play(number: int, room: RoomClient) -> None:
        await asyncio.sleep(PACE * number / GAMES)
        with closing(await Http.connect(site.port)) as http:
            await room.play_paced([http], TURNS[number], PACE)
        for cookie in room.cookies:
            pages[cookie].close()
            pages[cookie], _ = await _open_page(site.port, next_page, cookie, live)

    before = site.cpu_seconds()
    await asyncio.gather(*map(play, range(GAMES), rooms))
    cost = site.cpu_seconds() - before
    for page in pages.values():
        page.close()
    return cost / sum(map(len, TURNS))


async def _follow_to_game(port: int, cookie: str, page: Socket, pages: dict[str, Socket]) -> float:
    """Waits until the page is sent to its game, and loads that. Returns the time at which it had loaded."""
    room_id: asyncio.Future[bytes] = asyncio.get_running_loop().create_future()

    def receive(message: bytes) -> None:
        if (found := _REDIRECT.search(message)) and not room_id.done():
            room_id.set_result(found[1])

    page.on_message = receive
    path = f"/r/{(await room_id).decode()}"
    page.close()
    pages[cookie], loaded_at = await _open_page(port, path, cookie, f"{path}/live")
    return loaded_at


async def tournament() -> list[Row]:
    with servers.pylos() as site, closing(await Http.connect(site.port)) as http:
        plain = [
            await RoomClient.create_with_people(http, clock=CLOCK, visibility="unlisted")
            for _ in range(GAMES)
        ]
        seats = {cookie: f"/r/{room.id}" for room in plain for cookie in room.cookies}
        started = time.perf_counter()
        opened = await asyncio.gather(
            *(_open_page(site.port, path, cookie, f"{path}/live") for cookie, path in seats.items())
        )
        pages = {cookie: page for cookie, (page, _) in zip(seats, opened, strict=True)}
        last_plain_board = max(loaded_at for _, loaded_at in opened) - started
        outside = await _cost_of_a_move(site, plain, pages, "/", "/live")

        host, host_cookie = await new_person(http)
        path = f"/t/{json.loads(await http.post('/api/tournaments', {'clock': CLOCK}, host))['id']}"
        api, cookies = f"/api/tournaments/{path[3:]}", {}
        for number in range(PLAYERS):
            token, cookie = await new_person(http)
            state = json.loads(await http.post(f"{api}/players", {"name": f"Pupil {number}"}, token))
            cookies[state["players"][-1]["id"]] = cookie
        watching = [
            await Socket.connect(site.port, f"{path}{page}/live", host_cookie) for page in ("", "/screen")
        ]
        live = f"{path}/live?version={state['version']}"
        waiting = {
            cookie: (await _open_page(site.port, path, cookie, live, True))[0] for cookie in cookies.values()
        }
        bystanders = [await RoomClient.create(http) for _ in range(40)]
        quiet = await slowest_move(site.port, bystanders[:20], asyncio.create_task(asyncio.sleep(2)))

        arrivals = asyncio.gather(*(_follow_to_game(site.port, *each, pages) for each in waiting.items()))
        slowest = asyncio.create_task(slowest_move(site.port, bystanders[20:], arrivals))
        await asyncio.sleep(0.1)
        started = time.perf_counter()
        games = json.loads(await http.post(f"{api}/rounds", {"number": 1}, host))["rounds"][0]["games"]
        last_board, busy = max(await arrivals) - started, await slowest

        rooms = [
            RoomClient(game["room"], ("", ""), (cookies[game["light"]], cookies[game["dark"]]))
            for game in games
        ]
        inside = await _cost_of_a_move(site, rooms, pages, path, live)
        for page in watching:
            page.close()
    return [
        Row(
            "a bystander's slowest move as 256 start a round",
            f"{busy * 1000:.0f} ms",
            f"{quiet * 1000:.0f} ms",
            busy / quiet,
            target=("at most 100 ms", busy <= 0.1),
        ),
        Row(
            "the last of them has their board, against 256 who open rooms together",
            f"{last_board:.2f} s",
            f"{last_plain_board:.2f} s",
            last_board / last_plain_board,
            at_most=1.3,
        ),
        Row.of_times("a move's CPU time in that tournament", inside, outside, at_most=1.5),
    ]
