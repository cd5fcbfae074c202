"""The `fildefer` command."""

import importlib
import io
import itertools
import pkgutil
import sys
from collections.abc import Sequence
from typing import NoReturn

import typer

from fildefer import text
from fildefer.cli import commands
from fildefer.errors import Refusal

_OWN_FLAGS = ("--help", "-h", "--version", "--install-completion", "--show-completion")


def build_app() -> typer.Typer:
    app = typer.Typer(
        help="La Tour Majestueuse and PIN. With no command, opens the table in your browser.",
        context_settings={"help_option_names": ["--help", "-h"]},
        pretty_exceptions_enable=False,
    )
    app.callback()(_root)
    groups = {"pin": typer.Typer(help="Score and solve PIN layouts.", no_args_is_help=True)}
    for name, group in groups.items():
        app.add_typer(group, name=name)
    for found in pkgutil.iter_modules(commands.__path__):
        module = importlib.import_module(f"{commands.__name__}.{found.name}")
        parent, _, name = module.NAME.rpartition(" ")
        groups.get(parent, app).command(name)(module.run)
    return app


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"fildefer {version('fildefer')}")
        raise typer.Exit


def _root(
    version: bool = typer.Option(False, "--version", callback=_show_version, help="Show the version."),
) -> None:
    """Holds the flags that belong to no command."""


def main(argv: Sequence[str] | None = None) -> NoReturn:
    arguments = list(sys.argv[1:] if argv is None else argv)
    for stream in (sys.stdout, sys.stderr):
        # A name must not crash a terminal that cannot show it.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        build_app()(_with_command(arguments), prog_name="fildefer")
    except Refusal as refusal:
        print(text.explain(refusal, _language(arguments)), file=sys.stderr)
        sys.exit(2)
    sys.exit(0)


def _with_command(arguments: list[str]) -> list[str]:
    """`serve` is the default, and `--lang` may come before the command."""
    lead = 2 if arguments[:1] == ["--lang"] else int(bool(arguments) and arguments[0].startswith("--lang="))
    language, rest = arguments[:lead], arguments[lead:]
    if not rest or (rest[0].startswith("-") and rest[0] not in _OWN_FLAGS):
        return ["serve", *arguments]
    return rest + language


def _language(arguments: list[str]) -> str:
    words = [part for argument in arguments for part in argument.split("=", 1)]
    asked = [after for before, after in itertools.pairwise(words) if before == "--lang"]
    return asked[-1].lower() if asked and asked[-1].lower() in text.LANGUAGES else text.pick_language()
