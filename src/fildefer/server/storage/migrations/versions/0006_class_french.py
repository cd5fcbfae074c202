"""Several answers for a move, what each was asked, and a class's word lists."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.execute("ALTER TABLE class_answers RENAME COLUMN ply TO number")
    op.add_column("class_answers", sa.Column("detail", sa.Text))
    op.add_column("class_answers", sa.Column("typed", sa.Text))
    op.create_index("ix_class_answers_pupil", "class_answers", ["class_id", "pupil", "answered_at"])
    op.create_table(
        "class_word_lists",
        sa.Column(
            "class_id", sa.String(32), sa.ForeignKey("classes.id", ondelete="CASCADE"), primary_key=True
        ),
        sa.Column("id", sa.String(64), primary_key=True),
        sa.Column("state", sa.Text, nullable=False),
    )
