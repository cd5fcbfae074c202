"""A table as the row that the browser stores, and the rows that one request reads and writes."""

import hashlib
import time
from collections import OrderedDict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, replace

from fildefer.core.errors import Refusal
from fildefer.core.game import Json
from fildefer.tables import stored, views, work
from fildefer.tables.keys import hash_token
from fildefer.tables.table import Table

# Format 1 lacks people and `taken_back`, and is read all the same.
ROW_FORMAT = 2
CACHED_TABLES = 8
# What reading a row that is not one of ours can raise. `Refusal` is a `ValueError`.
UNREADABLE = (ValueError, TypeError, LookupError, AttributeError, StopIteration)

_cache: OrderedDict[str, Table] = OrderedDict()


class RowNeeded(Exception):
    """The request must be made again, with this table's row or with None for it."""

    def __init__(self, table_id: str) -> None:
        self.table_id = table_id


def row_of(table: Table, secrets: Iterable[str], taken_back: Sequence[Sequence[str]] = ()) -> Json:
    """The row of a table. It keeps those of `secrets` that open it, so that no game is without its keys."""
    by_hash = {hash_token(secret): secret for secret in secrets}
    seats = ((str(number), seat.token_hash) for number, seat in enumerate(table.seats))
    owed = work.find_due(table)
    return {
        "format": ROW_FORMAT,
        "id": table.id,
        "revision": table.revision,
        "updated_at": table.updated_at,
        # A task's id, at a table of homework by link.
        **({"class_id": table.class_id} if table.class_id else {}),
        "setup": stored.setup_of(table),
        "progress": stored.progress_of(table),
        "keys": {
            "tokens": {number: by_hash[each] for number, each in seats if each in by_hash},
            "owner": by_hash.get(table.owner_hash),
        },
        # So that an older backup of the game is known for one, and does not bring those moves back.
        "taken_back": taken_back,
        # These two let the page list games and notice a bot's turn without Python.
        "summary": views.summary(table),
        "owed": owed and asdict(owed),
    }


def secrets_of(row: Json) -> list[str]:
    """The tokens that a row keeps."""
    return [secret for secret in (*row["keys"]["tokens"].values(), row["keys"]["owner"]) if secret]


def digest_moves(moves: Sequence[str]) -> str:
    return hashlib.sha256("\n".join(moves).encode()).hexdigest()[:12]


def check_row_format(row: Json) -> None:
    if isinstance(row.get("format"), int) and row["format"] > ROW_FORMAT:
        raise Refusal("game_from_newer_release")


def table_of(row: Json, known: Table | None = None) -> Table:
    """The table in a row. `known`, another revision of it, saves replaying the moves that they share."""
    check_row_format(row)
    try:
        revision, updated_at = int(row["revision"]), float(row["updated_at"])
        if known and (known.revision, known.updated_at) == (revision, updated_at):
            return known
        return stored.restore(
            row["id"],
            row["setup"],
            row["progress"],
            revision=revision,
            updated_at=updated_at,
            class_id=row.get("class_id"),
            known=known,
        )
    except UNREADABLE:
        raise Refusal("table_damaged") from None


def _list_left(before: tuple[str, ...], after: tuple[str, ...]) -> list[str]:
    """The digests of the positions that a game had passed through, and now has not."""
    left = []
    while after[: len(before)] != before:
        left.append(digest_moves(before))
        before = before[:-1]
    return left


class Rows:
    """The rows that came with a request, by id, and the `writes` that must be stored before it is answered.

    A write is `{id, row}`, with None for a deletion. The page stores all of them if each row is still as
    it sent it, or absent if it sent none. Otherwise it asks again, with the rows as they are then.
    """

    def __init__(self, given: Mapping[str, Json | None]) -> None:
        self._given = given
        self.writes: list[Json] = []

    def row(self, table_id: str) -> Json | None:
        """The stored row, if there is one."""
        if table_id not in self._given:
            raise RowNeeded(table_id)
        return self._given.get(table_id)

    def get(self, table_id: str) -> Table:
        """The stored table."""
        row = self.row(table_id)
        if row is None:
            raise Refusal("no_such_table")
        _cache[table_id] = table = table_of(row, _cache.pop(table_id, None))
        if len(_cache) > CACHED_TABLES:
            _cache.popitem(last=False)
        return table

    def secrets(self, table_id: str) -> list[str]:
        """The tokens kept with a table."""
        row = self.row(table_id)
        return secrets_of(row) if row else []

    def add(self, table: Table, secrets: Iterable[str]) -> None:
        """Store a new table, unless a request whose answer was lost has done so."""
        if self._given.get(table.id) is None:
            self.writes.append(
                {"id": table.id, "row": row_of(replace(table, updated_at=time.time()), secrets)}
            )

    def save(self, changed: Table, *new_secrets: str) -> Table:
        """Store a changed table as its next revision. One that has not changed is left alone."""
        before, row = self.get(changed.id), self._given[changed.id] or {}
        if changed is before:
            return changed
        table = replace(changed, revision=changed.revision + 1, updated_at=time.time())
        taken_back = [*row.get("taken_back", ()), *filter(None, [_list_left(before.moves, table.moves)])]
        secrets = (*secrets_of(row), *new_secrets)
        self.writes.append({"id": table.id, "row": row_of(table, secrets, taken_back)})
        return table

    def delete(self, table_id: str) -> None:
        self.writes.append({"id": table_id, "row": None})
