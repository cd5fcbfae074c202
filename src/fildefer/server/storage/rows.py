"""The queries on tables. Each takes a connection, so that several can share a transaction."""

import time
from collections.abc import Collection, Iterable, Iterator
from itertools import islice
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, bindparam, delete, insert, or_, select, update

from fildefer.server.storage.encoding import changing_columns, setup_column
from fildefer.server.storage.schema import codes, game_tables
from fildefer.tables.keys import new_id
from fildefer.tables.table import Table

# How long a process keeps a table's bots without renewing its claim.
LEASE_SECONDS = 4
_IDS_A_QUERY = 500
# About the size of a usual table's row.
_PROBE_BYTES = 8000

_row = game_tables.c
_FIND = select(game_tables).where(_row.id == bindparam("id"))
_SWAP = update(game_tables).where(_row.id == bindparam("table_id"), _row.revision == bindparam("previous"))
_IS_LISTED = _row.id.in_(bindparam("ids", expanding=True))
_REVISIONS = select(_row.id, _row.revision).where(_IS_LISTED)
_SUMMARIES = select(_row.id, _row.summary, _row.updated_at).where(_IS_LISTED)


def add(connection: Connection, table: Table) -> None:
    """Store a new table."""
    fixed = {"id": table.id, "class_id": table.class_id, "created_at": table.updated_at}
    connection.execute(insert(game_tables), fixed | {"setup": setup_column(table)} | _columns(table))


def swap(connection: Connection, table: Table) -> bool:
    """Store the table over its previous revision; False if that is no longer the stored one."""
    expected = {"table_id": table.id, "previous": table.revision - 1}
    return connection.execute(_SWAP, expected | _columns(table)).rowcount == 1


def renew_summary(connection: Connection, table: Table) -> None:
    """Store the table's summary afresh, unless the table has changed since it was read."""
    values = {"table_id": table.id, "previous": table.revision, "summary": changing_columns(table)["summary"]}
    connection.execute(_SWAP, values)


def find(connection: Connection, table_id: str) -> Row[Any] | None:
    """A table's row, or None."""
    return connection.execute(_FIND, {"id": table_id}).first()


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


def lapsed(connection: Connection, by: float) -> list[str]:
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
    lease_ends_at = table.updated_at + LEASE_SECONDS if table.has_work else None
    return changing_columns(table) | {"lease_ends_at": lease_ends_at, "owner_hash": table.owner_hash}
