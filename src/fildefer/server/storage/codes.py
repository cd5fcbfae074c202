"""Short codes, which stand for a table or a class for a few days."""

import time

from sqlalchemy import Connection, delete, select, text

from fildefer.core.errors import Busy
from fildefer.server.storage.schema import codes
from fildefer.tables.keys import new_code

_ATTEMPTS = 50
# An expired code is kept for this long, so that it works again if the clock was only wrong.
_KEPT_SECONDS = 30 * 86_400
# Both databases read this alike, which SQLAlchemy's two dialect-specific inserts do not.
_INSERT = text(
    "INSERT INTO codes (code, kind, target_id, expires_at)"
    " VALUES (:code, :kind, :target_id, :expires_at) ON CONFLICT DO NOTHING"
)


def reserve(connection: Connection, kind: str, target_id: str, expires_at: float) -> str:
    """Store a new code for a table or a class, and give it."""
    connection.execute(delete(codes).where(codes.c.expires_at < time.time() - _KEPT_SECONDS))
    for _ in range(_ATTEMPTS):
        code = new_code()
        values = {"code": code, "kind": kind, "target_id": target_id, "expires_at": expires_at}
        if connection.execute(_INSERT, values).rowcount:
            return code
    raise Busy


def look_up(connection: Connection, code: str) -> dict[str, str] | None:
    """The `kind` and `id` that a code stands for, unless it is unknown or has expired."""
    query = select(codes).where(codes.c.code == code, codes.c.expires_at > time.time())
    row = connection.execute(query).first()
    return None if row is None else {"kind": row.kind, "id": row.target_id}


def release(connection: Connection, target_id: str) -> None:
    """Delete the codes of a table or a class."""
    connection.execute(delete(codes).where(codes.c.target_id == target_id))
