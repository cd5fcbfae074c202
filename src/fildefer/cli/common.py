"""What the commands share: flags, files and JSON output."""

import json
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any, BinaryIO

import typer

from fildefer import files, text
from fildefer.errors import BadInput, Refusal
from fildefer.fields import Field


def _language(value: str | None) -> str:
    return Field(value.lower(), "--lang").choice(text.LANGUAGES) if value else text.pick_language()


def _plant_rule(value: str) -> str:
    return Field(value.lower(), "--plant").choice(("anywhere", "corner"))


# Declared as `lang: Lang = ""`; the command receives "en" or "fr".
Lang = Annotated[
    str,
    typer.Option(
        "--lang", metavar="fr|en", callback=_language, show_default=False, help="Default: your locale."
    ),
]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON object and nothing else.")]
BoardFile = Annotated[
    str | None, typer.Option("--board", metavar="FILE", help="A TOML board, or a standard board's name.")
]
Plant = Annotated[
    str,
    typer.Option(
        "--plant", metavar="anywhere|corner", callback=_plant_rule, help="Where the free end may go."
    ),
]
RecordFile = Annotated[str, typer.Argument(metavar="RECORD", help="A record, or - for standard input.")]
LayoutFile = Annotated[str, typer.Argument(metavar="LAYOUT", help="A layout, or - for standard input.")]


@contextmanager
def reading(path: str) -> Iterator[bytes]:
    """A file's bytes, or standard input's for `-`. Any refusal inside the block names the file."""
    try:
        yield sys.stdin.buffer.read(files.MAX_BYTES + 1) if path == "-" else files.read_bytes(path)
    except Refusal as refusal:
        refusal.at(file="<stdin>" if path == "-" else path)
        raise


@contextmanager
def writing(path: str) -> Iterator[BinaryIO]:
    """A file that appears whole or not at all, or standard output for `-`."""
    if path == "-":
        yield sys.stdout.buffer
        return
    target = Path(path)
    try:
        # A device or a pipe cannot be replaced, and a folder gives its own error.
        if target.exists() and not target.is_file():
            with target.open("wb") as file:
                yield file
            return
        target = target.resolve()
        draft = target.with_name(f".{target.name}.{os.getpid()}.part")
        try:
            with draft.open("wb") as file:
                yield file
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise BadInput("unwritable_file", reason=error.strerror or str(error)).at(file=path) from None


def print_json(data: dict[str, Any]) -> None:
    print(json.dumps(data))
