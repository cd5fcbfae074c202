"""`fildefer tournament`."""

import contextlib
import sys
from importlib.util import find_spec
from typing import Annotated

import typer

from fildefer import text
from fildefer.cli.common import INTERRUPTED, BoardFile, Json, Lang, print_json, read_board
from fildefer.cli.games import (
    Options,
    PresetName,
    Seed,
    WorkerCount,
    bot_names,
    exit_with,
    flag,
    preset_options,
    worker_count,
)
from fildefer.core.errors import Refusal
from fildefer.core.typed_options import read_options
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
    as_json: Json = False,
    lang: Lang = "",
) -> None:
    """Play each bot against each other one, and rate them on the Elo scale."""
    from fildefer.analysis.tournament import terminal
    from fildefer.analysis.tournament.round_robin import RoundRobin
    from fildefer.analysis.workers import Workers, on_ctrl_c

    game, workers = game_named(game_name.lower()), worker_count(workers)
    players = game.player_counts[0] if players is None else players
    board, typed = read_board(game, board_file), read_options(options or [], "--option")
    start = game.start(players, preset_options(game, preset, players, board) | typed, board)
    with contextlib.redirect_stdout(sys.stderr):  # An outside bot's module may print as it loads.
        tournament = RoundRobin(start, bot_names(bots), games, seed, nodes)
    if find_spec("numba") is None:
        print(text.say(lang, "cli.serve.no_numba"), file=sys.stderr)
    try:
        with (
            contextlib.closing(Workers(workers)) as processes,
            on_ctrl_c(lambda *_: tournament.stop()),
            terminal.progress_bar(tournament, lang) as update,
        ):
            tournament.play(processes, update)
    except Refusal as failure:
        exit_with(failure, lang)
    if as_json:
        print_json(tournament.to_data())
    else:
        terminal.print_report(tournament, lang)
    if not tournament.is_complete:
        raise typer.Exit(INTERRUPTED)
