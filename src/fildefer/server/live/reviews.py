"""Reviews of tables and records. A table's latest review is stored with it."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from fildefer.core.errors import StorageUnavailable
from fildefer.core.game import Json
from fildefer.server.live.shared_jobs import SharedJobs, Unfinished
from fildefer.server.live.worker_jobs import WorkerJobs
from fildefer.server.storage import review_rows
from fildefer.server.storage.database import Database
from fildefer.server.storage.encoding import setup_column
from fildefer.tables import reviews
from fildefer.tables.table import Table
from fildefer.tables.views import compact_json

# Raise this when reviews change, so that the stored ones are made again.
METHOD = 2


class Reviews:
    def __init__(self, database: Database, jobs: WorkerJobs, shared: SharedJobs) -> None:
        self._database = database
        self._jobs = jobs
        self._shared = shared

    async def of(
        self, table: Table, seconds: float | None, before_start: Callable[[], None]
    ) -> Json | Unfinished:
        """The table's review, or how far it has got after `seconds`. `before_start` may refuse a new job."""
        moves = reviews.moves_to_review(table)
        digest = hashlib.sha256(compact_json([METHOD, setup_column(table), moves]).encode()).hexdigest()
        # A record opened as a table has no id, and nothing is stored for it.
        if table.id and (
            stored := await self._database.read(partial(review_rows.find, table_id=table.id, digest=digest))
        ):
            return stored
        if digest not in self._shared:
            before_start()
        review: Json | Unfinished = await self._shared.wait(
            digest, partial(self._jobs.review, table), seconds
        )
        if table.id and not isinstance(review, Unfinished):
            with suppress(StorageUnavailable):
                await self._database.write(
                    partial(review_rows.save, table_id=table.id, digest=digest, review=review)
                )
        return review
