"""All that is stored about one person, for them to download. Secrets and their hashes are left out."""

from typing import Any

from sqlalchemy import Column, Connection, select

from app.store import schema
from app.store.reports import report_from
from app.store.rows import read_details
from app.store.schema import chat, devices, members, outbox, reports, rooms, subscriptions
from app.store.tournaments import rows as tournaments

Rows = list[dict[str, Any]]

OWNERS: list[Column[str]] = [
    schema.people.c.id,
    members.c.holder,
    *(
        table.c.person
        for table in schema.metadata.tables.values()
        if "person" in table.c and table is not reports
    ),
]
"""For each table that is given row by row, the column that says whose a row is."""
_SECRETS = {"hash", "recovery", "made_by", "used_by", "device", "p256dh", "auth"}


def of(connection: Connection, person: str) -> dict[str, Rows]:
    def rows(query: Any) -> Rows:
        found = connection.execute(query).mappings()
        return [{key: value for key, value in row.items() if key not in _SECRETS} for row in found]

    data = {owner.table.name: rows(select(owner.table).where(owner == person)) for owner in OWNERS}
    theirs = devices.c.person == person
    data["subscriptions"] = rows(select(subscriptions).join(devices).where(theirs))
    data["outbox"] = rows(select(outbox).select_from(outbox.join(subscriptions).join(devices)).where(theirs))
    data["rooms"] = _games(connection, person)
    # What they said with a seat's token has no person.
    seats = {(game["id"], seat) for game in data["rooms"] for seat in game["names"]}
    own_rooms = select(members.c.room_id).where(members.c.holder == person)
    unsigned = rows(select(chat).where(chat.c.person.is_(None), chat.c.room_id.in_(own_rooms)))
    data["chat"] += [line for line in unsigned if (line["room_id"], line["seat"]) in seats]
    data["tournaments"] = [
        {
            "id": found.id,
            "name": found.name,
            "is_host": found.host == person,
            "names": [entrant.name for entrant in found.entrants if entrant.person == person],
        }
        for entry in data["entries"]
        if (found := tournaments.fetch(connection, entry["tournament_id"]))
    ]
    return data | {"reports": _reports(connection, person)}


def _games(connection: Connection, person: str) -> Rows:
    shown = ("id", "game", "size", "rules", "sideways", "visibility", "status", "moves")
    games = []
    for row in connection.execute(select(rooms).join(members).where(members.c.holder == person)):
        details = read_details(row.details)
        players = enumerate(details.get("players", ()))
        names = {seat: each.name for seat, each in players if each and each.person == person}
        games.append(
            {key: getattr(row, key) for key in shown} | {"date": details.get("date"), "names": names}
        )
    return games


def _reports(connection: Connection, person: str) -> Rows:
    """A report about them comes without its sender and reason, which are the sender's own."""
    query = select(reports).where((reports.c.reporter == person) | (reports.c.person == person))
    return [
        {"at": each.at, "sent_by_me": True, "reason": each.reason}
        if each.reporter == person
        else {
            "at": each.at,
            "sent_by_me": False,
            "name": each.reported.name,
            "text": each.reported.message and each.reported.message.text,
        }
        for each in map(report_from, connection.execute(query))
    ]
