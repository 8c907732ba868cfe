"""All that is stored about one person, for them to download. Secrets and their hashes are left out."""

from dataclasses import asdict
from typing import Any

from sqlalchemy import Column, Connection, select

from app.people.person import Person
from app.people.progress import STEPS
from app.rooms.terms import Terms
from app.store import blocks, schema
from app.store.people import fetch
from app.store.rows import read_details
from app.store.schema import devices, members, outbox, reports, rooms, subscriptions
from app.store.tournaments import rows as tournaments
from pylos.computer.levels import OPPONENTS

Rows = list[dict[str, Any]]

OWNERS: list[Column[str]] = [
    schema.people.c.id,
    members.c.holder,
    *(
        table.c.person
        for table in schema.metadata.tables.values()
        if "person" in table.c and table not in (reports, schema.blocks)
    ),
]
"""For each table that is given row by row, the column that says whose a row is."""
_SECRETS = {"hash", "recovery", "made_by", "used_by", "device", "p256dh", "auth"}


def of(connection: Connection, person: str) -> dict[str, Rows]:
    def rows(query: Any) -> Rows:
        found = connection.execute(query).mappings()
        return [{key: value for key, value in row.items() if key not in _SECRETS} for row in found]

    data = {owner.table.name: rows(select(owner.table).where(owner == person)) for owner in OWNERS}
    data["people"] = [row | {"progress": _progress(fetch(connection, person))} for row in data["people"]]
    theirs = devices.c.person == person
    data["subscriptions"] = rows(select(subscriptions).join(devices).where(theirs))
    data["outbox"] = rows(select(outbox).select_from(outbox.join(subscriptions).join(devices)).where(theirs))
    data["rooms"] = _games(connection, person)
    # A rematch has a copy of a spectator's lines, and may be unlisted.
    own_rooms = {game["id"] for game in data["rooms"]}
    data["chat"] = [
        line if line["room_id"] in own_rooms else line | {"room_id": None} for line in data["chat"]
    ]
    data["blocks"] = [{"name": block.name} for block in blocks.made_by(connection, person)]
    # A report about them would give away its sender, since most games are for two.
    data["reports"] = rows(select(reports.c.at, reports.c.reason).where(reports.c.reporter == person))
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
    return data


def _progress(person: Person) -> dict[str, Any]:
    """The steps are written as the pages name them."""
    return asdict(person.progress) | {
        "trail": [str(STEPS[place]) for place in person.progress.trail],
        "stars": [str(opponent) for opponent in OPPONENTS if person.has_the_star_for(opponent)],
    }


def _games(connection: Connection, person: str) -> Rows:
    shown = ("id", "game", "size", "rules", "sideways", "visibility", "status", "moves")
    games = []
    for row in connection.execute(select(rooms).join(members).where(members.c.holder == person)):
        details = read_details(row.details)
        players, is_imported = enumerate(details.get("players", ())), details.get("terms", Terms()).imported
        names = {seat: each.name for seat, each in players if each and (is_imported or each.person == person)}
        games.append(
            {key: getattr(row, key) for key in shown} | {"date": details.get("date"), "names": names}
        )
    return games
