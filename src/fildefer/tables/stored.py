"""A table as JSON, and back. Positions are never stored: moves are replayed."""

import json
from dataclasses import asdict, fields, replace
from functools import lru_cache

from fildefer.core.game import Json, State
from fildefer.registry import game_named, game_of
from fildefer.tables import holders, older_notes
from fildefer.tables.laying import has_fair_start
from fildefer.tables.play import advanced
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
    "waiting_since",
    "pace",
    "is_played_on",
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
        "seats": [_flat(seat) for seat in table.seats],
        "holders": [_flat(holder) for holder in table.holders],
        "takeback": table.takeback and asdict(table.takeback),
        "latest_count": len(table.latest),
    }


def restored(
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
    # Tables stored before holders were kept lack some fields.
    stored = {name: progress[name] for name in _VALUES if name in progress}
    stored |= {name: tuple(progress[name]) for name in _SEQUENCES if name in progress}
    table = replace(
        advanced(table, moves[len(table.moves) :], shown_from),
        seats=tuple(Seat(**seat) for seat in progress["seats"]),
        takeback=takeback and Takeback(takeback["seat"], takeback["ply"], tuple(takeback["waiting"])),
        class_id=class_id,
        revision=revision,
        updated_at=updated_at,
        **stored,
    )
    if "holders" not in progress:
        return _upgraded(table, progress["verdicts"])
    return replace(table, holders=tuple(Holder(**holder) for holder in progress["holders"]))


def _upgraded(table: Table, verdicts: list[Json]) -> Table:
    """A table that was stored with no holders, with unnumbered notes, and with its verdicts apart."""
    table = older_notes.with_holders(table, table.notes)
    given = [
        {"type": "verdict", **verdict, "holders": holders.last_movers(table, verdict["ply"])}
        for verdict in verdicts
    ]
    notes = sorted([*given, *table.notes], key=lambda note: note["ply"])
    # A resigned seat whose note has been dropped still needs its bot.
    seats = tuple(
        replace(seat, bot=holders.stand_in_level(table.game), is_stand_in=True)
        if seat.has_resigned and not table.is_over
        else seat
        for seat in table.seats
    )
    return replace(
        table,
        seats=seats,
        waiting_since=table.updated_at,
        notes=tuple(note | {"number": number} for number, note in enumerate(notes, 1)),
        is_fair_start=has_fair_start(table.game, table.start),
    )


def _flat(value: Seat | Holder) -> Json:
    """Like `asdict`, which is many times slower because it copies deeply."""
    return {field.name: getattr(value, field.name) for field in fields(value)}


@lru_cache(maxsize=64)
def _start(setup_text: str) -> State:
    setup = json.loads(setup_text)
    game = game_named(setup["game"])
    start: State = game.start(setup["players"], setup["options"], game.board(setup["board"]))
    return start
