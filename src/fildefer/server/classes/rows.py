"""Classes in the database: one row each, so that a change is one compare-and-swap on `revision`.

An activity that has ended moves to a row of its own, so a class's row does not grow over a year.
"""

import json
import time
from collections.abc import Collection
from dataclasses import replace
from functools import lru_cache
from typing import Annotated, Any

from pydantic import Field, TypeAdapter
from sqlalchemy import Connection, Row, bindparam, delete, insert, select, update

from fildefer.classrooms import changes
from fildefer.classrooms.classroom import Activity, Classroom
from fildefer.classrooms.life import HOUR_SECONDS, Life, Overdue
from fildefer.classrooms.upgrades import upgrade_activity, upgrade_class
from fildefer.core.errors import Refusal
from fildefer.server.storage import codes
from fildefer.server.storage import rows as table_rows
from fildefer.server.storage.engines import ask_for_scrub
from fildefer.server.storage.rows import report_damage
from fildefer.server.storage.schema import class_activities, classes

# How long the process that changed a class has to change its tables, before any other does.
SYNC_SECONDS = 3
# How far the clocks of a database's servers may differ.
_SKEW_SECONDS = 60

_row, _past = classes.c, class_activities.c
_FIND = select(classes).where(_row.id == bindparam("id"))
_STATE = TypeAdapter(Classroom)
_IN_COLUMNS = {"teacher_hash": "", "life": Life(0), "revision": 0}
_ACTIVITY: TypeAdapter[Activity] = TypeAdapter(Annotated[Activity, Field(discriminator="kind")])


class DamagedClass(Refusal):
    """A row that cannot be read, with what its columns hold. `life` is None if they are damaged too."""

    def __init__(self, row: Row[Any]) -> None:
        super().__init__("class_damaged")
        self.teacher_hash: str = row.teacher_hash
        self.life = _read_life(row)


def add(connection: Connection, room: Classroom) -> Classroom:
    """Store a new class. Gives it back with its code."""
    room = replace(room, code=codes.reserve(connection, "class", room.id, room.life.expires_at))
    connection.execute(insert(classes).values(id=room.id, **_columns(room)))
    return room


def swap(connection: Connection, room: Classroom) -> bool:
    """Store the class over its previous revision; False if that is no longer the stored one."""
    query = update(classes).where(_row.id == room.id, _row.revision == room.revision - 1)
    return connection.execute(query.values(_columns(room))).rowcount == 1


def find(connection: Connection, class_id: str) -> Classroom | None:
    """The stored class, if there is one. Raises `DamagedClass` if it cannot be read."""
    row = connection.execute(_FIND, {"id": class_id}).first()
    if row is None:
        return None
    try:
        room, life = _parse(row.state), _read_life(row)
        if room.id != class_id or not isinstance(row.revision, int) or life is None:
            raise ValueError
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        report_damage("class", class_id, error)
        raise DamagedClass(row) from None
    return replace(room, teacher_hash=row.teacher_hash, life=life, revision=row.revision)


@lru_cache(maxsize=200)
def _parse(state: str) -> Classroom:
    return _STATE.validate_python(upgrade_class(json.loads(state)) | _IN_COLUMNS)


def _read_life(row: Row[Any]) -> Life | None:
    """SQLite lets any column hold any type."""
    if (type(row.expires_at), type(row.erasure_checks), type(row.checked_at)) != (float, int, float):
        return None
    return Life(row.expires_at, Overdue(row.erasure_checks, row.checked_at))


def reschedule(connection: Connection, room: Classroom) -> None:
    """Work out again when a class that has not changed next needs the server."""
    query = update(classes).where(_row.id == room.id, _row.revision == room.revision)
    connection.execute(query.values(_schedule(room)))


def keep_damaged(connection: Connection, class_id: str, life: Life | None) -> None:
    """Store the life of a class that has nothing else left."""
    now = time.time()
    values = _life_columns(life) if life else {}
    due_at = life.next_check(now) if life else now + HOUR_SECONDS
    connection.execute(
        update(classes).where(_row.id == class_id).values(due_at=due_at, written_at=now, **values)
    )


def set_teacher(connection: Connection, class_id: str, teacher_hash: str) -> None:
    """Give a class, even a damaged one, to the holder of another token."""
    query = update(classes).where(_row.id == class_id)
    connection.execute(query.values(teacher_hash=teacher_hash, revision=_row.revision + 1))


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
            found.append(_ACTIVITY.validate_python(upgrade_activity(json.loads(row.state))))
        except (ValueError, TypeError, AttributeError) as error:
            report_damage(f"activity {row.number} of class", class_id, error)
    return found


def revisions(connection: Connection, ids: Collection[str]) -> dict[str, int]:
    found = connection.execute(select(_row.id, _row.revision).where(_row.id.in_(ids)))
    return {row.id: row.revision for row in found}


def all_ids(connection: Connection) -> list[str]:
    """The first to close first."""
    return list(connection.scalars(select(_row.id).order_by(_row.expires_at)))


def due(connection: Connection, now: float) -> list[str]:
    is_due = (_row.due_at <= now) | (_row.written_at > now + _SKEW_SECONDS)
    return list(connection.scalars(select(_row.id).where(is_due)))


def remove(connection: Connection, class_id: str) -> list[str]:
    """Delete a class with its code and its tables, whose ids it gives. Its activities and answers follow."""
    connection.execute(delete(classes).where(_row.id == class_id))
    codes.release(connection, class_id)
    table_rows.remove(connection, table_ids := table_rows.ids_of_class(connection, class_id))
    ask_for_scrub(connection)
    return table_ids


def _columns(room: Classroom) -> dict[str, Any]:
    state = _STATE.dump_json(room, exclude=set(_IN_COLUMNS)).decode()
    own = {"revision": room.revision, "teacher_hash": room.teacher_hash, "state": state}
    return own | _life_columns(room.life) | _schedule(room)


def _life_columns(life: Life) -> dict[str, Any]:
    erasure = life.erasure
    return {"expires_at": life.expires_at, "erasure_checks": erasure.checks, "checked_at": erasure.checked_at}


def _schedule(room: Classroom) -> dict[str, float]:
    now = time.time()
    due_at = changes.next_check(room, now)
    if room.unsynced or room.unsynced_pupils:
        due_at = min(due_at, now + SYNC_SECONDS)
    return {"due_at": due_at, "written_at": now}
