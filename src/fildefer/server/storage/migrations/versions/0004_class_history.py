"""Rows of their own for a class's ended activities and its pupils' answers.

A class's own row is left as it is: it is read in either format, and rewritten at its next change.
"""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_table(
        "class_activities",
        sa.Column(
            "class_id", sa.String(32), sa.ForeignKey("classes.id", ondelete="CASCADE"), primary_key=True
        ),
        sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("state", sa.Text, nullable=False),
    )
    op.create_table(
        "class_answers",
        sa.Column("table_id", sa.String(32), primary_key=True),
        sa.Column("seat", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("pupil", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("ply", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("class_id", sa.String(32), sa.ForeignKey("classes.id", ondelete="CASCADE"), nullable=False),
        sa.Column("answered_at", sa.Double, nullable=False),
        sa.Column("step", sa.String(16), nullable=False),
        sa.Column("is_right", sa.Boolean),
        sa.Column("missed", sa.Text, nullable=False),
    )
    op.create_index("ix_class_answers_class_id", "class_answers", ["class_id", "answered_at"])
