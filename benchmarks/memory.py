"""Measures whether the server's memory levels off while things are created and deleted again."""

import asyncio
import json
from contextlib import closing
from statistics import median

from benchmarks import servers
from benchmarks.clients import Http, Refused, Socket, in_parallel
from benchmarks.games import RoomClient, as_taps, new_person, random_game
from benchmarks.report import Row

ROUNDS = 1750
PLIES = 4
AT_ONCE = 4
# A room in which nobody moves is deleted after this many seconds.
UNPLAYED_SECONDS = 20
# Memory has levelled off if it grows by no more than this factor over the last third of the rounds.
LEVEL = 1.02


async def _round(http: Http, port: int, seed: int) -> str:
    """Two new people start a tournament game on their pages. Then all of it is deleted.

    One of them also watches an ordinary room, which the server deletes later because it stays unplayed.
    Returns that room's id. It belongs to neither person, since deleting its owner would end it and keep it.
    """
    people = [await new_person(http) for _ in (0, 1)]
    host, host_cookie = people[0]
    unplayed: str = (await http.json("/api/rooms", {"visibility": "open"}))["id"]
    tournament = json.loads(await http.post("/api/tournaments", {"clock": {"initial": 300}}, host))["id"]
    api, cookies = f"/api/tournaments/{tournament}", {}
    for number, (token, cookie) in enumerate(people):
        state = json.loads(await http.post(f"{api}/players", {"name": f"Pupil {seed} {number}"}, token))
        cookies[state["players"][-1]["id"]] = cookie
    paths = "/live", f"/r/{unplayed}/live", f"/t/{tournament}/live", f"/t/{tournament}/screen/live"
    sockets = [await Socket.connect(port, path, host_cookie) for path in paths]

    (game,) = json.loads(await http.post(f"{api}/rounds", {"number": 1}, host))["rounds"][0]["games"]
    room = RoomClient(game["room"], ("", ""), (cookies[game["light"]], cookies[game["dark"]]))
    await http.request(f"GET /r/{room.id}", "", host_cookie)
    sockets += await room.open_sockets(port)
    for ply, taps in enumerate(as_taps(random_game(seed).until(PLIES))):
        await room.post_taps(http, taps, ply)

    for socket in sockets:
        socket.close()
    await http.request(f"DELETE {api}", "", f"Authorization: Bearer {host}\r\n")
    for token, _ in people:
        await http.request("DELETE /api/me", "", f"Authorization: Bearer {token}\r\n")
    return unplayed


async def _wait_until_deleted(port: int, room_id: str) -> None:
    with closing(await Http.connect(port)) as http:
        for _ in range(2 * UNPLAYED_SECONDS):
            try:
                await http.request(f"GET /api/rooms/{room_id}")
            except Refused as refused:
                if refused.args[0] == 404:
                    return
                raise
            await asyncio.sleep(1)
    raise AssertionError("the server does not delete the unplayed rooms")


async def memory_growth(rounds: int = ROUNDS) -> list[Row]:
    """Compares the resident memory at the end with that after two thirds of the rounds."""
    megabytes: list[float] = []
    with servers.pylos(unplayed_days=UNPLAYED_SECONDS / (24 * 3600)) as site:

        async def measured_round(http: Http, seed: int) -> str:
            room_id = await _round(http, site.port, seed)
            megabytes.append(site.memory() / 1e6)
            return room_id

        room_ids = await in_parallel(site.port, measured_round, rounds, AT_ONCE)
        await _wait_until_deleted(site.port, room_ids[0])

    def after(fraction: float) -> float:
        """The median over the last few rounds up to that point, since single readings jump about."""
        end = max(1, round(rounds * fraction))
        return median(megabytes[max(0, end - 20) : end])

    growth = after(1) / after(2 / 3)
    return [
        Row(
            f"memory at the start, middle and end of {rounds:,} rounds of creating and deleting",
            f"{after(0):.0f}, {after(1 / 2):.0f}, {after(1):.0f} MB",
            f"{after(2 / 3):.0f} MB after two thirds",
            growth,
            target=(f"levels off: at most {LEVEL}×", growth <= LEVEL),
        )
    ]
