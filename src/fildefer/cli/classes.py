"""`fildefer classes`, for whoever hosts the server. A server that is running follows within a second."""

import asyncio
import time
from collections.abc import Callable
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

import typer

from fildefer import text
from fildefer.classrooms.life import Life
from fildefer.cli import common
from fildefer.cli.common import Json, Lang, print_json
from fildefer.core.errors import BadInput, excerpt
from fildefer.tables.keys import hash_token, is_id, new_token, read_code

if TYPE_CHECKING:
    from sqlalchemy import Connection

T = TypeVar("T")

_COLUMNS = ("id", "code", "state", "pupils", "activities", "closes_at", "erases_at")

Db = Annotated[
    str | None,
    typer.Option("--db", metavar="URL", envvar="FILDEFER_DB", show_envvar=False, help="As given to `serve`."),
]
ClassId = Annotated[str, typer.Argument(metavar="ID", help="The class's id, or its six-digit code.")]
PublicUrl = Annotated[
    str,
    typer.Option(
        metavar="URL", envvar="FILDEFER_PUBLIC_URL", show_envvar=False, help="The server's address."
    ),
]

app = typer.Typer(help="List and erase a server's classes, or replace a teacher's link.", cls=common.Group)


class _TakesId(common.Command):
    """One id in 64 begins with a dash, and is no flag for all that."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        dashed = [each for each in args if each.startswith("-") and is_id(each) and "--" not in args]
        return super().parse_args(
            ctx, [*(each for each in args if each not in dashed), *(dashed and ["--"]), *dashed]
        )


@app.command("list", cls=common.Command)
def list_classes(db: Db = None, as_json: Json = False, lang: Lang = "") -> None:
    """Show each class's id, code, state, size and dates, but no pupil's name."""
    found = _run(db, _describe_classes)
    if as_json:
        return print_json({"classes": found})
    table = [[text.say(lang, f"cli.classes.{column}") for column in _COLUMNS]]
    for each in found:
        shown = each | {"state": text.say(lang, f"cli.classes.{each['state']}")}
        table.append(["–" if shown[column] is None else str(shown[column]) for column in _COLUMNS])
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    lines = ("  ".join(map(str.ljust, row, widths)).rstrip() for row in table)
    return print("\n".join(lines) if found else text.say(lang, "cli.classes.none"))


@app.command(cls=_TakesId)
def erase(typed: ClassId, db: Db = None, lang: Lang = "") -> None:
    """Erase a class for good, with its games and answers."""
    from fildefer.server.classes import rows

    _run(db, lambda connection: rows.remove(connection, _find_class(connection, typed)), writes=True)
    print(text.say(lang, "cli.classes.erased", id=typed))


@app.command("new-link", cls=_TakesId)
def replace_link(
    typed: ClassId, db: Db = None, public_url: PublicUrl = "http://127.0.0.1:1889/", lang: Lang = ""
) -> None:
    """Print a new secret link for a class's teacher. The old link stops working; printed cards go on."""
    from fildefer.server.classes import rows

    token = new_token()

    def write(connection: "Connection") -> str:
        rows.set_teacher(connection, class_id := _find_class(connection, typed), hash_token(token))
        return class_id

    print(f"{public_url.rstrip('/#')}/#/class/{_run(db, write, writes=True)}/teacher/{token}")


def _run(db: str | None, query: Callable[["Connection"], T], writes: bool = False) -> T:
    from fildefer.server.storage import database, engines

    url = engines.read_url(db)
    # A mistyped path must not become a new, empty database.
    if engines.is_sqlite(url) and not Path(str(url.database)).is_file():
        raise BadInput("database_missing", database=engines.describe(url))
    database.prepare(url)

    async def run() -> T:
        with closing(database.Database(url)) as opened:
            found = await (opened.write if writes else opened.read)(query)
            if writes:
                await opened.scrub()
            return found

    return asyncio.run(run())


def _find_class(connection: "Connection", typed: str) -> str:
    from fildefer.server.classes import rows
    from fildefer.server.storage import codes

    found = codes.look_up(connection, read_code(typed) or "")
    class_id = found["id"] if found else typed.strip()
    if not is_id(class_id) or not rows.revisions(connection, [class_id]):
        raise BadInput("unknown_class", id=excerpt(typed))
    return class_id


def _describe_classes(connection: "Connection") -> list[dict[str, Any]]:
    from fildefer.server.classes import rows

    def write_date(moment: float) -> str:
        return datetime.fromtimestamp(moment, UTC).strftime("%Y-%m-%dT%H:%MZ")

    found = []
    for class_id in rows.all_ids(connection):
        shown: dict[str, Any] = dict.fromkeys(_COLUMNS) | {"id": class_id, "state": "damaged"}
        life: Life | None
        try:
            if (room := rows.find(connection, class_id)) is None:
                continue
            life, state = room.life, "open" if room.life.state(time.time()) == "open" else "closed"
            shown |= {
                "code": room.code,
                "state": state,
                "pupils": len(room.members),
                "activities": room.played,
            }
        except rows.DamagedClass as damaged:
            life = damaged.life
        if life:
            shown |= {"closes_at": write_date(life.expires_at), "erases_at": write_date(life.erases_at)}
        found.append(shown)
    return found
