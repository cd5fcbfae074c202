"""Short codes, which stand for a table for a few days, or for a class until it is erased."""

import time

from sqlalchemy import Connection, delete, select, text

from fildefer.core.errors import Busy
from fildefer.server.storage.schema import codes
from fildefer.tables.keys import new_code

_ATTEMPTS = 50
# An expired code is drawn again only after this long, so that it works again if the clock was only wrong.
_KEPT_SECONDS = 30 * 86_400
# Both databases read this alike, which SQLAlchemy's two dialect-specific inserts do not.
_INSERT = text(
    "INSERT INTO codes (code, kind, target_id, expires_at)"
    " VALUES (:code, :kind, :target_id, :expires_at) ON CONFLICT (code) DO UPDATE"
    " SET kind = excluded.kind, target_id = excluded.target_id, expires_at = excluded.expires_at"
    " WHERE codes.kind = 'table' AND codes.expires_at < :long_ago"
)


def reserve(connection: Connection, kind: str, target_id: str, expires_at: float) -> str:
    """Store a new code for a table or a class, and give it."""
    for _ in range(_ATTEMPTS):
        code = new_code()
        values = {"code": code, "kind": kind, "target_id": target_id, "expires_at": expires_at}
        if connection.execute(_INSERT, values | {"long_ago": time.time() - _KEPT_SECONDS}).rowcount:
            return code
    raise Busy


def look_up(connection: Connection, code: str) -> dict[str, str] | None:
    """The `kind` and `id` that a code stands for, unless it is unknown or has expired."""
    is_valid = (codes.c.kind == "class") | (codes.c.expires_at > time.time())
    query = select(codes).where(codes.c.code == code, is_valid)
    row = connection.execute(query).first()
    return None if row is None else {"kind": row.kind, "id": row.target_id}


def release(connection: Connection, target_id: str) -> None:
    """Delete the codes of a table or a class."""
    connection.execute(delete(codes).where(codes.c.target_id == target_id))
