"""Restoring a backup file: a merge with all that the device has, in which nothing of either is lost."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from fildefer import text
from fildefer.core import files
from fildefer.core.errors import BadInput, Refusal
from fildefer.core.fields import Field
from fildefer.core.game import Json
from fildefer.site.local.copies import Copy, merge_copies, name_game
from fildefer.site.local.rows import UNREADABLE, check_row_format
from fildefer.site.local.values import merge_values
from fildefer.tables import views
from fildefer.tables.keys import derive_id, is_id

BACKUP_FORMAT = 1
KIND = "fildefer-backup"
MAX_BYTES = 30_000_000
MAX_GAMES = 5000

# The values that go with a game. Its id follows.
_ANSWERS = "practice.table."
_RESULT = "rival."
_COUNTED = {"homework.set.": "tasks", "homework.marked.": "hand_ins", "practice.list.": "lists"}


def answer(content: bytes, rows: list[Json], values: Json, language: str) -> Json:
    """`restore` for `pages/local/backup.js`, with a `refusal` as data."""
    try:
        return restore(content, {row["id"]: row for row in rows}, values)
    except Refusal as refusal:
        return {"refusal": {"code": refusal.code, "message": text.explain(refusal, language)}}


def restore(content: bytes, rows: Mapping[str, Json], values: Json) -> Json:
    """What to store so that a device with these rows and values has the backup too.

    Gives the `writes` of rows, the `values` that change, with None for a deletion, and `counts` of the file's
    games, homework and lists. A game is `forked` if it was played on differently here, and is now two.
    """
    saved_rows, saved_values = _read_file(content)
    device = _Device(rows, values | merge_values(values, saved_values))
    arriving: dict[str, list[Copy]] = defaultdict(list)
    for row in saved_rows:
        if device.has(row, saved_values):
            device.counts["present"] += 1
        elif copy := _read_copy(row, saved_values):
            arriving[name_game(row)].append(copy)
        else:
            device.counts["unreadable"] += 1
    for game, copies in arriving.items():
        device.take_in(game, copies)
    taken_in = {copy.table.id for copies in arriving.values() for copy in copies if copy.result}
    device.keep_results(result for key, result in _list_results(saved_values) if key not in taken_in)
    changed = {key: value for key, value in device.values.items() if value != values.get(key)}
    device.counts.update(kind for key in changed for start, kind in _COUNTED.items() if key.startswith(start))
    return {"writes": device.writes, "values": changed, "counts": +device.counts}


class _Device:
    """A device's rows and values, as a backup is merged into them."""

    def __init__(self, rows: Mapping[str, Json], values: Json) -> None:
        self.values = values
        self.writes: list[Json] = []
        self.counts = Counter(dict.fromkeys(("restored", "forked", "present", "unreadable"), 0))
        self._rows = dict(rows)
        self._games: dict[str, list[Json]] = defaultdict(list)
        for row in rows.values():
            check_row_format(row)
            with suppress(*UNREADABLE):
                self._games[name_game(row)].append(row)
        # A result outlives its game, and so may lie under the id of one that is going on.
        self._loose_results = []
        for table_id, result in _list_results(values):
            if not _is_over(rows.get(table_id)):
                self._loose_results.append(result)
                values[_RESULT + table_id] = None

    def has(self, row: Any, values: Json) -> bool:
        """Whether this very game is here, with no other copy. Most are, and need not be replayed."""
        with suppress(*UNREADABLE):
            keys = (_ANSWERS + row["id"], _RESULT + row["id"])
            is_same = all(values.get(key) == self.values.get(key) for key in keys)
            return is_same and self._games[name_game(row)] == [row]
        return False

    def take_in(self, game: str, arriving: list[Copy]) -> None:
        """Merge the backup's copies of one game with the device's."""
        here = [copy for row in self._games[game] if (copy := _read_copy(row, self.values))]
        merged = merge_copies(here, arriving, self._is_free)
        changed = [copy for copy in merged if not any(copy is own for own in here)]
        for copy in changed:
            self._store(copy)
        for table_id in {own.table.id for own in here} - {copy.table.id for copy in merged}:
            self.writes.append({"id": table_id, "row": None})
            del self._rows[table_id]
            self.values |= {_ANSWERS + table_id: None, _RESULT + table_id: None}
        forked = max(len(merged) - len(here), 0) if here else 0
        present = max(len(arriving) - len(changed), 0)
        self.counts.update(restored=len(changed) - forked, forked=forked, present=present)

    def keep_results(self, saved: Iterable[Json]) -> None:
        """Keep, once each, the results whose game is not on the device."""
        counted = [result for _, result in _list_results(self.values)]
        known = {json.dumps(result, sort_keys=True) for result in counted}
        for result in (*self._loose_results, *saved):
            if (spelt := json.dumps(result, sort_keys=True)) not in known:
                self.values[_RESULT + derive_id(spelt)] = result

    def _is_free(self, table_id: str) -> bool:
        """A damaged game gives way to its copy."""
        return table_id not in self._rows or not _read_copy(self._rows[table_id], {})

    def _store(self, copy: Copy) -> None:
        table_id = copy.table.id
        self._rows[table_id] = row = copy.to_row()
        self.writes.append({"id": table_id, "row": row})
        self.values[_RESULT + table_id] = copy.result
        if copy.answers:
            self.values[_ANSWERS + table_id] = {"answers": copy.answers, "attempt": None}


def _read_file(content: bytes) -> tuple[list[Any], Json]:
    written = files.decode(content, MAX_BYTES, "backup")
    if f'"{KIND}"' not in written:
        if '"players"' in written and '"moves"' in written:
            raise BadInput("file_is_record")
        raise BadInput("file_is_board" if re.search(r"(?m)^game\s*=", written) else "not_a_backup")
    data = files.parse_json(written, MAX_BYTES)
    if not isinstance(data, dict) or data.get("kind") != KIND:
        raise BadInput("not_a_backup")
    root = Field(data)
    root.check_format(BACKUP_FORMAT)
    return [game.value for game in root["games"].items(0, MAX_GAMES)], dict(root["stored"].table())


def _read_copy(row: Any, values: Json) -> Copy | None:
    """None if it is damaged. Whatever would fail when the game is opened fails now."""
    try:
        copy = Copy.from_row(row)
        if not (is_id(copy.table.id) and name_game(row) and views.view(copy.table) and copy.to_row()):
            return None
    except UNREADABLE:
        return None
    result = _read_result(copy.table.id, values) if copy.table.is_over else None
    return replace(copy, answers=_read_answers(copy.table.id, values), result=result).absorb(copy)


def _read_answers(table_id: str, values: Json) -> list[Json]:
    with suppress(*UNREADABLE):
        return [answer for answer in values[_ANSWERS + table_id]["answers"] if isinstance(answer["at"], int)]
    return []


def _read_result(table_id: str, values: Json) -> Json | None:
    """With the id under which it was first counted, by which it is known under any other."""
    result = values.get(_RESULT + table_id)
    return {"counted_as": table_id} | result if isinstance(result, dict) else None


def _list_results(values: Json) -> list[tuple[str, Json]]:
    ids = [key.removeprefix(_RESULT) for key in values if key.startswith(_RESULT)]
    return [(table_id, result) for table_id in ids if (result := _read_result(table_id, values))]


def _is_over(row: Json | None) -> bool:
    with suppress(*UNREADABLE):
        return bool(row and row["summary"]["is_over"])
    return False
