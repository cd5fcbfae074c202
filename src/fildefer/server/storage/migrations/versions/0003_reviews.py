"""Stored reviews, and a copy of each table's owner that survives damage to the rest of its row."""

import re

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

_OWNER = re.compile(r'"owner_hash":\s*"([0-9a-f]{64})"')


def upgrade() -> None:
    op.create_table(
        "reviews",
        sa.Column(
            "table_id", sa.String(32), sa.ForeignKey("game_tables.id", ondelete="CASCADE"), primary_key=True
        ),
        sa.Column("digest", sa.String(64), nullable=False),
        sa.Column("review", sa.Text, nullable=False),
        sa.Column("checksum", sa.String(64), nullable=False),
    )
    op.add_column("game_tables", sa.Column("owner_hash", sa.String(64)))
    # The owner is the first field of `progress`. It is not parsed as JSON, which a damaged row would fail.
    connection = op.get_bind()
    rows = connection.execute(sa.text("SELECT id, substr(progress, 1, 200) AS opening FROM game_tables"))
    owners = [{"id": row.id, "owner": found[1]} for row in rows if (found := _OWNER.search(str(row.opening)))]
    if owners:
        connection.execute(sa.text("UPDATE game_tables SET owner_hash = :owner WHERE id = :id"), owners)
