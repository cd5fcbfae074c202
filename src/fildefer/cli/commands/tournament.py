"""`fildefer tournament`."""

import contextlib
import sys
from typing import Annotated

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
from fildefer.registry import GAMES, game_named

NAME = "tournament"


def run(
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
    from fildefer.analysis.running import Workers, on_ctrl_c
    from fildefer.analysis.tournament import terminal
    from fildefer.analysis.tournament.round_robin import RoundRobin

    game, workers = game_named(game_name.lower()), worker_count(workers)
    check_paths([board_file], [save])
    check_outputs(["-" if as_json else None, save])
    players = game.player_counts[0] if players is None else players
    board, typed = read_board(game, board_file), read_options(options or [], "--option")
    start = game.start(players, preset_options(game, preset, players, board) | typed, board)
    with contextlib.redirect_stdout(sys.stderr):  # An outside bot's module may print as it loads.
        tournament = RoundRobin(start, bot_names(bots), games, seed, nodes)
    warn_without_numba(lang)
    failure = None
    # The file is opened first, so that a bad path costs no games; and kept whatever stops the games.
    with writing(save) if save else contextlib.nullcontext() as records:
        if records:
            tournament.save_to(records)
        try:
            with (
                contextlib.closing(Workers(workers)) as processes,
                on_ctrl_c(lambda *_: tournament.stop()),
                terminal.progress_bar(tournament, lang) as update,
            ):
                tournament.play(processes, update)
        except Refusal as refusal:
            failure = refusal
    if failure:
        exit_with(failure, lang)
    if as_json:
        print_json(tournament.to_data())
    elif save != "-":
        terminal.print_report(tournament, lang)
    if not tournament.is_complete:
        raise typer.Exit(INTERRUPTED)
