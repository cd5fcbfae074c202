"""Running queries off the event loop, and upgrading the schema. A write returns only once it is durable."""

import asyncio
import logging
import sqlite3
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from typing import Concatenate, ParamSpec, TypeVar

from sqlalchemy import URL, Connection, Engine, inspect, text
from sqlalchemy.exc import DBAPIError, IntegrityError

from fildefer.core.errors import BadInput, StorageUnavailable
from fildefer.server.storage import engines, rows

T = TypeVar("T")
P = ParamSpec("P")
Query = Callable[[Connection], T]

READERS = 4
POSTGRES_WRITERS = 4
START_PATIENCE_SECONDS = 30
MIGRATIONS = Path(__file__).with_name("migrations")
_MIGRATION_LOCK = 1889
_RETRY_SECONDS = 0.05

log = logging.getLogger(__name__)


class Database:
    """Queries are functions of a connection. Each runs in a thread, in a transaction of its own."""

    def __init__(self, url: URL) -> None:
        self.url = url
        self.is_sqlite = engines.is_sqlite(url)
        if self.is_sqlite:
            self._reader = engines.sqlite_engine(url, READERS, is_writer=False)
            self._writer = engines.sqlite_engine(url, 1, is_writer=True)
        else:
            self._reader = self._writer = engines.postgres_engine(url, READERS + POSTGRES_WRITERS)
        self._read_threads = ThreadPoolExecutor(READERS, "read")
        self._write_threads = ThreadPoolExecutor(1 if self.is_sqlite else POSTGRES_WRITERS, "write")
        self._scrubber = engines.Scrubber(self._writer)
        self._is_failing = False
        self._probe: asyncio.Task[None] | None = None

    @property
    def engine(self) -> Engine:
        return self._writer

    async def read(
        self, query: Callable[Concatenate[Connection, P], T], *given: P.args, **named: P.kwargs
    ) -> T:
        """Run `query` in a transaction that changes nothing."""
        return await self._run(self._read_threads, self._reader, lambda each: query(each, *given, **named))

    async def write(
        self, query: Callable[Concatenate[Connection, P], T], *given: P.args, **named: P.kwargs
    ) -> T:
        """Run `query` all or nothing. An exception that it raises undoes it and reaches the caller."""
        return await self._run(self._write_threads, self._writer, lambda each: query(each, *given, **named))

    async def scrub(self) -> None:
        """Do what `engines.ask_for_scrub` asked. After a failure, the next call tries again."""
        if self.is_sqlite:
            try:
                await asyncio.get_running_loop().run_in_executor(self._write_threads, self._scrubber.scrub)
            except (DBAPIError, sqlite3.Error, OSError) as error:
                log.error("Deleted names may still be in the database's file: %s", _cause(error))

    async def check_health(self) -> None:
        """Raise `StorageUnavailable` unless a move could be stored now. Checks made at once share a write."""
        if self._probe is None or self._probe.done():
            self._probe = asyncio.create_task(self.write(rows.probe))
        try:
            await asyncio.shield(self._probe)
        except IntegrityError as error:
            raise StorageUnavailable from error

    def close(self) -> None:
        """Wait for the queries under way, and disconnect."""
        for threads in (self._read_threads, self._write_threads):
            threads.shutdown(cancel_futures=True)
        self._reader.dispose()
        self._writer.dispose()

    async def _run(self, threads: ThreadPoolExecutor, engine: Engine, query: Query[T]) -> T:
        running = asyncio.get_running_loop().run_in_executor(threads, _transact, engine, query)
        try:
            # A commit that outlasts this is refused, yet may land: catching up then shows it to all.
            async with asyncio.timeout(3 * engines.PATIENCE_SECONDS):
                value = await running
        except IntegrityError:
            raise
        except (DBAPIError, sqlite3.Error, TimeoutError) as error:
            if not self._is_failing:
                log.error("The database is unavailable: %s", _cause(error))
            self._is_failing = True
            raise StorageUnavailable from error
        if self._is_failing and threads is self._write_threads:
            log.warning("The database is back.")
            self._is_failing = False
        return value


def prepare(url: URL) -> None:
    """Create or upgrade the database, or say why it cannot be used."""
    try:
        with closing(Database(url)) as database:
            _upgrade_when_unlocked(database.engine)
    except (DBAPIError, sqlite3.Error, OSError) as error:
        raise BadInput("database_unusable", database=engines.describe(url), cause=_cause(error)) from error


def _upgrade_when_unlocked(engine: Engine) -> None:
    """SQLite's own wait is too short for another server's migration, and a switch to WAL skips it."""
    deadline = time.monotonic() + START_PATIENCE_SECONDS
    while True:
        try:
            _transact(engine, upgrade)
            return
        except (DBAPIError, sqlite3.Error) as error:
            if not _is_locked(error) or time.monotonic() > deadline:
                raise
        time.sleep(_RETRY_SECONDS)


def _is_locked(error: BaseException) -> bool:
    name: str = getattr(getattr(error, "orig", error), "sqlite_errorname", "")
    return name.startswith("SQLITE_BUSY")


def _transact(engine: Engine, query: Query[T]) -> T:
    with engine.begin() as connection:
        return query(connection)


def _cause(error: BaseException) -> str:
    lines = str(getattr(error, "orig", error)).splitlines()
    return lines[0] if lines else type(error).__name__


def known_revisions() -> list[str]:
    """Oldest first. A migration's file name starts with its revision."""
    return sorted(path.name.partition("_")[0] for path in MIGRATIONS.glob("versions/[0-9]*.py"))


def upgrade(connection: Connection) -> None:
    """Run the migrations that the database lacks, all or none. Refuses one written by a newer release."""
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
