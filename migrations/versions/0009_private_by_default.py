"""Games become unlisted, and what was stored in older forms is rewritten in today's.

It uses none of the application's code, which will change while this must not.
"""

import json
import logging
import secrets
import time
from collections.abc import Iterator
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"

log = logging.getLogger("pylos.store")
AT_ONCE, REPORT_EVERY = 2000, 2.0
RENAMED = {"given": "start_ply", "said": "chat_count", "prequel": "previous_id", "sequel": "rematch_id"}
IN_A_TOURNAMENT = {
    "forbids": ["undo", "abort", "rematch", "pass", "help"],
    "forfeits": True,
    "public_chat": False,
    "public_names": False,
}
DRAWS = "agreement", "repetition", "length", "left", "recorded", "adjudicated"
TIE_BREAKS = {
    "swiss": ("buchholz", "berger", "wins"),
    "round_robin": ("direct", "berger", "wins"),
    "arena": ("wins", "berger"),
}
DAMAGE = ValueError, TypeError, KeyError, AttributeError, IndexError
Json = dict[str, Any]


def upgrade() -> None:
    _change_tables()
    _rewrite_rooms()
    _rewrite_reports()
    _rewrite_tournaments()
    _forget_public_options()


def _run(statement: str, values: Json | list[Json] | None = None) -> list[sa.Row[Any]]:
    if values == []:
        return []
    result = op.get_bind().execute(sa.text(statement), values)
    return list(result) if result.returns_rows else []


def _written(details: Json) -> str:
    return json.dumps(details, separators=(",", ":"))


def _new_id() -> str:
    return "".join(secrets.choice("23456789abcdefghjkmnpqrstvwxyz") for _ in range(12))


def _change_tables() -> None:
    op.add_column("devices", sa.Column("is_host", sa.Boolean, nullable=False, server_default=sa.false()))
    with op.batch_alter_table("seekers") as seekers:
        seekers.drop_column("on_a_page")
    op.create_table(
        "former_devices",
        sa.Column("hash", sa.String(64), primary_key=True),
        sa.Column("person", sa.String(12), primary_key=True),
        sa.Column("left_at", sa.Double, nullable=False),
        sa.Index("former_by_person", "person"),
    )
    op.create_table("allowed_words", sa.Column("word", sa.Text, primary_key=True))
    op.create_table("reset_names", sa.Column("fingerprint", sa.String(64), primary_key=True))
    _replace_handovers()
    _replace_blocks()


def _replace_handovers() -> None:
    op.create_table(
        "followups",
        sa.Column("kind", sa.String(20), primary_key=True),
        sa.Column("subject", sa.String(64), primary_key=True),
        sa.Column("target", sa.String(12)),
        sa.Column("details", sa.Text, nullable=False, server_default=""),
        sa.Column("done_to", sa.String(16), nullable=False, server_default=""),
    )
    for pending in (
        "'handover', holder, heir FROM handovers",
        "'delete_tournament', id, NULL FROM tournaments WHERE status = 'deleted'",
        "'ban', id, id FROM people WHERE ban IS NOT NULL AND NOT gone",  # It may have been interrupted.
        "'wipe', '', NULL FROM rooms LIMIT 1",  # The file may hold names that were erased before.
    ):
        _run(f"INSERT INTO followups (kind, subject, target) SELECT {pending}")
    op.drop_table("handovers")


def _replace_blocks() -> None:
    """A block now outlasts the blocked person, and keeps the name that they had."""
    made = _run("SELECT person, blocked, name FROM blocks JOIN people ON people.id = blocked")
    op.drop_table("blocks")
    op.create_table(
        "blocks",
        sa.Column("person", sa.String(12), sa.ForeignKey("people.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("blocked", sa.String(12), primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("handle", sa.String(12), nullable=False),
        sa.Column("origin", sa.String(12)),
        sa.Index("blocks_by_blocked", "blocked"),
    )
    _run(
        "INSERT INTO blocks (person, blocked, name, handle) VALUES (:person, :blocked, :name, :handle)",
        [row._asdict() | {"handle": _new_id()} for row in made],
    )


def _batches_of_rooms() -> Iterator[list[sa.Row[Any]]]:
    total, done, last = _run("SELECT count(*) FROM rooms")[0][0], 0, ""
    reported_at = time.monotonic()
    query = "SELECT id, visibility, details FROM rooms WHERE id > :last ORDER BY id LIMIT :limit"
    while batch := _run(query, {"last": last, "limit": AT_ONCE}):
        if time.monotonic() - reported_at >= REPORT_EVERY:
            log.warning("upgrading the database: rewriting games, %d of %d", done, total)
            reported_at = time.monotonic()
        yield batch
        done, last = done + len(batch), batch[-1].id


def _rewrite_rooms() -> None:
    """A damaged room is only unlisted."""
    for batch in _batches_of_rooms():
        rewritten, signed = [], []
        for room in batch:
            try:
                details = _in_todays_form(json.loads(room.details))
                visibility = _visibility(room.visibility, details)
                signed += _speakers(room.id, details)
                rewritten.append({"id": room.id, "visibility": visibility, "details": _written(details)})
            except DAMAGE:
                rewritten.append({"id": room.id, "visibility": "unlisted", "details": room.details})
        _run("UPDATE rooms SET visibility = :visibility, details = :details WHERE id = :id", rewritten)
        _run(
            "UPDATE chat SET person = :person "
            "WHERE room_id = :id AND seat = :seat AND name = :name AND person IS NULL",
            signed,
        )
    _run(
        "UPDATE seats SET public = false "
        "WHERE room_id IN (SELECT id FROM rooms WHERE visibility = 'unlisted')"
    )


def _in_todays_form(stored: Json) -> Json:
    details = {RENAMED.get(key, key): value for key, value in stored.items() if key != "rivalry"}
    terms = details["terms"] = details.get("terms") or {}
    terms.pop("private", None)
    terms.pop("separate_chats", None)
    if "chat" in (tournament := terms.get("tournament") or {}):
        terms |= IN_A_TOURNAMENT | {"chat": tournament.pop("chat")}
    details["passes"] = [[each["code"], each["holder"], each["until"]] for each in details.get("passes", ())]
    return details


def _visibility(stored: str, details: Json) -> str:
    """Only open rooms and "Play now" stay public. Their players are strangers to each other."""
    terms = details["terms"]
    is_paired = bool(terms.get("first_move")) and not terms.get("tournament")
    if stored == "open" or is_paired:
        terms["strangers"] = True
    if not (stored == "open" or (stored == "listed" and is_paired)):
        return "unlisted"
    if details.get("rematch_id"):
        found = _run("SELECT visibility FROM rooms WHERE id = :id", {"id": details["rematch_id"]})
        details["rematch_is_listed"] = any(row.visibility != "unlisted" for row in found)
    return stored


def _speakers(room_id: str, details: Json) -> list[Json]:
    """What was said with a seat's token is from the person in that seat."""
    return [
        {"id": room_id, "seat": seat, "name": player["name"], "person": player["person"]}
        for seat, player in enumerate(details["players"] if details.get("chat_count") else ())
        if player and player.get("person")
    ]


def _rewrite_reports() -> None:
    """A closed report is emptied, and the lines of an open one get their writers, who may be forgotten."""
    _run("UPDATE reports SET person = NULL, reason = '', details = '' WHERE NOT is_open")
    for report in _run("SELECT id, details FROM reports WHERE is_open"):
        details = json.loads(report.details)
        for line in details["lines"]:
            own = {"room": details["room"], "number": line["number"]}
            found = _run("SELECT person FROM chat WHERE room_id = :room AND number = :number", own)
            line["person"] = found[0].person if found else None
        _run(
            "UPDATE reports SET details = :details WHERE id = :id",
            {"id": report.id, "details": _written(details)},
        )


def _rewrite_tournaments() -> None:
    for row in _run("SELECT id, details FROM tournaments WHERE status != 'deleted'"):
        added = {"void_byes": [], "ran_out_of_pairings": False, "previous_id": None, "next_id": None}
        details = added | json.loads(row.details)
        for entrant in details["entrants"]:
            # The host typed the names of those with no device.
            is_wooden = not entrant["person"] and entrant["state"] not in ("left", "removed")
            entrant["is_trusted"] = is_wooden or (entrant["person"] or "") == details["host"]
        was_scored_before = details.pop("old_scoring", True)
        details["settled"] = [_figures_as_they_were(row.id, details), 1] if was_scored_before else None
        _run(
            "UPDATE tournaments SET details = :details WHERE id = :id",
            {"id": row.id, "details": _written(details)},
        )


def _figures_as_they_were(tournament_id: str, details: Json) -> list[tuple[float, int, list[float]]]:
    """Score as up to schema 0005, when any bye was a point, and in a Swiss a win against one's equal."""
    entrants, format = range(len(details["entrants"])), details["conditions"]["format"]
    byes = [entrant for number, entrant in details["byes"] if number not in details["void_byes"]]
    games: list[list[tuple[int, float]]] = [[] for _ in entrants]
    played = [0 for _ in entrants]
    ended = "SELECT * FROM matches WHERE tournament_id = :id AND reason IS NOT NULL"
    for match in _run(ended, {"id": tournament_id}):
        is_drawn = match.winner is None and match.reason in DRAWS
        for seat, (own, other) in enumerate(((match.light, match.dark), (match.dark, match.light))):
            games[own].append((other, 0.5 if is_drawn else float(match.winner == seat)))
            played[own] += match.reason not in ("no_start", "aborted")
    scores = [byes.count(own) + sum(points for _, points in games[own]) for own in entrants]

    def tie_breaks(own: int) -> list[float]:
        for_byes = byes.count(own) * (scores[own] - 1) if format == "swiss" else 0
        values = {
            "wins": sum(points == 1 for _, points in games[own]),
            "direct": sum(points for other, points in games[own] if scores[other] == scores[own]),
            "buchholz": for_byes + sum(scores[other] for other, _ in games[own]),
            "berger": for_byes + sum(scores[other] * points for other, points in games[own]),
        }
        return [values[kind] for kind in TIE_BREAKS[format]]

    return [(scores[own], played[own], tie_breaks(own)) for own in entrants]


def _forget_public_options() -> None:
    """The form no longer remembers who may find or join a game."""
    rows = _run("SELECT id, options FROM people WHERE options LIKE '%open=%' OR options LIKE '%listed=%'")
    kept = [
        (row.id, [each for each in row.options.split("&") if not each.startswith(("open=", "unlisted="))])
        for row in rows
    ]
    _run(
        "UPDATE people SET options = :options WHERE id = :id",
        [{"id": person, "options": "&".join(options)} for person, options in kept],
    )
