"""The schema as queries see it. The migrations build it, and a test holds the two together."""

from sqlalchemy import Column, Double, ForeignKey, Index, Integer, MetaData, String, Table, Text, text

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
