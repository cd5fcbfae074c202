"""Classes in the database: one row each, so that a change is one compare-and-swap on `revision`."""

import time
from collections.abc import Collection
from dataclasses import replace
from typing import Any

from pydantic import TypeAdapter
from sqlalchemy import (
    Column,
    Connection,
    Double,
    Integer,
    String,
    Table,
    Text,
    delete,
    insert,
    select,
    update,
)

from fildefer.classrooms import pace
from fildefer.classrooms.classroom import Classroom
from fildefer.storage import codes
from fildefer.storage.schema import metadata

# How long the process that changed a class has to change its tables, before any other does.
SYNC_SECONDS = 3

classes = Table(
    "classes",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("revision", Integer, nullable=False),
    # When the class next needs the server: for unsynced tables, its time limit, or its deletion.
    Column("due_at", Double, nullable=False, index=True),
    # The `Classroom` as JSON, with its format.
    Column("state", Text, nullable=False),
)

_row = classes.c
_STATE = TypeAdapter(Classroom)


def add(connection: Connection, room: Classroom) -> Classroom:
    room = replace(room, code=codes.reserve(connection, "class", room.id, room.expires_at))
    connection.execute(insert(classes).values(id=room.id, **_columns(room)))
    return room


def swap(connection: Connection, room: Classroom) -> bool:
    """Store the class over its previous revision; False if that is no longer the stored one."""
    query = update(classes).where(_row.id == room.id, _row.revision == room.revision - 1)
    return connection.execute(query.values(_columns(room))).rowcount == 1


def find(connection: Connection, class_id: str) -> Classroom | None:
    state = connection.scalar(select(_row.state).where(_row.id == class_id))
    return None if state is None else _STATE.validate_json(state)


def revisions(connection: Connection, ids: Collection[str]) -> dict[str, int]:
    found = connection.execute(select(_row.id, _row.revision).where(_row.id.in_(ids)))
    return {row.id: row.revision for row in found}


def due(connection: Connection, now: float) -> list[str]:
    return list(connection.scalars(select(_row.id).where(_row.due_at <= now).order_by(_row.due_at)))


def remove(connection: Connection, class_id: str) -> None:
    connection.execute(delete(classes).where(_row.id == class_id))
    codes.release(connection, class_id)


def _columns(room: Classroom) -> dict[str, Any]:
    synced_by = time.time() + SYNC_SECONDS if room.unsynced else None
    due_at = min(moment for moment in (room.expires_at, pace.deadline(room), synced_by) if moment is not None)
    return {
        "revision": room.revision,
        "due_at": due_at,
        "state": _STATE.dump_json(room, by_alias=True).decode(),
    }
