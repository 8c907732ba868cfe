from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    String,
    Table,
    Text,
    false,
    text,
)

# Where a column has a `key`, that is its name in the code. Stored names never change.
metadata = MetaData()
# SQLite uses a partial index only for a query that spells its condition the same way.
COMPUTERS_TURN = text("computer_to_move")
NEVER_PLAYED = text("NOT has_played")
_TIMED = text("flag_at IS NOT NULL")
_IN_INBOX = text("news IS NOT NULL")
_DUE = text("due_at IS NOT NULL")
_HAS_PERSON = text("person IS NOT NULL")


def _person(name: str = "person", primary_key: bool = True) -> Column[str]:
    owner = ForeignKey("people.id", ondelete="CASCADE")
    return Column(name, String(12), owner, primary_key=primary_key, nullable=False)


def _tally() -> list[Column[int]]:
    return [Column(name, Integer, nullable=False, server_default="0") for name in ("wins", "draws", "losses")]


rooms = Table(
    "rooms",
    metadata,
    Column("id", String(8), primary_key=True),
    Column("version", Integer, nullable=False),
    Column("game", String(16), nullable=False),
    Column("size", Integer, nullable=False),
    Column("rules", String(16)),
    Column("sideways", Boolean, nullable=False),
    Column("visibility", String(8), nullable=False),
    Column("active_at", Double, nullable=False),
    Column("turns", Integer, nullable=False),
    Column("computer_to_move", Boolean, nullable=False),
    Column("flag_at", Double),
    Column("status", String(8), nullable=False),
    Column("moves", Text, nullable=False),
    Column("details", Text, nullable=False),
    Column("origin", Integer),
    Column("attended_at", Double),  # when the maker of an open room was last there
    Index("rooms_by_status", "status", "visibility", "active_at"),
    Index("rooms_for_computer", "active_at", sqlite_where=COMPUTERS_TURN, postgresql_where=COMPUTERS_TURN),
    Index("rooms_by_flag", "flag_at", sqlite_where=_TIMED, postgresql_where=_TIMED),
)

members = Table(
    "members",
    metadata,
    Column("holder", String(64), primary_key=True),
    Column("room_id", String(8), ForeignKey("rooms.id", ondelete="CASCADE"), primary_key=True),
    Column("news", String(8), key="reason"),  # why the room is in this person's inbox
    Column("news_at", Double, key="reason_at"),
    Column("read_to", Integer, nullable=False, server_default="0"),  # the number of a chat message
    Index("members_by_room", "room_id"),
    Index(
        "members_by_news", "holder", "reason", "reason_at", sqlite_where=_IN_INBOX, postgresql_where=_IN_INBOX
    ),
)

chat = Table(
    "chat",
    metadata,
    Column("room_id", String(8), ForeignKey("rooms.id", ondelete="CASCADE"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("seat", Integer),
    Column("name", Text, nullable=False),
    Column("text", Text, nullable=False),
    Column("person", String(12)),
    Column("at", Double),
    Index("chat_by_person", "person", sqlite_where=_HAS_PERSON, postgresql_where=_HAS_PERSON),
)

rematches = Table(
    "rematches",
    metadata,
    Column("room_id", String(8), ForeignKey("rooms.id", ondelete="CASCADE"), primary_key=True),
    Column("series", String(8), nullable=False),  # the id of its first game, which has no row here
    Column("number", Integer, nullable=False),
    Index("rematches_by_series", "series", "number"),
)

uptime = Table(
    "uptime",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("alive_at", Double, nullable=False),
    Column("downtime", Double, nullable=False),
    Column("given_until", Double, nullable=False, server_default="0"),
    Column("address", Text),  # where the server that started last is, on its own machine
    Column("shared_address", Text),  # and for others
)

people = Table(
    "people",
    metadata,
    Column("id", String(12), primary_key=True),
    Column("name", Text, nullable=False),
    Column("bot", Boolean, nullable=False, server_default=false()),
    Column("open_to_all", Boolean, nullable=False, server_default=false()),
    Column("gone", Boolean, nullable=False, server_default=false()),  # until their rooms have followed
    Column("has_played", Boolean, nullable=False, server_default=false()),
    Column("seen_at", Double, nullable=False),
    Column("options", Text, nullable=False, server_default=""),
    Column("ladder", Integer, nullable=False, server_default="0"),
    Column("progress", Text, nullable=False, server_default="{}"),
    *_tally(),
    Column("rating", Double),
    Column("deviation", Double),
    Column("volatility", Double),
    Column("rated_games", Integer, nullable=False, server_default="0"),
    Column("rated_at", Double),
    Column("recovery", String(64)),
    Column("ban", String(12)),  # the id of the person who was banned, who may since have been forgotten
    Index("people_by_recovery", "recovery", unique=True),
    Index("people_to_sweep", "seen_at", sqlite_where=NEVER_PLAYED, postgresql_where=NEVER_PLAYED),
)

merged_people = Table(
    "merged_people",
    metadata,
    Column("id", String(12), primary_key=True),  # the one that they had before
    _person(primary_key=False),
    Column("recovery", String(64)),  # set only if the person has a link of their own too
    Index("merged_by_person", "person"),
    Index("merged_by_recovery", "recovery", unique=True),
)

devices = Table(
    "devices",
    metadata,
    Column("hash", String(64), primary_key=True),
    _person(primary_key=False),
    Column("label", Text, nullable=False),
    Column("seen_at", Double, nullable=False),
    Column("is_host", Boolean, nullable=False, server_default=false()),  # it has entered the host's page
    Index("devices_by_person", "person"),
)

# Whom a device acted for lately, so that a block or a ban of that person finds it.
former_devices = Table(
    "former_devices",
    metadata,
    Column("hash", String(64), primary_key=True),
    Column("person", String(12), primary_key=True),  # who may since have been forgotten
    Column("left_at", Double, nullable=False),
    Index("former_by_person", "person"),
)

links = Table(
    "links",
    metadata,
    Column("hash", String(64), primary_key=True),
    _person(primary_key=False),
    Column("made_by", String(64), nullable=False),
    Column("used_by", String(64)),
    Column("until", Double, nullable=False),
    Index("links_by_person", "person"),
)

seats = Table(
    "seats",
    metadata,
    _person(),
    Column("room_id", String(8), ForeignKey("rooms.id", ondelete="CASCADE"), primary_key=True),
    Column("at", BigInteger, nullable=False),  # in microseconds, so that a list can go on exactly from one
    Column("status", String(8), nullable=False),
    Column("public", Boolean, nullable=False),
    Column("in_tournament", Boolean, nullable=False, server_default=false()),
    Index("seats_by_room", "room_id"),
    Index("seats_by_time", "person", "at", "room_id"),
    Index("seats_by_status", "person", "status", "at", "room_id"),
)

rivals = Table(
    "rivals",
    metadata,
    _person(),
    _person("rival"),
    *_tally(),
    Column("met_at", Double, nullable=False),
    Index("rivals_by_time", "person", "met_at"),
    Index("rivals_by_rival", "rival"),
)

ratings = Table(
    "ratings",
    metadata,
    _person(),
    Column("game", Integer, primary_key=True, autoincrement=False),
    Column("value", Double, nullable=False),
)

blocks = Table(
    "blocks",
    metadata,
    _person(),
    Column("blocked", String(12), primary_key=True),  # who may since have been forgotten
    Column("name", Text, nullable=False),  # as the blocker knew them
    Column("handle", String(12), nullable=False),  # names the block without giving away who that is
    Column("origin", String(12)),  # if it came with a device, the blocked person whose that was
    Index("blocks_by_blocked", "blocked"),
)

seekers = Table(
    "seekers",
    metadata,
    _person(),
    Column("since", Double, nullable=False),
    Column("asked_at", Double, nullable=False),
    Column("room_id", String(8)),
    Column("is_busy", Boolean, nullable=False, server_default=false()),  # playing the computer meanwhile
    Index("seekers_by_time", "asked_at"),
)

bots_online = Table(
    "bots_online", metadata, _person(), Column("origin", Integer), Column("until", Double, nullable=False)
)

followups = Table(
    "followups",
    metadata,
    Column("kind", String(20), primary_key=True),
    Column("subject", String(64), primary_key=True),
    Column("target", String(12)),
    Column("details", Text, nullable=False, server_default=""),
    Column("done_to", String(16), nullable=False, server_default=""),
)

push_key = Table(
    "push_key",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("secret", Text, nullable=False),
)

subscriptions = Table(
    "subscriptions",
    metadata,
    Column("id", String(64), primary_key=True),  # the endpoint's hash
    Column("device", String(64), ForeignKey("devices.hash", ondelete="CASCADE"), nullable=False),
    Column("endpoint", Text, nullable=False),
    Column("p256dh", Text, nullable=False),
    Column("auth", Text, nullable=False),
    Column("language", String(8), nullable=False),
    Column("site", Text, nullable=False),  # the host name by which it knows this site
    Column("at", Double, nullable=False),
    Column("failures", Integer, nullable=False, server_default="0"),
    Column("busy_until", Double, nullable=False, server_default="0"),  # some process is sending to it
    Column("rest_until", Double, nullable=False, server_default="0"),  # after a failure
    Index("subscriptions_by_device", "device"),
)

outbox = Table(
    "outbox",
    metadata,
    Column("subscription", String(64), ForeignKey("subscriptions.id", ondelete="CASCADE"), primary_key=True),
    Column("subject", String(8), primary_key=True),  # a room, or for a wooden board its tournament
    Column("is_a_reminder", Boolean, primary_key=True),
    Column("kind", String(12), nullable=False),
    Column("due_at", Double, nullable=False),
    Column("seal", String(16), key="etag", nullable=False),  # new whenever the row is replaced
    Index("outbox_by_due", "due_at"),
)

attempts = Table(
    "attempts",
    metadata,
    _person(),
    Column("puzzle", String(16), primary_key=True),
    Column("solved", Boolean, nullable=False),
    Column("unaided", Boolean, nullable=False),
    Column("at", Double, nullable=False),  # of the first try
)

dailies = Table("dailies", metadata, _person(), Column("day", String(10), primary_key=True))

tournaments = Table(
    "tournaments",
    metadata,
    Column("id", String(8), primary_key=True),
    Column("version", Integer, nullable=False),
    Column("seal", String(16), key="etag", nullable=False),  # new with every write, even one rolled back
    Column("name", Text, nullable=False),
    Column("date", String(10), nullable=False),
    Column("status", String(8), nullable=False),  # `deleted` until its rooms are gone too
    Column("active_at", Double, nullable=False),
    Column("due_at", Double),
    Column("details", Text, nullable=False),
    Index("tournaments_by_status", "status", "active_at"),
    Index("tournaments_by_due", "due_at", sqlite_where=_DUE, postgresql_where=_DUE),
)


def _tournament(primary_key: bool = True) -> Column[str]:
    owner = ForeignKey("tournaments.id", ondelete="CASCADE")
    return Column("tournament_id", String(8), owner, primary_key=primary_key, nullable=False)


matches = Table(
    "matches",
    metadata,
    _tournament(),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("round", Integer, nullable=False),
    Column("light", Integer, nullable=False),
    Column("dark", Integer, nullable=False),
    Column("room_id", String(8)),
    Column("winner", Integer),
    Column("reason", String(16)),
    Column("ended_at", Double),
    Index("matches_by_room", "room_id"),
)

entries = Table(
    "entries",
    metadata,
    _person(),
    _tournament(),
    Column("at", Double, nullable=False),
    Column("is_over", Boolean, nullable=False),
    Column("called_to", Integer),  # the match that waits for them on a wooden board
    Column("is_invited", Boolean, nullable=False, server_default=false()),
    Index("entries_by_tournament", "tournament_id"),
    Index("entries_by_time", "person", "is_over", "at"),
)

tournament_codes = Table(
    "tournament_codes",
    metadata,
    Column("hash", String(64), primary_key=True),
    _tournament(primary_key=False),
    Index("codes_by_tournament", "tournament_id"),
)

# A banned person's device is listed here once it stops acting for them.
banned_devices = Table(
    "banned_devices",
    metadata,
    Column("hash", String(64), primary_key=True),
    Column("ban", String(12), nullable=False),
)

reports = Table(
    "reports",
    metadata,
    Column("id", String(12), primary_key=True),
    Column("at", Double, nullable=False),
    Column("reporter", String(12), ForeignKey("people.id", ondelete="SET NULL")),
    Column("person", String(12), ForeignKey("people.id", ondelete="SET NULL")),
    Column("is_open", Boolean, nullable=False),
    Column("reason", Text, nullable=False),
    Column("details", Text, nullable=False),
    Index("reports_by_reporter", "reporter"),
    Index("reports_by_person", "person"),
)

# The devices of a reported person, so that they can be banned even after "Forget me".
reported_devices = Table(
    "reported_devices",
    metadata,
    Column("hash", String(64), primary_key=True),
    Column("report", String(12), ForeignKey("reports.id", ondelete="CASCADE"), primary_key=True),
    Index("devices_by_report", "report"),
)

allowed_words = Table("allowed_words", metadata, Column("word", Text, primary_key=True))

reset_names = Table("reset_names", metadata, Column("fingerprint", String(64), primary_key=True))

admin_secrets = Table(
    "admin_secrets",
    metadata,
    Column("hash", String(64), primary_key=True),
    Column("is_a_link", Boolean, nullable=False),  # Otherwise it is a session's.
    Column("until", Double, nullable=False),
)

admin_log = Table(
    "admin_log",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("at", Double, nullable=False),
    Column("action", String(16), nullable=False),
    Column("subject", Text, nullable=False),
)

solving = Table(
    "solving",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("size", Integer, nullable=False),
    Column("process", String(12)),
    Column("until", Double, nullable=False),  # when another process may take over
    Column("progress", Text, nullable=False),
    Column("failure", Text),
)
