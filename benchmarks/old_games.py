"""Builds databases in the format of the first release, whose schema is 0001."""

import json
import re
from collections.abc import Sequence
from typing import Any

from alembic import command
from alembic.config import Config
from sqlalchemy import MetaData

from app.paths import MIGRATIONS
from app.store.database import connect

Row = dict[str, Any]


def as_released(
    room_id: str, at: float, moves: str, players: list[Row | None], status: str, **more: object
) -> Row:
    details = {"players": players, "date": "2026-01-01", "host": None, "said": 0, **more}
    return {
        "id": room_id,
        "version": 1,
        "game": "pylos",
        "size": 4,
        "rules": "classic",
        "sideways": False,
        "visibility": "listed",
        "active_at": at,
        "turns": len(moves.split()),
        "computer_to_move": False,
        "status": status,
        "moves": moves,
        "details": json.dumps(details, separators=(",", ":")),
    }


def old_database(url: str, rooms: list[Row], alive_at: float = 0, chat: Sequence[Row] = ()) -> None:
    engine, config, schema = connect(url), Config(), MetaData()
    config.set_main_option("script_location", str(MIGRATIONS))
    members = [
        {"holder": holder, "room_id": room["id"]}
        for room in rooms
        for holder in set(re.findall('"([0-9a-f]{64})"', room["details"].partition('"passes"')[0]))
    ]
    with engine.begin() as connection:
        config.attributes["connection"] = connection
        command.upgrade(config, "0001")
        schema.reflect(connection)
        for name, rows in (("rooms", rooms), ("members", members), ("chat", chat)):
            if rows:
                connection.execute(schema.tables[name].insert(), rows)
        connection.execute(schema.tables["uptime"].update().values(alive_at=alive_at))
    engine.dispose()
