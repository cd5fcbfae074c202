"""The `fildefer` command, and its standard streams, whatever they are connected to."""

import codecs
import io
import itertools
import sys
import unicodedata
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NoReturn

import typer

from fildefer import text
from fildefer.cli import bots, classes, common, publish, records, serve
from fildefer.cli.common import BAD_INPUT, FAILED, INTERRUPTED
from fildefer.core.errors import BadInput, Refusal
from fildefer.registry import GAMES

_OWN_FLAGS = ("--help", "-h", "--version", "--install-completion", "--show-completion")
# Heavy imports go inside each, so that all start quickly.
_COMMANDS: dict[str, Callable[..., None]] = {
    "serve": serve.serve,
    "site": publish.build_site,
    "print": publish.print_kit,
    "replay": records.replay,
    "review": records.review,
    "balance": bots.balance,
    "tournament": bots.tournament,
}


def build_app() -> typer.Typer:
    """The Typer application, with each game's own commands."""
    app = typer.Typer(
        help="La Tour Majestueuse and PIN. With no command, opens the table in your browser.",
        context_settings={"help_option_names": ["--help", "-h"]},
        cls=common.Group,
        pretty_exceptions_enable=False,
    )
    app.callback()(_root)
    for name, command in _COMMANDS.items():
        app.command(name, cls=common.Command)(command)
    app.add_typer(classes.app, name="classes")
    for game in GAMES.values():
        if own := game.load_commands():
            group = typer.Typer(help=text.say("en", f"cli.{game.name}.commands"), cls=common.Group)
            app.add_typer(group, name=game.name)
            for command in own:
                group.command(cls=common.Command)(command)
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
    """Run a command line, and exit with its status. A refusal is printed as one sentence."""
    arguments = list(sys.argv[1:] if argv is None else argv)
    _prepare_streams()
    try:
        status = build_app()(_add_command(arguments), prog_name="fildefer", standalone_mode=False)
        _flush_output()
    except Refusal as refusal:
        _refuse(refusal, arguments, BAD_INPUT)
    except typer.TyperException as error:
        _refuse(common.make_refusal(error), arguments, BAD_INPUT)
    except KeyboardInterrupt:
        status = INTERRUPTED
    except OSError as error:
        _abandon_output()
        if isinstance(error, BrokenPipeError):
            sys.exit(FAILED)
        failure = BadInput("system_refused", reason=error.strerror or str(error))
        _refuse(failure.at(file=error.filename), arguments, FAILED)
    sys.exit(status or 0)


def _refuse(refusal: Refusal, arguments: list[str], status: int) -> NoReturn:
    print(text.explain(refusal, _find_language(arguments)), file=sys.stderr)
    sys.exit(status)


def _add_command(arguments: list[str]) -> list[str]:
    """`serve` is the default, and `--lang` may come before the command or between its two words."""
    group = arguments[:1] if arguments and arguments[0] in (*GAMES, "classes") else []
    rest = arguments[len(group) :]
    lead = 2 if rest[:1] == ["--lang"] else int(bool(rest) and rest[0].startswith("--lang="))
    language, rest = rest[:lead], rest[lead:]
    if rest and not rest[0].startswith("-"):
        return [*group, *rest, *language]
    return group + rest if group or (rest and rest[0] in _OWN_FLAGS) else ["serve", *arguments]


def _find_language(arguments: list[str]) -> str:
    words = [part for argument in arguments for part in argument.split("=", 1)]
    asked = [after for before, after in itertools.pairwise(words) if before == "--lang"]
    return asked[-1].lower() if asked and asked[-1].lower() in text.LANGUAGES else text.pick_language()


_PLAIN_SIGNS = str.maketrans("’‘“”«»–—−×", '\'\'""""---x') | str.maketrans({"œ": "oe", "Œ": "OE"})
_HANDLER = "fildefer.plain"


def _prepare_streams() -> None:
    """A terminal that lacks a character gets the nearest that it has."""
    codecs.register_error(_HANDLER, _find_nearest_ascii)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=_HANDLER)


def _flush_output() -> None:
    """Now, while a full disk or a closed pipe can still be answered."""
    if sys.stdout is not None:
        sys.stdout.flush()


def _abandon_output() -> None:
    """Otherwise Python tries to write it again as it exits, and complains."""
    try:
        _flush_output()
    except OSError:
        with suppress(OSError):
            sys.stdout.close()


def _find_nearest_ascii(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    parts = unicodedata.normalize("NFKD", error.object[error.start : error.end].translate(_PLAIN_SIGNS))
    bare = "".join(char for char in parts if not unicodedata.combining(char))
    return bare.encode("ascii", "replace").decode(), error.end
