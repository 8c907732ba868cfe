"""Each person's progress. Whoever has beaten a level starts at the step above it."""

import json

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"

STEPS_A_LEVEL, TOP = 3, 12


def upgrade() -> None:
    op.add_column("people", sa.Column("progress", sa.Text, nullable=False, server_default="{}"))
    for level in range(1, 7):
        trail = [min(TOP, STEPS_A_LEVEL * (level - 1) + 1)]
        op.get_bind().execute(
            sa.text("UPDATE people SET progress = :progress WHERE ladder >= :bit"),
            {"progress": json.dumps({"trail": trail}), "bit": 1 << level},
        )
