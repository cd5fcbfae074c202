"""What the commands that make bots play share: their flags, and how a bot's failure is told."""

import re
import sys
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated, Any, NoReturn

import typer

from fildefer import text
from fildefer.cli.common import BAD_INPUT
from fildefer.core.errors import BadInput, Refusal
from fildefer.core.fields import Field
from fildefer.core.game import Board
from fildefer.core.machine import usable_cores
from fildefer.registry import AnyGame

MAX_WORKERS = 256


def flag(name: str, value: str, explanation: str) -> Any:
    """A flag whose explanation gives its default in words."""
    return typer.Option(name, metavar=value, help=explanation, show_default=False)


Options = Annotated[list[str] | None, flag("--option", "K=V", "A rule option. Repeatable.")]
PresetName = Annotated[str | None, flag("--preset", "NAME", "A named set of options, such as builders.")]
Seed = Annotated[int, flag("--seed", "N", "The same seed gives the same figures. Default: 0.")]
SaveFile = Annotated[str | None, flag("--save", "FILE", "Write the games, one record a line.")]
WorkerCount = Annotated[int | None, flag("--workers", "N", "Processes. Default: one a core.")]


def worker_count(asked: int | None) -> int:
    """What `--workers` comes to."""
    count = min(usable_cores(), MAX_WORKERS) if asked is None else asked
    return Field(count, "--workers").integer(1, MAX_WORKERS)


def preset_options(
    game: AnyGame, name: str | None, players: int, board: Board, will_search: bool = False
) -> dict[str, Any]:
    """A preset's options, with its fair start unless a search is to find one."""
    if name is None:
        return {}
    preset = game.preset(name)
    has_fair_start = preset.is_fair and not will_search and players in game.player_counts
    return preset.options | ((has_fair_start and game.fair_start(players, preset.options, board)) or {})


def bot_names(lists: list[str] | None) -> list[str]:
    """The names in a flag that may be repeated, with commas or spaces between them."""
    return re.findall(r"[^\s,]+", " ".join(lists or []))


def check_outputs(paths: list[str | None]) -> None:
    """Refuse to write two things to one file, or to standard output."""
    places = [path if path == "-" else Path(path).resolve() for path in paths if path]
    if len(set(places)) < len(places):
        raise BadInput("same_output")


def warn_without_numba(lang: str) -> None:
    if find_spec("numba") is None:
        print(text.say(lang, "cli.serve.no_numba"), file=sys.stderr)


def exit_with(failure: Refusal, lang: str) -> NoReturn:
    """Say what stopped the games, with the traceback, position and record if a bot failed."""
    print(text.explain(failure, lang), getattr(failure, "details", ""), sep="\n", file=sys.stderr)
    raise typer.Exit(BAD_INPUT)
