"""Pupils' answers in the database: one row for each."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import asdict
from typing import Any

from sqlalchemy import ColumnElement, Connection, func, select, text

from fildefer.classrooms.evidence import Answer, Tally, known_words
from fildefer.server.storage.rows import batches
from fildefer.server.storage.schema import class_answers

_row = class_answers.c
# Both databases read this alike, which SQLAlchemy's two dialect-specific inserts do not.
_INSERT = text(
    "INSERT INTO class_answers (table_id, seat, pupil, ply, class_id, answered_at, step, is_right, missed)"
    " VALUES (:table_id, :seat, :pupil, :ply, :class_id, :answered_at, :step, :is_right, :missed)"
    " ON CONFLICT DO NOTHING"
)


def add(
    connection: Connection, class_id: str, ids: Sequence[int], answers: Sequence[Answer], now: float
) -> None:
    """Store each answer under a pupil's first id, unless they gave one for that move under any of them."""
    if ids[1:]:
        is_theirs = _row.pupil.in_(ids[1:]) & _row.table_id.in_({each.table_id for each in answers})
        given = set(
            map(tuple, connection.execute(select(_row.table_id, _row.seat, _row.ply).where(is_theirs)))
        )
        answers = [each for each in answers if (each.table_id, each.seat, each.ply) not in given]
    shared = {"class_id": class_id, "pupil": ids[0], "answered_at": now}
    if answers:
        connection.execute(
            _INSERT, [asdict(each) | shared | {"missed": " ".join(each.missed)} for each in answers]
        )


def by_pupil(connection: Connection, class_id: str, since: float) -> dict[int, Tally]:
    """The tally of each pupil who has answered since then."""
    is_wanted = (_row.class_id == class_id) & (_row.answered_at >= since)
    return {pupil: tally for (pupil,), tally in _tallies(connection, is_wanted, _row.pupil).items()}


def by_seat(connection: Connection, table_ids: Collection[str]) -> dict[tuple[str, int], dict[int, Tally]]:
    """For each seat of these tables, the tally of each pupil who answered there."""
    found: dict[tuple[str, int], dict[int, Tally]] = {}
    for some in batches(table_ids):
        tallies = _tallies(connection, _row.table_id.in_(some), _row.table_id, _row.seat, _row.pupil)
        for (table_id, seat, pupil), tally in tallies.items():
            found.setdefault((table_id, seat), {})[pupil] = tally
    return found


def _tallies(
    connection: Connection, is_wanted: ColumnElement[bool], *keys: ColumnElement[Any]
) -> dict[tuple[Any, ...], Tally]:
    alike = (*keys, _row.is_right, _row.missed)
    found: dict[tuple[Any, ...], Tally] = defaultdict(Tally)
    query = select(*alike, func.count()).where(is_wanted).group_by(*alike)
    for *key, is_right, missed, count in connection.execute(query):
        found[tuple(key)].add(is_right, known_words(str(missed).split()), count)
    return found
