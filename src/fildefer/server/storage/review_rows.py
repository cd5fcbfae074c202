"""The queries on stored reviews. A table has one at most, which is deleted with it."""

import hashlib
import json
from typing import Any

from sqlalchemy import Connection, select, text

from fildefer.server.storage.damage import report_damage
from fildefer.server.storage.schema import reviews

# Both databases read this alike. It stores nothing if the table has been deleted meanwhile.
_SAVE = text(
    "INSERT INTO reviews (table_id, digest, review, checksum)"
    " SELECT id, :digest, :review, :checksum FROM game_tables WHERE id = :table_id"
    " ON CONFLICT (table_id) DO UPDATE"
    " SET digest = excluded.digest, review = excluded.review, checksum = excluded.checksum"
)


def find(connection: Connection, table_id: str, digest: str) -> dict[str, Any] | None:
    """The table's review, if it is of the game with this digest and is undamaged."""
    query = select(reviews).where(reviews.c.table_id == table_id, reviews.c.digest == digest)
    if (row := connection.execute(query).first()) is None:
        return None
    if row.checksum != _checksum(str(row.review)):
        report_damage("review of table", table_id, ValueError())
        return None
    review: dict[str, Any] = json.loads(row.review)
    return review


def save(connection: Connection, table_id: str, digest: str, review: dict[str, Any]) -> None:
    """Store the table's review in place of any earlier one."""
    written = json.dumps(review)
    connection.execute(
        _SAVE, {"table_id": table_id, "digest": digest, "review": written, "checksum": _checksum(written)}
    )


def _checksum(review: str) -> str:
    return hashlib.sha256(review.encode()).hexdigest()
