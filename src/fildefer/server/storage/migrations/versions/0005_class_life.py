"""Columns for a class's hash and dates, where damage to its JSON cannot reach them."""

import re

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"

_LONGEST_LIFE = 365 * 86_400


def upgrade() -> None:
    op.add_column("classes", sa.Column("teacher_hash", sa.String(64), nullable=False, server_default=""))
    op.add_column("classes", sa.Column("erasure_checks", sa.Integer, nullable=False, server_default="0"))
    for name in ("expires_at", "checked_at", "written_at"):
        op.add_column("classes", sa.Column(name, sa.Double, nullable=False, server_default="0"))
    op.create_index("ix_classes_written_at", "classes", ["written_at"])

    connection = op.get_bind()
    fill = sa.text("UPDATE classes SET teacher_hash = :hash, expires_at = :expiry WHERE id = :id")
    for row in connection.execute(sa.text("SELECT id, due_at, state FROM classes")).all():
        # Searched rather than parsed, to save what can be from a damaged row.
        teacher = re.search(r'"teacher_hash": ?"([0-9a-f]{64})"', str(row.state))
        expiry = re.search(r'"expires_at": ?(\d+(?:\.\d+)?) ?[,}]', str(row.state))
        latest = (row.due_at if isinstance(row.due_at, float) else 0) + _LONGEST_LIFE
        connection.execute(
            fill,
            {
                "id": row.id,
                "hash": teacher[1] if teacher else "",
                "expiry": float(expiry[1]) if expiry else latest,
            },
        )
