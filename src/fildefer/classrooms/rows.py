"""Classes in the database: one row each, so that a change is one compare-and-swap on `revision`."""

import re
import time
from collections.abc import Collection
from dataclasses import replace
from typing import Any

from pydantic import TypeAdapter, ValidationError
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
from fildefer.classrooms.classroom import DAY_SECONDS, GRACE_DAYS, MAX_DAYS, Classroom
from fildefer.errors import Refusal
from fildefer.storage import codes
from fildefer.storage.damage import report_damage
from fildefer.storage.schema import metadata

# How long the process that changed a class has to change its tables, before any other does.
SYNC_SECONDS = 3

classes = Table(
    "classes",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("revision", Integer, nullable=False),
    # When the class next needs the server: for unsynced tables, its time limit, closing or erasure.
    Column("due_at", Double, nullable=False, index=True),
    # The `Classroom` as JSON, with its format.
    Column("state", Text, nullable=False),
)

_row = classes.c
_STATE = TypeAdapter(Classroom)


class DamagedClass(Refusal):
    """A row that cannot be read, with what is left of its teacher's hash and its dates."""

    def __init__(self, state: str, due_at: float) -> None:
        super().__init__("class_damaged")
        teacher = re.search(r'"teacher_hash":"([0-9a-f]{64})"', state)
        expiry = re.search(r'"expires_at":(\d+\.\d+),', state)
        self.teacher_hash = teacher[1] if teacher else None
        expires_at = float(expiry[1]) if expiry else due_at + MAX_DAYS * DAY_SECONDS
        self.erases_at = expires_at + GRACE_DAYS * DAY_SECONDS


def add(connection: Connection, room: Classroom) -> Classroom:
    """Store a new class. Gives it back with its code."""
    room = replace(room, code=codes.reserve(connection, "class", room.id, room.expires_at))
    connection.execute(insert(classes).values(id=room.id, **_columns(room)))
    return room


def swap(connection: Connection, room: Classroom) -> bool:
    """Store the class over its previous revision; False if that is no longer the stored one."""
    query = update(classes).where(_row.id == room.id, _row.revision == room.revision - 1)
    return connection.execute(query.values(_columns(room))).rowcount == 1


def find(connection: Connection, class_id: str) -> Classroom | None:
    """The stored class, if there is one. Raises `DamagedClass` if it cannot be read."""
    row = connection.execute(select(_row.state, _row.due_at).where(_row.id == class_id)).first()
    if row is None:
        return None
    try:
        return _STATE.validate_json(row.state)
    except ValidationError as error:
        report_damage("class", class_id, error)
        raise DamagedClass(str(row.state), row.due_at) from None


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
    moments = (room.erases_at,) if room.is_closed else (room.expires_at, pace.deadline(room))
    due_at = min(moment for moment in (*moments, synced_by) if moment is not None)
    return {
        "revision": room.revision,
        "due_at": due_at,
        "state": _STATE.dump_json(room, by_alias=True).decode(),
    }
