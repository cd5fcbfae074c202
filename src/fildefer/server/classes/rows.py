"""Classes in the database: one row each, so that a change is one compare-and-swap on `revision`.

An activity that has ended moves to a row of its own, so a class's row does not grow over a year.
"""

import re
import time
from collections.abc import Collection
from dataclasses import replace
from typing import Annotated, Any

from pydantic import Field, TypeAdapter, ValidationError
from sqlalchemy import Connection, delete, insert, select, update

from fildefer.classrooms import formats, homework, pace
from fildefer.classrooms.classroom import DAY_SECONDS, GRACE_DAYS, MAX_DAYS, Activity, Classroom
from fildefer.core.errors import Refusal
from fildefer.server.storage import codes
from fildefer.server.storage.damage import report_damage
from fildefer.server.storage.schema import class_activities, classes
from fildefer.server.storage.schema import codes as code_rows

# How long the process that changed a class has to change its tables, before any other does.
SYNC_SECONDS = 3

_row, _past = classes.c, class_activities.c
_STATE = TypeAdapter(Classroom)
_ACTIVITY: TypeAdapter[Activity] = TypeAdapter(Annotated[Activity, Field(discriminator="kind")])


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
    row = connection.execute(
        select(_row.state, _row.due_at, _row.revision).where(_row.id == class_id)
    ).first()
    if row is None:
        return None
    try:
        room = formats.upgraded(_STATE.validate_json(row.state))
        if room.id != class_id or not isinstance(row.revision, int):
            raise ValueError
    except ValueError as error:
        report_damage("class", class_id, error)
        raise DamagedClass(str(row.state), row.due_at) from None
    # `swap` compares the column, so that is the revision that counts.
    return replace(room, revision=row.revision)


def add_past(connection: Connection, class_id: str, ended: Collection[Activity]) -> None:
    """Give each ended activity its row."""
    for activity in ended:
        state = _ACTIVITY.dump_json(activity).decode()
        connection.execute(
            insert(class_activities).values(class_id=class_id, number=activity.number, state=state)
        )


def past(connection: Connection, class_id: str, numbers: range) -> list[Activity]:
    """The activities with these numbers that have rows of their own. A damaged one is left out."""
    is_wanted = (_past.class_id == class_id) & _past.number.between(numbers.start, numbers.stop - 1)
    found = []
    for row in connection.execute(select(_past.number, _past.state).where(is_wanted)):
        try:
            found.append(_ACTIVITY.validate_json(row.state))
        except ValidationError as error:
            report_damage(f"activity {row.number} of class", class_id, error)
    return found


def prolong_code(connection: Connection, room: Classroom) -> None:
    """Make the class's code last as long as the class."""
    query = update(code_rows).where(code_rows.c.target_id == room.id)
    connection.execute(query.values(expires_at=room.expires_at))


def revisions(connection: Connection, ids: Collection[str]) -> dict[str, int]:
    found = connection.execute(select(_row.id, _row.revision).where(_row.id.in_(ids)))
    return {row.id: row.revision for row in found}


def due(connection: Connection, now: float) -> list[str]:
    return list(connection.scalars(select(_row.id).where(_row.due_at <= now).order_by(_row.due_at)))


def remove(connection: Connection, class_id: str) -> None:
    """Delete a class with its code. The database then deletes its activities and answers."""
    connection.execute(delete(classes).where(_row.id == class_id))
    codes.release(connection, class_id)


def _columns(room: Classroom) -> dict[str, Any]:
    synced_by = time.time() + SYNC_SECONDS if room.unsynced or room.unsynced_pupils else None
    moments = (
        (room.erases_at,)
        if room.is_closed
        else (room.expires_at, pace.deadline(room), *map(homework.closes_at, room.homework))
    )
    due_at = min(moment for moment in (*moments, synced_by) if moment is not None)
    return {
        "revision": room.revision,
        "due_at": due_at,
        "state": _STATE.dump_json(room, by_alias=True).decode(),
    }
