"""What the commands share: flags, files and JSON output."""

import itertools
import json
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Annotated, Any, BinaryIO

import typer

from fildefer import text
from fildefer.core import files
from fildefer.core.errors import BadInput, Refusal
from fildefer.core.fields import Field
from fildefer.registry import AnyGame

# Exit statuses.
FAILED, BAD_INPUT, INTERRUPTED = 1, 2, 130


def flag(name: str, value: str, explanation: str) -> Any:
    """A flag whose explanation gives its default in words."""
    return typer.Option(name, metavar=value, help=explanation, show_default=False)


def _language(value: str | None) -> str:
    return Field(value.lower(), "--lang").choice(text.LANGUAGES) if value else text.pick_language()


# Declared as `lang: Lang = ""`; the command receives "en" or "fr".
Lang = Annotated[
    str,
    typer.Option(
        "--lang", metavar="fr|en", callback=_language, show_default=False, help="Default: your locale."
    ),
]
Options = Annotated[list[str] | None, flag("--option", "K=V", "A rule option. Repeatable.")]
PresetName = Annotated[str | None, flag("--preset", "NAME", "A named set of options, such as builders.")]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON object and nothing else.")]
BoardFile = Annotated[str | None, flag("--board", "FILE", "A TOML board, or a standard board's name.")]


@contextmanager
def reading(path: str) -> Iterator[bytes]:
    """A file's bytes, or standard input's for `-`. Any refusal inside the block names the file."""
    try:
        if path == "-":
            yield sys.stdin.buffer.read(files.MAX_BYTES + 1) if sys.stdin else b""
        else:
            yield files.read_bytes(path)
    except Refusal as refusal:
        refusal.at(file="<stdin>" if path == "-" else path or None)
        raise


def read_board(game: AnyGame, source: str | None) -> Any:
    """What `--board` names: a standard board, a file or standard input."""
    if source != "-":
        return game.read_board(source)
    with reading(source) as content:
        return game.parse_board(content)


def check_paths(inputs: Iterable[str | None], outputs: Iterable[str | None] = ()) -> None:
    """Refuse to read standard input twice, or to write over a file that is read."""
    sources = [path for path in inputs if path]
    if sources.count("-") > 1:
        raise BadInput("stdin_twice")
    for output, source in itertools.product(filter(None, outputs), sources):
        with suppress(OSError):
            if "-" not in (output, source) and Path(output).is_file() and Path(output).samefile(source):
                raise BadInput("output_over_input").at(file=output)


@contextmanager
def writing(path: str) -> Iterator[BinaryIO]:
    """A file that appears whole or not at all, or standard output for `-`."""
    if path == "-":
        yield sys.stdout.buffer
        return
    if not path:
        raise BadInput("empty_path")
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
    """Print an object as one line of JSON."""
    print(json.dumps(data))
