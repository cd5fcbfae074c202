"""How fast `fildefer balance` plays Tour between simple players, and in how much memory.

    python -m benchmarks.balance            # all three sections
    python -m benchmarks.balance cores      # about half a minute; needs two idle cores

speed: processor time for the tool's games, figures included, and for games through the public rules.
cores: clock time with one worker and with two.
memory: the peak of the command and its workers together.
"""

import argparse
import contextlib
import functools
import random
import statistics
import subprocess
import sys
import time
from collections.abc import Callable

import psutil

import fildefer
from fildefer.analysis.balance.playing import Variant, plan_variant, play_chunk
from fildefer.analysis.matches import play_out

REPEATS = 5
PUBLIC_GAMES = 200
CORES_GAMES = 1_500_000


def _simple_games(games: int, players: int = 2) -> Variant:
    return plan_variant(fildefer.new_game("tour", players), ["simple"], games, skill_games=0)


def _games_a_second(play: Callable[[int], object], games: int) -> float:
    started = time.process_time()
    play(games)
    return games / (time.process_time() - started)


def _compare(players: int) -> str:
    series, dice = _simple_games(1, players).main, random.Random(0)
    bots = [fildefer.new_bot("tour", "simple", seed) for seed in range(players)]

    def tool(games: int) -> None:
        play_chunk(series, range(games))

    def public(games: int) -> None:
        for _ in range(games):
            play_out(series.start, bots, dice)

    def replay(games: int) -> None:
        for moves in played[:games]:
            functools.reduce(lambda state, move: state.play(move), moves, series.start)

    tool(1)
    played = [play_out(series.start, bots, dice)[1] for _ in range(PUBLIC_GAMES)]
    # In turns, so that all three meet the same load on the machine.
    turns = [(tool, 50_000), (public, PUBLIC_GAMES), (replay, PUBLIC_GAMES)]
    speeds = [[_games_a_second(*turn) for turn in turns] for _ in range(REPEATS)]
    fast, plain, bare = map(statistics.median, zip(*speeds, strict=True))
    return (
        f"{players} players: {fast:,.0f} games/s; public bots {plain:,.0f}, {fast / plain:.0f} times; "
        f"public rules replaying known moves {bare:,.0f}, {fast / bare:.0f} times"
    )


def speed() -> None:
    for players in (2, 4):
        print(_compare(players), flush=True)


def _start_command(games: int, workers: int) -> subprocess.Popen[bytes]:
    flags = f"balance tour --bots simple --skill-games 0 --json --games {games} --workers {workers}"
    return subprocess.Popen([sys.executable, "-m", "fildefer", *flags.split()], stdout=subprocess.DEVNULL)


def _seconds(games: int, workers: int) -> float:
    started = time.perf_counter()
    if _start_command(games, workers).wait():
        sys.exit("The command failed.")
    return time.perf_counter() - started


def cores() -> None:
    _seconds(1, 1)  # Compiles the kernel if need be.
    start_up = _seconds(1, 1)
    one, two = (_seconds(CORES_GAMES, workers) for workers in (1, 2))
    print(
        f"{CORES_GAMES:,} games: {one:.1f} s with one worker, {two:.1f} s with two: {one / two:.2f} times; "
        f"{(one - start_up) / (two - start_up):.2f} without the {start_up:.1f} s of start-up"
    )


def _peak_megabytes(games: int) -> float:
    command, peak = _start_command(games, 2), 0
    parent = psutil.Process(command.pid)
    while command.poll() is None:
        with contextlib.suppress(psutil.NoSuchProcess):
            peak = max(peak, sum(process.memory_info().rss for process in (parent, *parent.children())))
        time.sleep(0.02)
    return peak / 1e6


def memory() -> None:
    _seconds(1, 1)
    few, many = _peak_megabytes(100_000), _peak_megabytes(1_000_000)
    print(f"two workers: {few:.0f} MB for 100,000 games, {many:.0f} MB for 1,000,000: {many / few:.2f} times")


def main() -> None:
    sections = {section.__name__: section for section in (speed, cores, memory)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("section", nargs="?", choices=sections)
    chosen = parser.parse_args().section
    for name in [chosen] if chosen else sections:
        sections[name]()


if __name__ == "__main__":
    main()
