"""Restoring a backup file. Its games are merged with those on the device, and none of either is lost."""

from collections import Counter
from dataclasses import replace

from fildefer.core import files
from fildefer.core.errors import BadInput, Refusal
from fildefer.core.fields import Field
from fildefer.core.game import Json
from fildefer.site.local.rows import UNREADABLE, Rows, row_of, secrets_of, table_of
from fildefer.tables import views
from fildefer.tables.keys import derived_id, is_id
from fildefer.tables.table import Table

BACKUP_FORMAT = 1
KIND = "fildefer-backup"
MAX_BYTES = 30_000_000
MAX_GAMES = 5000


def restore(content: bytes, rows: Rows) -> Json:
    """Write a backup's games to `rows`.

    Gives how many were `restored`, were `present` already and are `unreadable`, and the file's `stored`
    values, which the page merges with its own.
    """
    data = files.parse_json(content, MAX_BYTES)
    if not isinstance(data, dict) or data.get("kind") != KIND:
        raise BadInput("not_a_backup")
    root = Field(data)
    root.check_format(BACKUP_FORMAT)
    stored = root["stored"].table()
    counts = Counter(_restore_game(game.value, rows) for game in root["games"].items(0, MAX_GAMES))
    return {outcome: counts[outcome] for outcome in ("restored", "present", "unreadable")} | {
        "stored": stored
    }


def _restore_game(row: Json, rows: Rows) -> str:
    try:
        table, secrets = table_of(row), secrets_of(row)
        if not is_id(table.id):
            return "unreadable"
        # Whatever would fail when the game is opened fails now.
        views.view(table)
        row_of(table, secrets)
    except UNREADABLE:
        return "unreadable"
    here = _on_device(table.id, rows)
    if here and not _continues(here, table) and not _continues(table, here):
        # Played on in two ways, so both are kept. A derived id makes a second restore harmless.
        table = replace(table, id=derived_id(views.compact_json([table.id, table.moves, table.resigned])))
        here = _on_device(table.id, rows)
        if here:
            return "present"
    if (
        here
        and _continues(here, table)
        and (here.updated_at >= table.updated_at or not _continues(table, here))
    ):
        return "present"
    if here:
        # An open page takes in only what is newer than it has.
        table = replace(
            table,
            revision=max(table.revision, here.revision) + 1,
            version=max(table.version, here.version) + 1,
        )
    rows.writes.append({"id": table.id, "row": row_of(table, secrets)})
    return "restored"


def _on_device(table_id: str, rows: Rows) -> Table | None:
    """None too for a damaged table, which the backup mends."""
    row = rows.row(table_id)
    try:
        return table_of(row) if row else None
    except Refusal as refusal:
        if refusal.code == "table_damaged":
            return None
        raise


def _continues(later: Table, earlier: Table) -> bool:
    """Whether all that happened in `earlier` also happened in `later`."""
    if earlier.cut_short:
        return later.cut_short and (later.moves, later.resigned) == (earlier.moves, earlier.resigned)
    return later.moves[: len(earlier.moves)] == earlier.moves and set(earlier.resigned) <= set(later.resigned)
