"""Database URLs, and the settings that make a commit durable, an outage quick to notice and erasure real."""

import time
from contextlib import closing, suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import platformdirs
from sqlalchemy import URL, Connection, Engine, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError

from fildefer.core.errors import BadInput

PATIENCE_SECONDS = 5

_POSTGRES_DEFAULTS = {
    "application_name": "fildefer",
    "connect_timeout": str(PATIENCE_SECONDS),
    "tcp_user_timeout": str(2000 * PATIENCE_SECONDS),
    "keepalives_idle": "10",
    "keepalives_interval": "3",
    "keepalives_count": "3",
}
# Set after connecting, because PgBouncer refuses them as start-up options.
_POSTGRES_TIMEOUTS = {
    "statement_timeout": f"{PATIENCE_SECONDS}s",
    "idle_in_transaction_session_timeout": f"{4 * PATIENCE_SECONDS}s",
}


def read_url(typed: str | None) -> URL:
    """The URL given to `--db`, or that of the SQLite file in the user's data folder."""
    if typed is None:
        path = platformdirs.user_data_path("fildefer", appauthor=False) / "games.sqlite3"
        return URL.create("sqlite", database=str(path))
    try:
        url = make_url(typed)
    except (ArgumentError, ValueError):
        raise BadInput("database_url") from None
    backend = url.get_backend_name()
    if backend == "sqlite" and url.database and url.database != ":memory:":
        return URL.create("sqlite", database=str(Path(url.database).expanduser().absolute()))
    if backend not in ("postgresql", "postgres"):
        raise BadInput("database_url")
    if find_spec("psycopg") is None:
        raise BadInput("database_needs_extra")
    return url.set(drivername="postgresql+psycopg")


def is_sqlite(url: URL) -> bool:
    return url.get_backend_name() == "sqlite"


def describe(url: URL) -> str:
    """For people and logs: with no password."""
    if is_sqlite(url):
        return str(url.database)
    return url.set(drivername="postgresql", query={}).render_as_string(hide_password=True)


def postgres_engine(url: URL, connections: int) -> Engine:
    engine = create_engine(
        url.set(query=_POSTGRES_DEFAULTS | dict(url.query)),
        pool_size=connections,
        pool_pre_ping=True,
        hide_parameters=True,
    )

    @event.listens_for(engine, "connect", insert=True)
    def configure(driver_connection: Any, _: object) -> None:
        for name, value in _POSTGRES_TIMEOUTS.items():
            if name not in url.query.get("options", ""):
                driver_connection.execute(f"SET {name} = '{value}'")
        driver_connection.commit()

    return engine


def _make_private(database: Path) -> None:
    """Leave the file to its owner alone. SQLite gives a new `-wal` or `-shm` the same mode."""
    database.parent.mkdir(parents=True, exist_ok=True)
    # One that exists is not opened, since closing it would drop this process's locks.
    with suppress(FileExistsError):
        database.touch(0o600, exist_ok=False)
    for path in (database.with_name(database.name + end) for end in ("", "-wal", "-shm")):
        # It may be absent, or another user's, or on a disk that has no modes.
        with suppress(OSError):
            if path.is_file():
                path.chmod(path.stat().st_mode & 0o700)


def sqlite_engine(url: URL, connections: int, *, is_writer: bool) -> Engine:
    _make_private(Path(str(url.database)))
    engine = create_engine(
        url,
        pool_size=connections,
        hide_parameters=True,
        # The driver's own transactions leave out schema changes and take the write lock too late.
        connect_args={"isolation_level": None, "timeout": PATIENCE_SECONDS},
    )

    @event.listens_for(engine, "connect")
    def configure(driver_connection: Any, _: object) -> None:
        for pragma in ("journal_mode=WAL", "synchronous=FULL", "fullfsync=ON", "foreign_keys=ON"):
            driver_connection.execute(f"PRAGMA {pragma}")
        # Otherwise one row of damaged text would fail every query that meets it.
        driver_connection.text_factory = lambda text: text.decode(errors="replace")
        # A deleted game's names must not linger in the file's free pages.
        driver_connection.execute("PRAGMA secure_delete=ON")

    @event.listens_for(engine, "begin")
    def begin(connection: Connection) -> None:
        driver_connection: Any = connection.connection.driver_connection
        driver_connection.execute("BEGIN IMMEDIATE" if is_writer else "BEGIN")

    return engine


# SQLite keeps old pages in its log, and leaves copies of a row behind as it moves it between pages, even
# with `secure_delete`. Only rebuilding the file removes those. PostgreSQL's files are its administrator's.


# Moves wait while the file is rebuilt, so a large one rests in between: under three hours at 1 GB.
_SMALL_FILE_MB = 20
_REST_SECONDS_A_MB = 10
_RETRY_SECONDS = 60


def ask_for_scrub(connection: Connection) -> None:
    """Call it in the transaction that deletes something, so that the request outlives a crash."""
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql("PRAGMA user_version = 1")


class Scrubber:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._rests_until = 0.0

    def scrub(self) -> None:
        """If asked, rebuild the file and empty its log. Call it from the thread that writes."""
        with closing(self._engine.raw_connection()) as pooled:
            driver: Any = pooled.driver_connection
            if (
                time.monotonic() < self._rests_until
                or not driver.execute("PRAGMA user_version").fetchone()[0]
            ):
                return
            megabytes = Path(str(self._engine.url.database)).stat().st_size / 1e6
            rested_at = time.monotonic() + (megabytes - _SMALL_FILE_MB) * _REST_SECONDS_A_MB
            # In case the disk is full, or another program is reading the log.
            self._rests_until = max(rested_at, time.monotonic() + _RETRY_SECONDS)
            driver.execute("VACUUM")
            if not driver.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]:
                self._rests_until = rested_at
                driver.execute("PRAGMA user_version = 0")
