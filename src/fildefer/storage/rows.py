"""The queries on tables. Each takes a connection, so that several can share a transaction."""

import json
import time
from collections.abc import Collection
from itertools import islice
from typing import Any

from sqlalchemy import Connection, Row, bindparam, delete, insert, select, update

from fildefer.storage.encoding import changing_columns, setup_column
from fildefer.storage.schema import codes, game_tables
from fildefer.tables.table import Table

# How long a process keeps a table's bots without renewing its claim.
LEASE_SECONDS = 4
_IDS_A_QUERY = 500

_row = game_tables.c
_FIND = select(game_tables).where(_row.id == bindparam("id"))
_SWAP = update(game_tables).where(_row.id == bindparam("table_id"), _row.revision == bindparam("previous"))
_IS_LISTED = _row.id.in_(bindparam("ids", expanding=True))
_REVISIONS = select(_row.id, _row.revision).where(_IS_LISTED)
_SUMMARIES = select(_row.summary).where(_IS_LISTED).order_by(_row.updated_at.desc())


def add(connection: Connection, table: Table) -> None:
    fixed = {"id": table.id, "class_id": table.class_id, "created_at": table.updated_at}
    connection.execute(insert(game_tables), fixed | {"setup": setup_column(table)} | _columns(table))


def swap(connection: Connection, table: Table) -> bool:
    """Store the table over its previous revision; False if that is no longer the stored one."""
    expected = {"table_id": table.id, "previous": table.revision - 1}
    return connection.execute(_SWAP, expected | _columns(table)).rowcount == 1


def find(connection: Connection, table_id: str) -> Row[Any] | None:
    return connection.execute(_FIND, {"id": table_id}).first()


def revisions(connection: Connection, ids: Collection[str]) -> dict[str, int]:
    found: dict[str, int] = {}
    remaining = iter(ids)
    while some := list(islice(remaining, _IDS_A_QUERY)):
        found |= {row.id: row.revision for row in connection.execute(_REVISIONS, {"ids": some})}
    return found


def summaries(connection: Connection, ids: Collection[str]) -> list[dict[str, Any]]:
    return [json.loads(summary) for summary in connection.scalars(_SUMMARIES, {"ids": list(ids)})]


def ids_of_class(connection: Connection, class_id: str) -> list[str]:
    """Oldest first."""
    query = select(_row.id).where(_row.class_id == class_id).order_by(_row.created_at, _row.id)
    return list(connection.scalars(query))


def remove(connection: Connection, ids: Collection[str]) -> None:
    connection.execute(delete(codes).where(codes.c.target_id.in_(ids)))
    connection.execute(delete(game_tables).where(_row.id.in_(ids)))


def lapsed(connection: Connection, by: float) -> list[str]:
    """The tables that are owed work, and whose lease ends by that time."""
    return list(connection.scalars(select(_row.id).where(_row.lease_ends_at <= by)))


def lease(connection: Connection, table_id: str, ending_by: float) -> bool:
    """Take or renew the lease on a table's work, unless it runs past `ending_by`."""
    query = update(game_tables).where(_row.id == table_id, _row.lease_ends_at <= ending_by)
    return connection.execute(query.values(lease_ends_at=time.time() + LEASE_SECONDS)).rowcount == 1


def _columns(table: Table) -> dict[str, Any]:
    lease_ends_at = table.updated_at + LEASE_SECONDS if table.has_work else None
    return changing_columns(table) | {"lease_ends_at": lease_ends_at}
