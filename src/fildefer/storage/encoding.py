"""A table as the columns of its row, and back. Positions are never stored: moves are replayed."""

import json
from dataclasses import asdict, replace
from functools import lru_cache
from typing import Any

from sqlalchemy import Row

from fildefer.game import State
from fildefer.registry import game_named, game_of
from fildefer.tables.play import advanced
from fildefer.tables.table import Seat, Table, Takeback
from fildefer.tables.views import compact_json, summary

_VALUES = (
    "owner_hash",
    "version",
    "hints",
    "is_paused",
    "is_stopping",
    "cut_short",
    "code",
    "code_expires_at",
    "rematch",
)
_SEQUENCES = ("moves", "notes", "verdicts", "verdicts_due", "requests")


def setup_column(table: Table) -> str:
    start = table.start
    return compact_json(
        {
            "game": table.game.name,
            "players": start.players,
            "options": start.options.to_data(),
            "board": start.board.to_data(),
        }
    )


def changing_columns(table: Table) -> dict[str, Any]:
    progress = {name: getattr(table, name) for name in (*_VALUES, *_SEQUENCES)}
    progress["seats"] = [
        {"name": seat.name, "bot": seat.bot, "token_hash": seat.token_hash, "has_resigned": seat.has_resigned}
        for seat in table.seats
    ]
    progress["takeback"] = table.takeback and asdict(table.takeback)
    progress["latest_count"] = len(table.latest)
    return {
        "revision": table.revision,
        "updated_at": table.updated_at,
        "summary": compact_json(summary(table)),
        "progress": compact_json(progress),
    }


def table_from(row: Row[Any], earlier: Table | None = None) -> Table:
    """`earlier`, an older revision of the same table, saves replaying the moves that it shares."""
    progress = json.loads(row.progress)
    moves = tuple(progress["moves"])
    shown_from = len(moves) - progress["latest_count"]
    if earlier and len(earlier.moves) <= shown_from and moves[: len(earlier.moves)] == earlier.moves:
        table = replace(earlier, latest=())
    else:
        start = _start(row.setup)
        table = Table(row.id, game_of(start), start, "", (), (start,))
    takeback = progress["takeback"]
    fields: dict[str, Any] = {name: progress[name] for name in _VALUES}
    fields |= {name: tuple(progress[name]) for name in _SEQUENCES}
    return replace(
        advanced(table, moves[len(table.moves) :], shown_from),
        seats=tuple(Seat(**seat) for seat in progress["seats"]),
        takeback=takeback and Takeback(takeback["seat"], takeback["ply"], tuple(takeback["waiting"])),
        class_id=row.class_id,
        revision=row.revision,
        updated_at=row.updated_at,
        **fields,
    )


@lru_cache(maxsize=64)
def _start(setup_text: str) -> State:
    setup = json.loads(setup_text)
    game = game_named(setup["game"])
    start: State = game.start(setup["players"], setup["options"], game.board(setup["board"]))
    return start
