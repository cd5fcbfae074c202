"""`fildefer balance` and `fildefer tournament`: the commands that make bots play."""

import contextlib
import re
import sys
from collections.abc import Iterator, Mapping
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, BinaryIO

import typer

from fildefer import text
from fildefer.cli.common import (
    BAD_INPUT,
    INTERRUPTED,
    BoardFile,
    Json,
    Lang,
    Options,
    PresetName,
    check_paths,
    flag,
    print_json,
    read_board,
    writing,
)
from fildefer.core.errors import BadInput, Refusal
from fildefer.core.fields import Field, read_options
from fildefer.core.game import Board
from fildefer.core.machine import usable_cores
from fildefer.registry import GAMES, AnyGame, game_named, games_with

if TYPE_CHECKING:
    from fildefer.analysis.running import Workers

MAX_WORKERS = 256


Seed = Annotated[int, flag("--seed", "N", "The same seed gives the same figures. Default: 0.")]
SaveFile = Annotated[str | None, flag("--save", "FILE", "Write the games, one record a line.")]
WorkerCount = Annotated[int | None, flag("--workers", "N", "Processes. Default: one a core.")]


def _count_workers(asked: int | None) -> int:
    """What `--workers` comes to."""
    count = min(usable_cores(), MAX_WORKERS) if asked is None else asked
    return Field(count, "--workers").integer(1, MAX_WORKERS)


def _read_preset(
    game: AnyGame, name: str | None, players: int, board: Board, will_search: bool = False
) -> dict[str, Any]:
    """A preset's options, with its fair start unless a search is to find one."""
    if name is None:
        return {}
    preset = game.preset(name)
    has_fair_start = preset.is_fair and not will_search and players in game.player_counts
    return preset.options | ((has_fair_start and game.fair_start(players, preset.options, board)) or {})


def _split_names(lists: list[str] | None) -> list[str]:
    """The names in a flag that may be repeated, with commas or spaces between them."""
    return re.findall(r"[^\s,]+", " ".join(lists or []))


def _check_outputs(paths: list[str | None]) -> None:
    """Refuse to write two things to one file, or to standard output."""
    places = [path if path == "-" else Path(path).resolve() for path in paths if path]
    if len(set(places)) < len(places):
        raise BadInput("same_output")


@contextlib.contextmanager
def _playing(workers: int, save: str | None, lang: str) -> Iterator[tuple["Workers", BinaryIO | None]]:
    """The processes, and the file for the games: opened first, so that a bad path costs none, and kept."""
    from fildefer.analysis.running import Workers

    if find_spec("numba") is None:
        print(text.say(lang, "cli.serve.no_numba"), file=sys.stderr)
    with (
        writing(save) if save else contextlib.nullcontext() as records,
        contextlib.closing(Workers(workers)) as processes,
    ):
        try:
            yield processes, records
            return
        except Refusal as refusal:
            failure = refusal
    # A bot's failure has a traceback, a position and a record.
    print(text.explain(failure, lang), getattr(failure, "details", ""), sep="\n", file=sys.stderr)
    raise typer.Exit(BAD_INPUT)


def balance(
    game_name: Annotated[str, typer.Argument(metavar="GAME", help=" or ".join(games_with("balance")) + ".")],
    players: Annotated[int | None, flag("--players", "N", "Default: 2, or one for each bot named.")] = None,
    games: Annotated[int | None, flag("--games", "N", "Default: 400 to 20,000, as the bots allow.")] = None,
    bots: Annotated[
        list[str] | None,
        flag("--bots", "A,B", "Levels or module:factory; the last fills the table. Default: a quick one."),
    ] = None,
    options: Options = None,
    preset: PresetName = None,
    is_fair_start: Annotated[
        bool, typer.Option("--fair-start", help="First search for starting rivets that even out the seats.")
    ] = False,
    board_file: BoardFile = None,
    versus: Annotated[
        list[str] | None, flag("--versus", "K=V", "Compare with this option changed. Repeatable.")
    ] = None,
    versus_board: Annotated[str | None, flag("--versus-board", "FILE", "Compare with this board.")] = None,
    seed: Seed = 0,
    nodes: Annotated[int | None, flag("--nodes", "N", "The budget of work of a bot that searches.")] = None,
    skill: Annotated[
        list[str] | None, flag("--skill", "STRONG,WEAK", "Who measures skill. Default: hard,medium.")
    ] = None,
    skill_games: Annotated[
        int | None, flag("--skill-games", "N", "Games that measure skill; 0 for none.")
    ] = None,
    workers: WorkerCount = None,
    html: Annotated[str | None, flag("--html", "FILE", "Write a report with plots.")] = None,
    save: SaveFile = None,
    as_json: Json = False,
    lang: Lang = "",
) -> None:
    """Play bots against each other, and report how fair and how lively a game is."""
    from fildefer.analysis.balance import page, playing, wording
    from fildefer.analysis.balance.report import Report

    game, names = game_named(game_name.lower()), _split_names(bots)
    game.require("balance")
    if players is None:
        players = min(max(len(names), game.player_counts[0]), game.player_counts[-1])
    workers = _count_workers(workers)
    check_paths([board_file, versus_board], [html, save])
    _check_outputs(["-" if as_json else None, html, save])
    board, typed = read_board(game, board_file), read_options(options or [], "--option")
    start = game.start(players, _read_preset(game, preset, players, board, is_fair_start) | typed, board)
    if is_fair_start:
        search_bot = playing.pick_search_bot(game, typed)
        names = names or [search_bot]
    with contextlib.redirect_stdout(sys.stderr):  # An outside bot's module may print as it loads.
        first = playing.plan_variant(start, names, games, seed, nodes, _split_names(skill), skill_games)
    changes: list[tuple[dict[str, Any], Board]] = [({}, board)]
    if versus or versus_board:
        other_board = read_board(game, versus_board) if versus_board else board
        changes.append((read_options(versus or [], "--versus"), other_board))

    def variants_with(found: Mapping[str, Any]) -> list[playing.Variant]:
        settings = {**start.options.to_data(), **found}
        return [
            playing.change_start(first, game.start(players, settings | change, on)) for change, on in changes
        ]

    variants, found = variants_with({}), None
    # The page is opened first too, and it reports the games that were played before a bot failed.
    with writing(html) if html else contextlib.nullcontext() as page_file:
        simulation, failure = playing.Run(variants), None
        try:
            with _playing(workers, save, lang) as (processes, records):
                if is_fair_start:
                    found = playing.find_fair_start(first.main, processes, lang)
                    simulation = playing.Run(variants := variants_with(found))
                simulation.watch(processes, records, lang)
        except typer.Exit as stop:
            failure = stop
        report = Report.of(variants, simulation.tallies, found)
        if page_file:
            page_file.write(page.render_page(report, lang).encode())
    if failure:
        raise failure
    if as_json:
        print_json(report.to_data())
    elif "-" not in (html, save):
        wording.print_report(report, lang)
    if not report.is_complete:
        raise typer.Exit(INTERRUPTED)


def tournament(
    game_name: Annotated[str, typer.Argument(metavar="GAME", help=" or ".join(GAMES) + ".")],
    bots: Annotated[list[str], flag("--bots", "A,B,C", "Two or more levels or module:factory.")],
    games: Annotated[int | None, flag("--games", "N", "For each pairing. Default: 120.")] = None,
    players: Annotated[int | None, flag("--players", "N", "At each table. Default: 2.")] = None,
    options: Options = None,
    preset: PresetName = None,
    board_file: BoardFile = None,
    seed: Seed = 0,
    nodes: Annotated[
        int | None,
        flag("--nodes", "N", "The budget of work of a level that searches. Default: its full one."),
    ] = None,
    workers: WorkerCount = None,
    save: SaveFile = None,
    as_json: Json = False,
    lang: Lang = "",
) -> None:
    """Play each bot against each other one, and rate them on the Elo scale."""
    from fildefer.analysis.tournament import RoundRobin, print_report

    game, workers = game_named(game_name.lower()), _count_workers(workers)
    check_paths([board_file], [save])
    _check_outputs(["-" if as_json else None, save])
    players = game.player_counts[0] if players is None else players
    board, typed = read_board(game, board_file), read_options(options or [], "--option")
    start = game.start(players, _read_preset(game, preset, players, board) | typed, board)
    with contextlib.redirect_stdout(sys.stderr):  # An outside bot's module may print as it loads.
        schedule = RoundRobin(start, _split_names(bots), games, seed, nodes)
    with _playing(workers, save, lang) as (processes, records):
        schedule.watch(processes, records, lang)
    if as_json:
        print_json(schedule.to_data())
    elif save != "-":
        print_report(schedule, lang)
    if not schedule.is_complete:
        raise typer.Exit(INTERRUPTED)
