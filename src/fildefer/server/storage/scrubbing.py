"""Takes deleted names off the disk.

SQLite keeps old pages in its log, and leaves copies of a row behind as it moves it between pages, even with
`secure_delete`. Only rebuilding the file removes those. PostgreSQL's files are its administrator's.
"""

import time
from contextlib import closing
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, Engine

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
