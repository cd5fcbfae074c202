"""What the commands share: flags, files, JSON output, the help, and errors of usage."""

import difflib
import itertools
import json
import os
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Annotated, Any, BinaryIO

import typer
from typer.core import TyperArgument, TyperCommand, TyperGroup

from fildefer import text
from fildefer.core import files
from fildefer.core.errors import BadInput, Refusal, excerpt
from fildefer.core.fields import Field
from fildefer.registry import AnyGame

# Exit statuses.
FAILED, BAD_INPUT, INTERRUPTED = 1, 2, 130


def flag(name: str, value: str, explanation: str) -> Any:
    """A flag whose explanation gives its default in words."""
    return typer.Option(name, metavar=value, help=explanation, show_default=False)


def _read_language(value: str | None) -> str:
    return Field(value.lower(), "--lang").choice(text.LANGUAGES) if value else text.pick_language()


# Declared as `lang: Lang = ""`; the command receives "en" or "fr".
Lang = Annotated[
    str,
    typer.Option(
        "--lang", metavar="fr|en", callback=_read_language, show_default=False, help="Default: your locale."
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


# Usage: the help, and a mistyped command line as a refusal of one sentence in the user's language.


class _PlainHelp:
    """Keeps Python's types, such as `<bool>` and `<int>`, out of the help."""

    def get_params(self, context: Any) -> list[Any]:
        parameters: list[Any] = super().get_params(context)  # type: ignore[misc]
        for parameter in parameters:
            takes_value = not isinstance(parameter, TyperArgument) and not parameter.is_flag
            shown = (parameter.metavar or parameter.name.upper()) if takes_value else None
            parameter.display_type_rich = lambda ctx, shown=shown: shown
        return parameters


class Command(_PlainHelp, TyperCommand):
    pass


class Group(_PlainHelp, TyperGroup):
    pass


def make_refusal(error: typer.TyperException) -> BadInput:
    """Typer keeps its kinds of error private, so they are told apart by what they hold."""
    context = getattr(error, "ctx", None)
    command = context.command_path if context else "fildefer"
    message = error.message
    if parameter := getattr(error, "param", None):
        is_flag = parameter.opts[0].startswith("-")
        name = parameter.opts[0] if is_flag else parameter.metavar
        if not message:
            return BadInput("usage_missing", name=name, command=command)
        if context and _is_from_environment(context, parameter):
            name = parameter.envvar
        if getattr(parameter, "is_flag", False):
            return BadInput("usage_boolean", name=name)
        # Every other value is read as text but the numbers.
        return BadInput("usage_integer" if "integer" in message else "usage_number", name=name)
    if flag := getattr(error, "option_name", None):
        if not hasattr(error, "possibilities"):
            return BadInput("usage_needs_value" if "requires" in message else "usage_no_value", name=flag)
        flags = [name for known in context.command.params for name in known.opts] if context else []
        if near := difflib.get_close_matches(flag, [name for name in flags if name.startswith("--")], 1, 0.8):
            return BadInput("usage_misspelt_flag", name=excerpt(flag), near=near[0])
        return BadInput("usage_unknown_flag", name=excerpt(flag), command=command)
    if context and (commands := sorted(getattr(context.command, "commands", ()))):
        return BadInput("usage_command", command=command, known=commands)
    if extra := re.search(r"extra argument\S* \((.*)\)", message):
        return BadInput("usage_extra", text=excerpt(extra[1]), command=command)
    return BadInput("usage_other", reason=excerpt(message, 200).rstrip("."), command=command)


def _is_from_environment(context: Any, parameter: Any) -> bool:
    source = context.get_parameter_source(parameter.name)
    return source is not None and source.name == "ENVIRONMENT"
