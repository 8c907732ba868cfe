"""The server's addresses, for `pylos admin`, and tournaments' invitations, for the inbox."""

import json
from contextlib import suppress

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.add_column("uptime", sa.Column("address", sa.Text))
    op.add_column("uptime", sa.Column("shared_address", sa.Text))
    op.add_column("entries", sa.Column("is_invited", sa.Boolean, nullable=False, server_default=sa.false()))
    connection = op.get_bind()
    mark = sa.text("UPDATE entries SET is_invited = true WHERE tournament_id = :own AND person = :person")
    on = sa.text("SELECT id, details FROM tournaments WHERE status IN ('waiting', 'playing')")
    for own, details in connection.execute(on).all():
        with suppress(ValueError, KeyError, TypeError):  # A damaged one stays as it is.
            for entrant in json.loads(details)["entrants"]:
                if entrant["state"] == "invited":
                    connection.execute(mark, {"own": own, "person": entrant["person"]})
