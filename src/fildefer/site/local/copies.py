"""Copies of one game, from several devices or backups, and what is left when they are merged.

A copy is dropped only if another has gone on from it, and that one takes in its answers. So the games that
are left do not depend on the order in which the copies came, nor on how often.
"""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from typing import Any, Self

from fildefer.core.game import Json
from fildefer.french import practice
from fildefer.site.local.rows import digest_moves, row_of, secrets_of, table_of
from fildefer.tables import stored
from fildefer.tables.keys import derive_id
from fildefer.tables.table import Table

# The notes that make a game another game, even with the same moves.
_DEEDS = ("hint", "takeback", "bot", "resigned")


@dataclass(frozen=True)
class Copy:
    """A stored game, with all that goes with it."""

    table: Table
    secrets: Sequence[str] = ()
    # For each takeback, the digests of the positions that it left.
    taken_back: Sequence[Sequence[str]] = ()
    # Those that release 1.0 kept outside the table.
    answers: Sequence[Json] = ()
    # How it counted against a rival.
    result: Json | None = None

    @classmethod
    def from_row(cls, row: Json) -> Self:
        taken_back = [[str(digest) for digest in left] for left in row.get("taken_back", ())]
        return cls(table_of(row), secrets_of(row), taken_back)

    def to_row(self) -> Json:
        return row_of(self.table, self.secrets, self.taken_back)

    def leads_to(self, other: Self) -> bool:
        """Whether `other` is this copy, or has gone on from it."""
        if not (_starts(other._deeds, self._deeds) and _starts(other.taken_back, self.taken_back)):
            return False
        if self.table.is_over:
            return other.table.is_over and other.table.moves == self.table.moves
        left = other.taken_back[len(self.taken_back) :]
        digest = digest_moves(self.table.moves)
        return _starts(other.table.moves, self.table.moves) or any(digest in each for each in left)

    def absorb(self, earlier: Self) -> Self:
        """With the answers and the result of a copy that leads to this one."""
        answers = {_spell(answer): answer for answer in (*self.answers, *earlier.answers)}
        return replace(
            self,
            table=replace(self.table, practice=practice.merge(self.table.practice, earlier.table.practice)),
            answers=sorted(answers.values(), key=lambda answer: (answer["at"], _spell(answer))),
            result=min(filter(None, (self.result, earlier.result)), key=_spell, default=None),
        )

    @cached_property
    def content(self) -> tuple[float, str]:
        """Equal for copies that differ only in their id and counters. The later copy's is the greater."""
        progress = stored.progress_of(self.table) | {"version": 0}
        return self.table.updated_at, _spell([progress, self.taken_back, self.answers, self.result])

    @cached_property
    def _deeds(self) -> list[tuple[str, int]]:
        return [(note["type"], note.get("seat", 0)) for note in self.table.notes if note["type"] in _DEEDS]


def name_game(row: Json) -> str:
    """The same for all copies of a game, whatever their ids. A rematch has its creator's token too."""
    progress = row["progress"]
    return _spell([progress["owner_hash"] or row["id"], progress["earlier"][:1]])


def merge_copies(
    here: Sequence[Copy], arriving: Sequence[Copy], is_free: Callable[[str], bool]
) -> list[Copy]:
    """What the device should hold in place of `here`, its own copies of one game.

    A copy on the device keeps its id as it goes on, so that an open page follows it. Any other keeps its id
    if that `is_free`.
    """
    copies = sorted([*here, *arriving], key=lambda copy: copy.content, reverse=True)
    last: list[Copy] = []
    for copy in copies:
        if not any(copy.leads_to(other) for other in last):
            last = [*(other for other in last if not other.leads_to(copy)), copy]
    # Those that the device has already are the first to claim their ids.
    last.sort(key=lambda copy: not any(copy.leads_to(own) for own in here))
    unclaimed = list(here)
    merged: dict[str, Copy] = {}
    for copy in last:
        whole = reduce(Copy.absorb, (other for other in copies if other.leads_to(copy)), copy)
        earlier = [own for own in unclaimed if own.leads_to(copy)]
        if own := max(earlier, key=copy.leads_to, default=None):
            unclaimed.remove(own)
            merged[own.table.id] = own if own.content == whole.content else _succeed(own.table, whole)
            continue
        table_id = copy.table.id
        while table_id in merged or not is_free(table_id):
            table_id = derive_id(table_id)
        merged[table_id] = replace(whole, table=replace(whole.table, id=table_id))
    return list(merged.values())


def _succeed(old: Table, copy: Copy) -> Copy:
    """An open page takes in only what is newer than it has."""
    new = copy.table
    revision, version = max(old.revision, new.revision) + 1, max(old.version, new.version) + 1
    return replace(copy, table=replace(new, id=old.id, revision=revision, version=version))


def _starts(whole: Sequence[Any], start: Sequence[Any]) -> bool:
    return list(whole[: len(start)]) == list(start)


def _spell(value: object) -> str:
    return json.dumps(value, sort_keys=True)
