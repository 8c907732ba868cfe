"""The addresses and recovery links of people who were merged into others."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.create_table(
        "merged_people",
        sa.Column("id", sa.String(12), primary_key=True),
        sa.Column("person", sa.String(12), sa.ForeignKey("people.id", ondelete="CASCADE"), nullable=False),
        sa.Column("recovery", sa.String(64)),
        sa.Index("merged_by_person", "person"),
        sa.Index("merged_by_recovery", "recovery", unique=True),
    )
