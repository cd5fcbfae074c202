"""The queries on tables and their reviews, several of which can share a transaction; and damaged rows."""

import hashlib
import json
import logging
import time
from collections.abc import Collection, Iterable, Iterator
from itertools import islice
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, bindparam, delete, insert, or_, select, text, update

from fildefer.core.game import Json
from fildefer.server.storage.engines import ask_for_scrub
from fildefer.server.storage.schema import codes, game_tables, reviews
from fildefer.tables import stored
from fildefer.tables.keys import new_id
from fildefer.tables.table import Table
from fildefer.tables.views import compact_json, summary

# How long a process keeps a table's bots without renewing its claim.
LEASE_SECONDS = 4
_IDS_A_QUERY = 500
# About the size of a usual table's row.
_PROBE_BYTES = 8000
# In the year 2286.
_LATEST_TIME = 1e10

_row = game_tables.c
_FIND = select(game_tables).where(_row.id == bindparam("id"))
_SWAP = update(game_tables).where(_row.id == bindparam("table_id"), _row.revision == bindparam("previous"))
_IS_LISTED = _row.id.in_(bindparam("ids", expanding=True))
_REVISIONS = select(_row.id, _row.revision).where(_IS_LISTED)
_SUMMARIES = select(_row.id, _row.summary, _row.updated_at).where(_IS_LISTED)
# Both databases read this alike. It stores nothing if the table has been deleted meanwhile.
_SAVE_REVIEW = text(
    "INSERT INTO reviews (table_id, digest, review, checksum)"
    " SELECT id, :digest, :review, :checksum FROM game_tables WHERE id = :table_id"
    " ON CONFLICT (table_id) DO UPDATE"
    " SET digest = excluded.digest, review = excluded.review, checksum = excluded.checksum"
)
_reported: set[tuple[str, str]] = set()

log = logging.getLogger(__name__)


def add(connection: Connection, table: Table) -> None:
    """Store a new table."""
    fixed = {"id": table.id, "class_id": table.class_id, "created_at": table.updated_at}
    connection.execute(insert(game_tables), fixed | {"setup": stored.setup_of(table)} | _columns(table))


def swap(connection: Connection, table: Table) -> bool:
    """Store the table over its previous revision; False if that is no longer the stored one."""
    expected = {"table_id": table.id, "previous": table.revision - 1}
    return connection.execute(_SWAP, expected | _columns(table)).rowcount == 1


def renew_summary(connection: Connection, table: Table) -> None:
    """Store the table's summary afresh, unless the table has changed since it was read."""
    values = {"table_id": table.id, "previous": table.revision, "summary": compact_json(summary(table))}
    connection.execute(_SWAP, values)


def find(connection: Connection, table_id: str) -> Row[Any] | None:
    """A table's row, or None."""
    return connection.execute(_FIND, {"id": table_id}).first()


def read_table(row: Row[Any], known: Table | None = None) -> Table:
    """`known`, an older revision of the same table, saves replaying the moves that it shares."""
    if not isinstance(row.revision, int) or not isinstance(row.class_id, str | None):
        raise TypeError("SQLite lets any column hold any type.")
    # A game is not worth losing for its date.
    is_dated = isinstance(row.updated_at, float) and 0 <= row.updated_at < _LATEST_TIME
    return stored.restore(
        row.id,
        row.setup,
        json.loads(row.progress),
        revision=row.revision,
        updated_at=row.updated_at if is_dated else time.time(),
        class_id=row.class_id,
        known=known,
    )


def batches(ids: Iterable[str]) -> Iterator[list[str]]:
    """The ids, few enough at a time for one query."""
    remaining = iter(ids)
    while some := list(islice(remaining, _IDS_A_QUERY)):
        yield some


def revisions(connection: Connection, ids: Collection[str]) -> dict[str, int]:
    """The revision of each of these tables that exists."""
    found: dict[str, int] = {}
    for some in batches(ids):
        found |= {row.id: row.revision for row in connection.execute(_REVISIONS, {"ids": some})}
    return found


def summaries(connection: Connection, ids: Collection[str]) -> dict[str, str]:
    """The JSON of each table's summary by its id, the last changed first."""
    found = [row for some in batches(ids) for row in connection.execute(_SUMMARIES, {"ids": some})]
    # In SQLite, a damaged row's time may be text.
    found.sort(key=lambda row: -row.updated_at if isinstance(row.updated_at, float) else 0)
    return {row.id: row.summary for row in found}


def owner_hash(connection: Connection, table_id: str) -> str | None:
    """None for a row that was damaged before this column was added."""
    found: str | None = connection.scalar(select(_row.owner_hash).where(_row.id == table_id))
    return found


def ids_of_class(connection: Connection, class_id: str) -> list[str]:
    """Oldest first."""
    query = select(_row.id).where(_row.class_id == class_id).order_by(_row.created_at, _row.id)
    return list(connection.scalars(query))


def remove(connection: Connection, ids: Collection[str]) -> None:
    """Delete these tables, with their codes and reviews."""
    for some in batches(ids):
        connection.execute(delete(codes).where(codes.c.target_id.in_(some)))
        connection.execute(delete(game_tables).where(_row.id.in_(some)))
        ask_for_scrub(connection)


def remove_idle(connection: Connection, since: float) -> list[str]:
    """Delete some of the tables, outside classes, that have not changed since then. Gives their ids."""
    is_idle = _row.class_id.is_(None) & (_row.updated_at < since)
    query = select(_row.id).where(is_idle).limit(_IDS_A_QUERY).with_for_update()
    remove(connection, ids := list(connection.scalars(query)))
    return ids


def probe(connection: Connection) -> None:
    """Add, change and delete a row, so that this fails whenever storing a move would."""
    row_id = new_id()
    numbers = {"revision": 0, "created_at": 0, "updated_at": 0}
    connection.execute(insert(game_tables).values(id=row_id, summary="", setup="", progress="", **numbers))
    connection.execute(update(game_tables).where(_row.id == row_id).values(progress=" " * _PROBE_BYTES))
    connection.execute(delete(game_tables).where(_row.id == row_id))


def list_lapsed(connection: Connection, by: float) -> list[str]:
    """The tables that are owed work, and whose lease ends by that time."""
    return list(connection.scalars(select(_row.id).where(_ends_by(by))))


def lease(connection: Connection, table_id: str, ending_by: float) -> bool:
    """Take or renew the lease on a table's work, unless it runs past `ending_by`."""
    query = update(game_tables).where(_row.id == table_id, _ends_by(ending_by))
    return connection.execute(query.values(lease_ends_at=time.time() + LEASE_SECONDS)).rowcount == 1


def _ends_by(moment: float) -> ColumnElement[bool]:
    """A lease that ends far ahead was taken while a clock was wrong, and counts as ended."""
    return or_(_row.lease_ends_at <= moment, _row.lease_ends_at > time.time() + 15 * LEASE_SECONDS)


def _columns(table: Table) -> dict[str, Any]:
    return {
        "revision": table.revision,
        "updated_at": table.updated_at,
        "summary": compact_json(summary(table)),
        "progress": compact_json(stored.progress_of(table)),
        "lease_ends_at": table.updated_at + LEASE_SECONDS if table.has_work else None,
        "owner_hash": table.owner_hash,
    }


# A table has one review at most, which is deleted with it.


def find_review(connection: Connection, table_id: str, digest: str) -> Json | None:
    """The table's review, if it is of the game with this digest and is undamaged."""
    query = select(reviews).where(reviews.c.table_id == table_id, reviews.c.digest == digest)
    if (row := connection.execute(query).first()) is None:
        return None
    if row.checksum != _checksum(str(row.review)):
        report_damage("review of table", table_id, ValueError())
        return None
    review: Json = json.loads(row.review)
    return review


def save_review(connection: Connection, table_id: str, digest: str, review: Json) -> None:
    """Store the table's review in place of any earlier one."""
    written = json.dumps(review)
    connection.execute(
        _SAVE_REVIEW,
        {"table_id": table_id, "digest": digest, "review": written, "checksum": _checksum(written)},
    )


def _checksum(review: str) -> str:
    return hashlib.sha256(review.encode()).hexdigest()


def report_damage(kind: str, row_id: str, error: BaseException) -> None:
    """Log that the `kind` of row with this id is damaged, unless this process already has."""
    if (kind, row_id) not in _reported:
        _reported.add((kind, row_id))
        # Only the error's type, since its message may quote a name from the row.
        log.error("The stored %s %s is damaged (%s), and is skipped.", kind, row_id, type(error).__name__)
