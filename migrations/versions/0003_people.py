"""People. Every secret that holds a seat, or made a room, becomes the one device of a person.

It uses none of the application's code, which will change while this must not.
"""

import json
import logging
import secrets
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import permutations
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

log = logging.getLogger("pylos.store")
AT_ONCE = 2000
REPORT_EVERY = 2.0
CALLED_OFF, DRAWS = ("aborted",), ("agreement", "left")
Rows = dict[str, list[dict[str, Any]]]


def upgrade() -> None:
    _add_columns()
    _add_tables()
    _History(op.get_bind()).give_out()


def _add_columns() -> None:
    op.add_column("rooms", sa.Column("origin", sa.Integer))
    op.add_column("rooms", sa.Column("attended_at", sa.Double))
    op.add_column("members", sa.Column("news", sa.String(8)))
    op.add_column("members", sa.Column("news_at", sa.Double))
    op.add_column("chat", sa.Column("person", sa.String(12)))
    has_news, signed = sa.text("news IS NOT NULL"), sa.text("person IS NOT NULL")
    op.create_index(
        "members_by_news",
        "members",
        ["holder", "news", "news_at"],
        sqlite_where=has_news,
        postgresql_where=has_news,
    )
    op.create_index("chat_by_person", "chat", ["person"], sqlite_where=signed, postgresql_where=signed)


def _person(name: str = "person", primary_key: bool = True) -> sa.Column[str]:
    owner = sa.ForeignKey("people.id", ondelete="CASCADE")
    return sa.Column(name, sa.String(12), owner, primary_key=primary_key, nullable=False)


def _tally() -> list[sa.Column[int]]:
    return [
        sa.Column(name, sa.Integer, nullable=False, server_default="0")
        for name in ("wins", "draws", "losses")
    ]


def _add_tables() -> None:
    unplayed = sa.text("NOT has_played")
    op.create_table(
        "people",
        sa.Column("id", sa.String(12), primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("bot", sa.Boolean, nullable=False, server_default=sa.false()),
        sa.Column("open_to_all", sa.Boolean, nullable=False, server_default=sa.false()),
        sa.Column("gone", sa.Boolean, nullable=False, server_default=sa.false()),
        sa.Column("has_played", sa.Boolean, nullable=False, server_default=sa.false()),
        sa.Column("seen_at", sa.Double, nullable=False),
        sa.Column("options", sa.Text, nullable=False, server_default=""),
        sa.Column("ladder", sa.Integer, nullable=False, server_default="0"),
        *_tally(),
        sa.Column("rating", sa.Double),
        sa.Column("deviation", sa.Double),
        sa.Column("volatility", sa.Double),
        sa.Column("rated_games", sa.Integer, nullable=False, server_default="0"),
        sa.Column("rated_at", sa.Double),
        sa.Column("recovery", sa.String(64)),
        sa.Index("people_by_recovery", "recovery", unique=True),
        sa.Index("people_to_sweep", "seen_at", sqlite_where=unplayed, postgresql_where=unplayed),
    )
    op.create_table(
        "devices",
        sa.Column("hash", sa.String(64), primary_key=True),
        _person(primary_key=False),
        sa.Column("label", sa.Text, nullable=False),
        sa.Column("seen_at", sa.Double, nullable=False),
        sa.Index("devices_by_person", "person"),
    )
    op.create_table(
        "links",
        sa.Column("hash", sa.String(64), primary_key=True),
        _person(primary_key=False),
        sa.Column("made_by", sa.String(64), nullable=False),
        sa.Column("used_by", sa.String(64)),
        sa.Column("until", sa.Double, nullable=False),
        sa.Index("links_by_person", "person"),
    )
    op.create_table(
        "seats",
        _person(),
        sa.Column("room_id", sa.String(8), sa.ForeignKey("rooms.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("at", sa.BigInteger, nullable=False),
        sa.Column("status", sa.String(8), nullable=False),
        sa.Column("public", sa.Boolean, nullable=False),
        sa.Index("seats_by_room", "room_id"),
        sa.Index("seats_by_time", "person", "at", "room_id"),
        sa.Index("seats_by_status", "person", "status", "at", "room_id"),
    )
    op.create_table(
        "rivals",
        _person(),
        _person("rival"),
        *_tally(),
        sa.Column("met_at", sa.Double, nullable=False),
        sa.Index("rivals_by_time", "person", "met_at"),
        sa.Index("rivals_by_rival", "rival"),
    )
    op.create_table(
        "ratings",
        _person(),
        sa.Column("game", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("value", sa.Double, nullable=False),
    )
    op.create_table("blocks", _person(), _person("blocked"), sa.Index("blocks_by_blocked", "blocked"))
    op.create_table(
        "seekers",
        _person(),
        sa.Column("since", sa.Double, nullable=False),
        sa.Column("asked_at", sa.Double, nullable=False),
        sa.Column("room_id", sa.String(8)),
        sa.Index("seekers_by_time", "asked_at"),
    )
    op.create_table(
        "bots_online",
        _person(),
        sa.Column("origin", sa.Integer),
        sa.Column("until", sa.Double, nullable=False),
    )
    op.create_table(
        "handovers", sa.Column("holder", sa.String(64), primary_key=True), sa.Column("heir", sa.String(12))
    )


class _History:
    """Two passes over the rooms: one finds the people and their results, and one gives them their rooms."""

    def __init__(self, connection: sa.Connection) -> None:
        self.connection = connection
        self.schema = sa.MetaData()
        self.schema.reflect(connection)
        self.rooms = self.schema.tables["rooms"]
        self.downtime = connection.exec_driver_sql("SELECT downtime FROM uptime").scalar_one()
        self.ids: dict[str, str] = defaultdict(
            lambda: "".join(secrets.choice("23456789abcdefghjkmnpqrstvwxyz") for _ in range(12))
        )
        self.seen_at: dict[str, float] = defaultdict(float)
        self.names: dict[str, tuple[float, str]] = {}
        self.have_played: set[str] = set()
        self.tallies: dict[str, Counter[str]] = defaultdict(Counter)
        self.rivals: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        self.met_at: dict[tuple[str, str], float] = defaultdict(float)

    def give_out(self) -> None:
        for batch in self._batches("reading games"):
            for room, details in batch:
                self._count(room, details)
        self._add_people()
        own = self.rooms.update().where(self.rooms.c.id == sa.bindparam("room_id"))
        for batch in self._batches("giving games to their players"):
            rows: Rows = defaultdict(list)
            rewritten = [self._with_people(room, details, rows) for room, details in batch]
            if rewritten:
                self.connection.execute(own, rewritten)
            for name, added in rows.items():
                self._insert(name, added)

    def _batches(self, doing: str) -> Iterator[list[tuple[sa.Row[Any], dict[str, Any]]]]:
        total = self.connection.execute(sa.select(sa.func.count()).select_from(self.rooms)).scalar_one()
        query = self.rooms.select().order_by(self.rooms.c.id).limit(AT_ONCE)
        done, last, reported_at = 0, "", time.monotonic() - REPORT_EVERY
        while batch := self.connection.execute(query.where(self.rooms.c.id > last)).all():
            if time.monotonic() - reported_at >= REPORT_EVERY:
                log.warning("upgrading the database: %s, %d of %d", doing, done, total)
                reported_at = time.monotonic()
            yield [(room, details) for room in batch if (details := _readable(room.details))]
            done, last = done + len(batch), batch[-1].id

    def _count(self, room: sa.Row[Any], details: dict[str, Any]) -> None:
        for holder in _members(details):
            self.seen_at[holder] = max(self.seen_at[holder], room.active_at)
        players = [player or {"holders": []} for player in details["players"]]
        owners = [next(iter(player["holders"]), None) for player in players]
        for owner, player in zip(owners, players, strict=True):
            if owner and player["name"]:
                self.names[owner] = max(self.names.get(owner, (0, "")), (room.active_at, player["name"]))
        ending = details.get("ending")
        if room.status != "finished" or (ending["reason"] in CALLED_OFF if ending else not room.turns):
            return
        self.have_played.update(filter(None, owners))
        results = _results(room, ending) if room.game == "pylos" and owners[0] != owners[1] else []
        for owner, result in zip(owners, results, strict=False):
            if owner:
                self.tallies[owner][result] += 1
        for (seat, owner), (_, other) in permutations(enumerate(owners), 2):
            if owner and other and owner != other:
                self.met_at[owner, other] = max(self.met_at[owner, other], room.active_at + self.downtime)
                self.rivals[owner, other].update(results[seat : seat + 1])

    def _add_people(self) -> None:
        def tally(counted: Counter[str]) -> dict[str, int]:
            return {name: counted[name] for name in ("wins", "draws", "losses")}

        if self.seen_at:
            log.warning("upgrading the database: adding %d people", len(self.seen_at))
        people = [
            {
                "id": self.ids[holder],
                "name": self.names.get(holder, (0, ""))[1],
                "has_played": holder in self.have_played,
                "seen_at": seen_at,
                **tally(self.tallies.get(holder, Counter())),
            }
            for holder, seen_at in self.seen_at.items()
        ]
        self._insert("people", people)
        devices = [
            {"hash": holder, "person": self.ids[holder], "label": "", "seen_at": seen_at + self.downtime}
            for holder, seen_at in self.seen_at.items()
        ]
        self._insert("devices", devices)
        rivals = [
            {
                "person": self.ids[one],
                "rival": self.ids[other],
                "met_at": at,
                **tally(self.rivals[one, other]),
            }
            for (one, other), at in self.met_at.items()
        ]
        self._insert("rivals", rivals)

    def _with_people(self, room: sa.Row[Any], details: dict[str, Any], rows: Rows) -> dict[str, Any]:
        """The secrets keep their seats too, since some are programs' tokens."""
        at, players = room.active_at + self.downtime, [player for player in details["players"] if player]
        is_over, offer = room.status == "finished", details.get("offer")
        offered = offer and (offer["kind"], offer["state"]) == ("rematch", "open")
        news = "offer" if offered else None if is_over else "on"
        rows["members"] += [
            {"holder": self.ids[holder], "room_id": room.id, "news": news, "news_at": at}
            for holder in _members(details)
        ]
        if not is_over or all(details["players"]):
            seat = {"room_id": room.id, "at": int(at * 1e6), "status": room.status, "public": False}
            holders = {holder for player in players for holder in player["holders"]}
            rows["seats"] += [{"person": self.ids[holder], **seat} for holder in holders]
        owners = tuple(player["holders"][0] for player in players if player["holders"])
        if room.status == "playing" and room.game == "pylos" and owners in self.met_at:
            tally = self.rivals[owners[0], owners[1]]
            details["rivalry"] = [tally[name] + tally["draws"] / 2 for name in ("wins", "losses")]
        for player in players:
            people = [self.ids[holder] for holder in player["holders"]]
            player |= {"holders": people + player["holders"], "person": next(iter(people), None)}
        details["host_person"] = details.get("host") and self.ids[details["host"]]
        # Hints were not recorded, and nobody was told that their games would be shown.
        details |= {"aided": True, "terms": {"private": True}}
        written = json.dumps(details, separators=(",", ":"))
        return {"room_id": room.id, "details": written, "attended_at": None if is_over else room.active_at}

    def _insert(self, name: str, rows: list[dict[str, Any]]) -> None:
        for start in range(0, len(rows), 5 * AT_ONCE):
            self.connection.execute(self.schema.tables[name].insert(), rows[start : start + 5 * AT_ONCE])


def _readable(stored: str) -> dict[str, Any] | None:
    """A damaged room is left as it is."""
    try:
        details: dict[str, Any] = json.loads(stored)
        players = [player for player in details["players"] if player]
        is_whole = len(details["players"]) in (2, 4) and all(
            isinstance(each["name"], str) for each in players
        )
        return details if is_whole and all(len(holder) <= 64 for holder in _members(details)) else None
    except (ValueError, TypeError, KeyError):
        return None


def _members(details: dict[str, Any]) -> set[str]:
    holders = {holder for player in details["players"] if player for holder in player["holders"]}
    return holders | {details["host"]} if details.get("host") else holders


def _results(room: sa.Row[Any], ending: dict[str, Any] | None) -> list[str]:
    """Each seat's, in a finished game of Pylos."""
    winner = ending["winner"] if ending else _winner_on_the_board(room.moves.split(), room.size)
    if winner is not None:
        return ["wins", "losses"] if winner == 0 else ["losses", "wins"]
    return ["draws", "draws"] if not ending or ending["reason"] in DRAWS else []


def _winner_on_the_board(moves: list[str], size: int) -> int | None:
    """Whoever moved last, unless the position had come up before or the game had run to its limit."""
    spheres: list[frozenset[str]] = [frozenset(), frozenset()]
    earlier = set()
    for ply, move in enumerate(moves):
        earlier.add((*spheres, ply % 2))
        step, *taken = move.split("x")
        source, _, target = step.rpartition("-")
        spheres[ply % 2] = (spheres[ply % 2] | {target}) - {source, *taken}
    has_apex = f"{size}a1" in spheres[0] | spheres[1]
    is_drawn = not has_apex and ((*spheres, len(moves) % 2) in earlier or len(moves) >= 2000)
    return None if is_drawn else (len(moves) - 1) % 2
