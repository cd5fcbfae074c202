"""What the commands share: flags, files and JSON output."""

import itertools
import json
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Annotated, Any, BinaryIO, Protocol

import typer

from fildefer import text
from fildefer.core import files, links
from fildefer.core.errors import BadInput, Refusal
from fildefer.core.fields import Field
from fildefer.record import Record
from fildefer.registry import AnyGame

# Exit statuses.
FAILED, BAD_INPUT, INTERRUPTED = 1, 2, 130


def _language(value: str | None) -> str:
    return Field(value.lower(), "--lang").choice(text.LANGUAGES) if value else text.pick_language()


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
RecordFile = Annotated[
    str, typer.Argument(metavar="RECORD", help="A record, a link, or - for standard input.")
]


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


def read_record(source: str) -> Record:
    """What a `RecordFile` names."""
    if links.looks_like_link(source) and not os.path.exists(source):  # noqa: PTH110 (a link is too long a path)
        return Record.parse(source)
    with reading(source) as content:
        return Record.parse(content)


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


def player_name(record: Record, seat: int, lang: str) -> str:
    """A seat's name, or "Player 2" if it has none."""
    return record.players[seat].strip() or text.say(lang, "cli.unnamed", number=seat + 1)


def print_json(data: dict[str, Any]) -> None:
    """Print an object as one line of JSON."""
    print(json.dumps(data))


class Command(Protocol):
    """A module that is one command. Typer reads its flags from `run`."""

    NAME: str

    @property
    def run(self) -> Callable[..., None]: ...
