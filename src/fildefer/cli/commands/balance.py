"""`fildefer balance`."""

import contextlib
import sys
from collections.abc import Mapping
from typing import Annotated, Any

import typer

from fildefer.cli.common import (
    INTERRUPTED,
    BoardFile,
    Json,
    Lang,
    check_paths,
    print_json,
    read_board,
    writing,
)
from fildefer.cli.games import (
    Options,
    PresetName,
    SaveFile,
    Seed,
    WorkerCount,
    bot_names,
    check_outputs,
    exit_with,
    flag,
    preset_options,
    warn_without_numba,
    worker_count,
)
from fildefer.core.errors import Refusal
from fildefer.core.fields import read_options
from fildefer.core.game import Board
from fildefer.registry import game_named, games_with

NAME = "balance"


def run(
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
    from fildefer.analysis.balance import page, plan, playing, terminal
    from fildefer.analysis.balance.report import Report
    from fildefer.analysis.running import Workers, on_ctrl_c

    game, names = game_named(game_name.lower()), bot_names(bots)
    game.require("balance")
    if players is None:
        players = min(max(len(names), game.player_counts[0]), game.player_counts[-1])
    workers = worker_count(workers)
    check_paths([board_file, versus_board], [html, save])
    check_outputs(["-" if as_json else None, html, save])
    board, typed = read_board(game, board_file), read_options(options or [], "--option")
    start = game.start(players, preset_options(game, preset, players, board, is_fair_start) | typed, board)
    if is_fair_start:
        search_bot = playing.pick_search_bot(game, typed)
        names = names or [search_bot]
    with contextlib.redirect_stdout(sys.stderr):  # An outside bot's module may print as it loads.
        first = plan.plan_variant(start, names, games, seed, nodes, bot_names(skill), skill_games)
    changes: list[tuple[dict[str, Any], Board]] = [({}, board)]
    if versus or versus_board:
        other_board = read_board(game, versus_board) if versus_board else board
        changes.append((read_options(versus or [], "--versus"), other_board))

    def variants_with(found: Mapping[str, Any]) -> list[plan.Variant]:
        settings = {**start.options.to_data(), **found}
        return [
            plan.change_start(first, game.start(players, settings | change, on)) for change, on in changes
        ]

    variants, found, failure = variants_with({}), None, None
    warn_without_numba(lang)
    # Files are opened first, so that a bad path costs no games; and kept whatever stops the games.
    with writing(html) if html else contextlib.nullcontext() as page_file:
        with (
            writing(save) if save else contextlib.nullcontext() as records,
            contextlib.closing(Workers(workers)) as processes,
        ):
            simulation = playing.Run(variants, records)
            try:
                if is_fair_start:
                    with terminal.search_bar(lang) as show:
                        found = playing.find_fair_start(first.main, processes, show)
                    variants = variants_with(found)
                    simulation = playing.Run(variants, records)
                with (
                    on_ctrl_c(lambda *_: simulation.stop()),
                    terminal.progress_bars(simulation, variants, lang) as update,
                ):
                    simulation.play(processes, update)
            except Refusal as refusal:
                failure = refusal
        report = Report.of(variants, simulation.tallies, found)
        if page_file:
            page_file.write(page.render_page(report, lang).encode())
    if failure:
        exit_with(failure, lang)
    if as_json:
        print_json(report.to_data())
    elif "-" not in (html, save):
        terminal.print_report(report, lang)
    if not report.is_complete:
        raise typer.Exit(INTERRUPTED)
