"""A table as JSON, and back. Positions are never stored: moves are replayed."""

import json
from dataclasses import asdict, fields, replace
from functools import lru_cache

from fildefer.core.game import Json, State
from fildefer.french.practice import Practice
from fildefer.registry import game_named, game_of
from fildefer.tables import upgrades
from fildefer.tables.play import advance
from fildefer.tables.table import Holder, Seat, Table, Takeback
from fildefer.tables.views import compact_json

_VALUES = (
    "owner_hash",
    "version",
    "hints",
    "own_dice",
    "is_fair_start",
    "is_paused",
    "is_stopping",
    "cut_short",
    "code",
    "code_expires_at",
    "rematch",
    "moved_to",
    "waiting_since",
    "pace",
    "is_played_on",
    "correspondence",
)
_SEQUENCES = ("moves", "notes", "verdicts_due", "requests", "earlier", "chance_to_come")


def setup_of(table: Table) -> str:
    """All that never changes, as JSON: the game, its options and its board."""
    start = table.start
    return compact_json(
        {
            "game": table.game.name,
            "players": start.players,
            "options": start.options.to_data(),
            "board": start.board.to_data(),
        }
    )


def progress_of(table: Table) -> Json:
    """All that changes, but for the revision and its time."""
    return {name: getattr(table, name) for name in (*_VALUES, *_SEQUENCES)} | {
        "seats": [_flatten(seat) for seat in table.seats],
        "holders": [_flatten(holder) for holder in table.holders],
        "takeback": table.takeback and asdict(table.takeback),
        "latest_count": len(table.latest),
        "practice": table.practice and table.practice.to_data(),
    }


def restore(
    table_id: str,
    setup: str,
    progress: Json,
    *,
    revision: int,
    updated_at: float,
    class_id: str | None = None,
    known: Table | None = None,
) -> Table:
    """The table that was stored. `known`, an older revision of it, saves replaying shared moves."""
    moves = tuple(progress["moves"])
    shown_from = len(moves) - progress["latest_count"]
    if known and len(known.moves) <= shown_from and moves[: len(known.moves)] == known.moves:
        table = replace(known, latest=())
    else:
        start = _start(setup)
        table = Table.blank(table_id, game_of(start), start)
    takeback = progress["takeback"]
    # A field that an earlier release did not store keeps its default.
    stored = {name: progress[name] for name in _VALUES if name in progress}
    stored |= {name: tuple(progress[name]) for name in _SEQUENCES if name in progress}
    table = replace(
        advance(table, moves[len(table.moves) :], shown_from),
        seats=tuple(_read_seat(upgrades.upgrade_seat(seat)) for seat in progress["seats"]),
        holders=tuple(Holder(**holder) for holder in progress.get("holders", ())),
        takeback=takeback and Takeback(takeback["seat"], takeback["ply"], tuple(takeback["waiting"])),
        practice=Practice.from_data(progress["practice"]) if progress.get("practice") else None,
        class_id=class_id,
        revision=revision,
        updated_at=updated_at,
        **stored,
    )
    return upgrades.upgrade_table(table, progress)


def _read_seat(stored: Json) -> Seat:
    return Seat(other_hashes=tuple(stored.pop("other_hashes")), **stored)


def _flatten(value: Seat | Holder) -> Json:
    """Like `asdict`, which is many times slower because it copies deeply."""
    return {field.name: getattr(value, field.name) for field in fields(value)}


@lru_cache(maxsize=64)
def _start(setup_text: str) -> State:
    setup = json.loads(setup_text)
    game = game_named(setup["game"])
    start: State = game.start(setup["players"], setup["options"], game.board(setup["board"]))
    return start
