"""`fildefer balance`."""

import contextlib
import re
import sys
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated, Any

import typer

from fildefer import text
from fildefer.cli.common import (
    BAD_INPUT,
    INTERRUPTED,
    BoardFile,
    Json,
    Lang,
    check_paths,
    print_json,
    read_board,
    writing,
)
from fildefer.errors import BadInput, Refusal
from fildefer.fields import Field
from fildefer.machine import usable_cores
from fildefer.offers import games_with, require
from fildefer.registry import game_named

NAME = "balance"
MAX_WORKERS = 256


def _flag(name: str, value: str, explanation: str) -> Any:
    return typer.Option(name, metavar=value, help=explanation, show_default=False)


def run(
    game_name: Annotated[str, typer.Argument(metavar="GAME", help=" or ".join(games_with("balance")) + ".")],
    players: Annotated[int | None, _flag("--players", "N", "Default: 2, or one for each bot named.")] = None,
    games: Annotated[int | None, _flag("--games", "N", "Default: 400 to 20,000, as the bots allow.")] = None,
    bots: Annotated[
        list[str] | None,
        _flag("--bots", "A,B", "Levels or module:factory; the last fills the table. Default: a quick one."),
    ] = None,
    options: Annotated[list[str] | None, _flag("--option", "K=V", "A rule option. Repeatable.")] = None,
    board_file: BoardFile = None,
    versus: Annotated[
        list[str] | None, _flag("--versus", "K=V", "Compare with this option changed. Repeatable.")
    ] = None,
    versus_board: Annotated[str | None, _flag("--versus-board", "FILE", "Compare with this board.")] = None,
    seed: Annotated[int, _flag("--seed", "N", "The same seed gives the same figures. Default: 0.")] = 0,
    nodes: Annotated[int | None, _flag("--nodes", "N", "The budget of work of a bot that searches.")] = None,
    skill: Annotated[
        list[str] | None, _flag("--skill", "STRONG,WEAK", "Who measures skill. Default: hard,medium.")
    ] = None,
    skill_games: Annotated[
        int | None, _flag("--skill-games", "N", "Games that measure skill; 0 for none.")
    ] = None,
    workers: Annotated[int | None, _flag("--workers", "N", "Processes. Default: one a core.")] = None,
    html: Annotated[str | None, _flag("--html", "FILE", "Write a report with plots.")] = None,
    save: Annotated[str | None, _flag("--save", "FILE", "Write the games, one record a line.")] = None,
    as_json: Json = False,
    lang: Lang = "",
) -> None:
    """Play bots against each other, and report how fair and how lively a game is."""
    from fildefer.study.balance import page, plan, terminal
    from fildefer.study.balance.report import Report
    from fildefer.study.balance.running import Run
    from fildefer.study.balance.workers import on_ctrl_c

    game, names = game_named(game_name.lower()), _names(bots)
    require(game, "balance")
    if players is None:
        players = min(max(len(names), game.player_counts[0]), game.player_counts[-1])
    workers = Field(min(usable_cores(), MAX_WORKERS) if workers is None else workers, "--workers").integer(
        1, MAX_WORKERS
    )
    check_paths([board_file, versus_board], [html, save])
    _check_outputs(["-" if as_json else None, html, save])
    settings = plan.read_options(options or [], "--option")
    start = game.start(players, settings, read_board(game, board_file))
    with contextlib.redirect_stdout(sys.stderr):  # An outside bot's module may print as it loads.
        variants = [plan.plan_variant(start, names, games, seed, nodes, _names(skill), skill_games)]
    if versus or versus_board:
        settings = {**settings, **plan.read_options(versus or [], "--versus")}
        board = read_board(game, versus_board) if versus_board else start.board
        variants.append(plan.with_start(variants[0], game.start(players, settings, board)))

    if find_spec("numba") is None:
        print(text.say(lang, "cli.serve.no_numba"), file=sys.stderr)
    failure = None
    # Files are opened first, so that a bad path costs no games; and kept whatever stops the games.
    with writing(html) if html else contextlib.nullcontext() as page_file:
        with writing(save) if save else contextlib.nullcontext() as records:
            simulation = Run(variants, records)
            try:
                with (
                    on_ctrl_c(lambda *_: simulation.stop()),
                    terminal.progress_bars(simulation, variants, lang) as update,
                ):
                    simulation.play(workers, update)
            except Refusal as refusal:
                failure = refusal
        report = Report.of(variants, simulation.tallies)
        if page_file:
            page_file.write(page.render_page(report, lang).encode())
    if failure:
        print(text.explain(failure, lang), getattr(failure, "details", ""), sep="\n", file=sys.stderr)
        raise typer.Exit(BAD_INPUT)
    if as_json:
        print_json(report.to_data())
    elif "-" not in (html, save):
        terminal.print_report(report, lang)
    if not report.is_complete:
        raise typer.Exit(INTERRUPTED)


def _names(lists: list[str] | None) -> list[str]:
    return re.findall(r"[^\s,]+", " ".join(lists or []))


def _check_outputs(paths: list[str | None]) -> None:
    places = [path if path == "-" else Path(path).resolve() for path in paths if path]
    if len(set(places)) < len(places):
        raise BadInput("same_output")
