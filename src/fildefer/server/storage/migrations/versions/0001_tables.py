"""Tables and their short codes."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "game_tables",
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column("class_id", sa.String(32), index=True),
        sa.Column("revision", sa.Integer, nullable=False),
        sa.Column("lease_ends_at", sa.Double),
        sa.Column("created_at", sa.Double, nullable=False),
        sa.Column("updated_at", sa.Double, nullable=False),
        sa.Column("summary", sa.Text, nullable=False),
        sa.Column("setup", sa.Text, nullable=False),
        sa.Column("progress", sa.Text, nullable=False),
    )
    is_leased = sa.text("lease_ends_at IS NOT NULL")
    op.create_index(
        "ix_game_tables_lease_ends_at",
        "game_tables",
        ["lease_ends_at"],
        sqlite_where=is_leased,
        postgresql_where=is_leased,
    )
    op.create_table(
        "codes",
        sa.Column("code", sa.String(16), primary_key=True),
        sa.Column("kind", sa.String(16), nullable=False),
        sa.Column("target_id", sa.String(32), nullable=False, index=True),
        sa.Column("expires_at", sa.Double, nullable=False, index=True),
    )
