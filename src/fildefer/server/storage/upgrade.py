"""Bringing a database to the present schema, all at once or not at all."""

from pathlib import Path

from sqlalchemy import Connection, inspect, text

from fildefer.core.errors import BadInput

MIGRATIONS = Path(__file__).with_name("migrations")
_MIGRATION_LOCK = 1889


def known_revisions() -> list[str]:
    """Oldest first. A migration's file name starts with its revision."""
    return sorted(path.name.partition("_")[0] for path in MIGRATIONS.glob("versions/[0-9]*.py"))


def upgrade(connection: Connection) -> None:
    """Run the migrations that the database lacks. Refuses one written by a newer release."""
    if connection.dialect.name == "postgresql":
        # Several servers may start together, and a migration takes as long as it must.
        connection.execute(text("SET LOCAL statement_timeout = 0"))
        connection.execute(text("SELECT pg_advisory_xact_lock(:key)"), {"key": _MIGRATION_LOCK})
    known = known_revisions()
    found = None
    if inspect(connection).has_table("alembic_version"):
        found = connection.scalar(text("SELECT version_num FROM alembic_version"))
    if found == known[-1]:
        return
    if found is not None and found not in known:
        raise BadInput("database_too_new", revision=found)

    # Imported late: it would add a fifth to the time of every start.
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, "head")
