"""A table as the columns of its row, and back."""

import json
import time
from typing import Any

from sqlalchemy import Row

from fildefer.tables import stored
from fildefer.tables.table import Table
from fildefer.tables.views import compact_json, summary

# In the year 2286.
_LATEST_TIME = 1e10

setup_column = stored.setup_of


def changing_columns(table: Table) -> dict[str, Any]:
    return {
        "revision": table.revision,
        "updated_at": table.updated_at,
        "summary": compact_json(summary(table)),
        "progress": compact_json(stored.progress_of(table)),
    }


def table_from(row: Row[Any], known: Table | None = None) -> Table:
    """`known`, an older revision of the same table, saves replaying the moves that it shares."""
    if not isinstance(row.revision, int) or not isinstance(row.class_id, str | None):
        raise TypeError("SQLite lets any column hold any type.")
    # A game is not worth losing for its date.
    is_dated = isinstance(row.updated_at, float) and 0 <= row.updated_at < _LATEST_TIME
    return stored.restored(
        row.id,
        row.setup,
        json.loads(row.progress),
        revision=row.revision,
        updated_at=row.updated_at if is_dated else time.time(),
        class_id=row.class_id,
        known=known,
    )
