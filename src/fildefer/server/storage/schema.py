"""The schema as queries see it. The migrations build it, and a test holds the two together."""

from sqlalchemy import (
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
    text,
)

metadata = MetaData()

# One row a game, so that a change is one compare-and-swap on `revision`. Times are Unix seconds.
game_tables = Table(
    "game_tables",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("class_id", String(32)),
    Column("revision", Integer, nullable=False),
    # Set while a bot's move or a verdict is owed: the time at which another process may take it over.
    Column("lease_ends_at", Double),
    Column("created_at", Double, nullable=False),
    Column("updated_at", Double, nullable=False),
    # JSON: a line for lists; the game, board and options; and all that changes.
    Column("summary", Text, nullable=False),
    Column("setup", Text, nullable=False),
    Column("progress", Text, nullable=False),
    # A copy of the one in `progress`, so that the owner of a damaged row can still delete it.
    Column("owner_hash", String(64)),
    Index("ix_game_tables_class_id", "class_id"),
    Index(
        "ix_game_tables_lease_ends_at",
        "lease_ends_at",
        sqlite_where=text("lease_ends_at IS NOT NULL"),
        postgresql_where=text("lease_ends_at IS NOT NULL"),
    ),
)

# A table's latest review. `digest` identifies the moves reviewed, and `checksum` is of `review`.
reviews = Table(
    "reviews",
    metadata,
    Column("table_id", String(32), ForeignKey("game_tables.id", ondelete="CASCADE"), primary_key=True),
    Column("digest", String(64), nullable=False),
    Column("review", Text, nullable=False),
    Column("checksum", String(64), nullable=False),
)

# Short codes, of tables and classes alike, so that one box takes either.
codes = Table(
    "codes",
    metadata,
    Column("code", String(16), primary_key=True),
    Column("kind", String(16), nullable=False),
    Column("target_id", String(32), nullable=False, index=True),
    Column("expires_at", Double, nullable=False, index=True),
)

classes = Table(
    "classes",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("revision", Integer, nullable=False),
    # When the class next needs the server: for unsynced tables, its time limit, or a closing or erasure.
    Column("due_at", Double, nullable=False, index=True),
    # The rest of the `Classroom` as JSON, with its format.
    Column("state", Text, nullable=False),
    # Empty if it was lost to damage before it had a column.
    Column("teacher_hash", String(64), nullable=False, server_default=""),
    # Its `Life`.
    Column("erasure_checks", Integer, nullable=False, server_default="0"),
    Column("expires_at", Double, nullable=False, server_default="0"),
    Column("checked_at", Double, nullable=False, server_default="0"),
    # When `due_at` was worked out. If that is in the future, the clock has been put back since.
    Column("written_at", Double, nullable=False, server_default="0", index=True),
)

class_activities = Table(
    "class_activities",
    metadata,
    Column("class_id", String(32), ForeignKey("classes.id", ondelete="CASCADE"), primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    # The `Activity` as JSON. It never changes again.
    Column("state", Text, nullable=False),
)

# A pupil's answer. A seat's are numbered in order, so that a retry or a second device counts once.
class_answers = Table(
    "class_answers",
    metadata,
    Column("table_id", String(32), primary_key=True),
    Column("seat", Integer, primary_key=True, autoincrement=False),
    Column("pupil", Integer, primary_key=True, autoincrement=False),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("class_id", String(32), ForeignKey("classes.id", ondelete="CASCADE"), nullable=False),
    Column("answered_at", Double, nullable=False),
    Column("step", String(16), nullable=False),
    # Whether it was right first time. Null for one read aloud, or that we were unsure of.
    Column("is_right", Boolean),
    # The keys of the words missed, with a space between them.
    Column("missed", Text, nullable=False),
    # The `Answer` as JSON, without any sentence. Null from release 1.0, whose `number` is the move's.
    Column("detail", Text),
    # Only if we were unsure: what the pupil typed and, on a second line, our own sentence.
    Column("typed", Text),
    Index("ix_class_answers_class_id", "class_id", "answered_at"),
    Index("ix_class_answers_pupil", "class_id", "pupil", "answered_at"),
)

class_word_lists = Table(
    "class_word_lists",
    metadata,
    Column("class_id", String(32), ForeignKey("classes.id", ondelete="CASCADE"), primary_key=True),
    Column("id", String(64), primary_key=True),
    # The `WordList` as JSON.
    Column("state", Text, nullable=False),
)
