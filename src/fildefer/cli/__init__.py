"""The `fildefer` command."""

import importlib
import itertools
import pkgutil
import sys
from collections.abc import Sequence
from typing import NoReturn

import typer

from fildefer import text
from fildefer.cli import classes, commands, streams, usage
from fildefer.cli.common import BAD_INPUT, FAILED, INTERRUPTED, Command
from fildefer.core.errors import BadInput, Refusal
from fildefer.registry import GAMES

_OWN_FLAGS = ("--help", "-h", "--version", "--install-completion", "--show-completion")


def build_app() -> typer.Typer:
    """The Typer application, with one command for each module of `commands`, and each game's own."""
    app = typer.Typer(
        help="La Tour Majestueuse and PIN. With no command, opens the table in your browser.",
        context_settings={"help_option_names": ["--help", "-h"]},
        cls=usage.Group,
        pretty_exceptions_enable=False,
    )
    app.callback()(_root)
    for found in pkgutil.iter_modules(commands.__path__):
        _add_command(app, importlib.import_module(f"{commands.__name__}.{found.name}"))
    app.add_typer(classes.app, name="classes")
    for game in GAMES.values():
        if own := game.load_commands():
            group = typer.Typer(help=text.say("en", f"cli.{game.name}.commands"), cls=usage.Group)
            app.add_typer(group, name=game.name)
            for command in own:
                _add_command(group, command)
    return app


def _add_command(group: typer.Typer, command: Command) -> None:
    group.command(command.NAME, cls=usage.Command)(command.run)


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
    """Run a command line, and exit with its status. A refusal is printed as one sentence."""
    arguments = list(sys.argv[1:] if argv is None else argv)
    streams.prepare()
    try:
        status = build_app()(_with_command(arguments), prog_name="fildefer", standalone_mode=False)
        streams.flush()
    except Refusal as refusal:
        _refuse(refusal, arguments, BAD_INPUT)
    except typer.TyperException as error:
        _refuse(usage.refusal_for(error), arguments, BAD_INPUT)
    except KeyboardInterrupt:
        status = INTERRUPTED
    except OSError as error:
        streams.abandon_output()
        if isinstance(error, BrokenPipeError):
            sys.exit(FAILED)
        failure = BadInput("system_refused", reason=error.strerror or str(error))
        _refuse(failure.at(file=error.filename), arguments, FAILED)
    sys.exit(status or 0)


def _refuse(refusal: Refusal, arguments: list[str], status: int) -> NoReturn:
    print(text.explain(refusal, _language(arguments)), file=sys.stderr)
    sys.exit(status)


def _with_command(arguments: list[str]) -> list[str]:
    """`serve` is the default, and `--lang` may come before the command or between its two words."""
    group = arguments[:1] if arguments and arguments[0] in (*GAMES, "classes") else []
    rest = arguments[len(group) :]
    lead = 2 if rest[:1] == ["--lang"] else int(bool(rest) and rest[0].startswith("--lang="))
    language, rest = rest[:lead], rest[lead:]
    if rest and not rest[0].startswith("-"):
        return [*group, *rest, *language]
    return group + rest if group or (rest and rest[0] in _OWN_FLAGS) else ["serve", *arguments]


def _language(arguments: list[str]) -> str:
    words = [part for argument in arguments for part in argument.split("=", 1)]
    asked = [after for before, after in itertools.pairwise(words) if before == "--lang"]
    return asked[-1].lower() if asked and asked[-1].lower() in text.LANGUAGES else text.pick_language()
