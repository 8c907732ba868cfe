"""What spares a small machine: compiling ahead, idle workers that end, and few writes while idle."""

import asyncio
import io
import os
import sqlite3
import time
from contextlib import closing

import psutil
import pytest
from PIL import Image, ImageChops, ImageSequence

from app import settings
from app.live.workers import Workers
from app.store import site_time
from app.store.database import connect as connect_to
from app.store.migrate import migrate
from app.web.board.previews import Preview, _frames, gif_pieces
from benchmarks.games import random_game
from pylos.computer.levels import Opponent
from tests.api import eventually
from tests.server import PYLOS, Server, has_ended


@pytest.mark.slow
def test_the_first_start_compiles_and_a_page_says_why_it_waits(tmp_path, connect):
    with Server(tmp_path, command=PYLOS, variables={"NUMBA_CACHE_DIR": str(tmp_path / "code")}) as server:
        client = connect(server)
        room = client.post("/api/rooms", json={"seat": 1, "computer": 1}).json()["id"]
        assert "getting ready" in client.get(f"/r/{room}").text
        eventually(lambda: client.get(f"/api/rooms/{room}").json()["ply"], 120)
        assert "getting ready" not in client.get(f"/r/{room}").text
        eventually(lambda: len(list(tmp_path.glob("code/*/*.compiled"))) == 2, 120)


def test_an_idle_worker_ends_and_another_starts_when_it_is_needed(tmp_path):
    async def play():
        workers, start = Workers(1, tmp_path, lambda: None), random_game(0).until(0)
        compiling, others = asyncio.create_task(workers.compiler.run()), set(psutil.Process().children())
        await workers.choose_move(start, Opponent(1), 1)
        await compiling
        started = [
            each
            for each in psutil.Process().children()
            if each not in others and "spawn_main" in str(each.cmdline())
        ]
        workers.end_if_idle_for(60)
        assert (workers.is_running, len(started)) == (True, 1)
        workers.end_if_idle_for(0)
        eventually(lambda: has_ended(started[0]))
        move, _ = await workers.choose_move(start, Opponent(1), 1)
        await workers.close()
        return move

    assert asyncio.run(play()).startswith("1")


@pytest.mark.parametrize(("megabytes", "workers"), [(100, 1), (700, 1), (900, 2), (9000, 4)])
def test_the_workers_follow_the_free_memory(monkeypatch, megabytes, workers):
    monkeypatch.setattr(settings, "usable_cores", lambda: 8)
    monkeypatch.setattr(settings, "free_memory", lambda: megabytes * 10**6)
    assert settings.Settings().computer_workers == workers


@pytest.mark.parametrize(("touched_after", "downtime"), [(10, 90), (95, 100), (-5, 100)])
def test_an_outage_counts_from_the_last_touch_that_belongs_to_the_database(tmp_path, touched_after, downtime):
    engine, then = connect_to(f"sqlite:///{tmp_path}/pylos.db"), float(int(time.time()))
    migrate(engine)
    with engine.begin() as connection:
        before = site_time.record(connection, then, 0).seconds
        (tmp_path / "pylos.db.alive").touch()
        os.utime(tmp_path / "pylos.db.alive", (then, then + touched_after))
        assert site_time.record(connection, then + 100, 0).seconds - before == downtime
    engine.dispose()


def test_an_idle_server_shows_that_it_is_alive_without_a_write(own_server):
    pulse = own_server.folder / "pylos.db.alive"
    with closing(sqlite3.connect(own_server.database)) as database:
        eventually(
            lambda: (
                pulse.exists()
                and pulse.stat().st_mtime
                > database.execute("SELECT alive_at FROM uptime").fetchall()[0][0] + 1.5
            )
        )


def test_a_gif_that_is_written_in_pieces_shows_each_frame_as_it_was_drawn():
    game = random_game(3)
    previews = [
        Preview(game.until(ply), "Pylos", "Move", "", ("Ada", "Bob"), "") for ply in (0, 1, 1, 9, game.ply)
    ]
    with Image.open(io.BytesIO(b"".join(gif_pieces(previews, [100, 200, 300, 400, 500])))) as gif:
        shown = [(frame.convert("RGB"), frame.info["duration"]) for frame in ImageSequence.Iterator(gif)]
        assert gif.info["loop"] == 0
    assert [duration for _, duration in shown] == [100, 200, 300, 400, 500]
    for (frame, _), drawn in zip(shown, _frames(previews), strict=True):
        assert ImageChops.difference(frame, drawn.convert("RGB")).getbbox() is None
