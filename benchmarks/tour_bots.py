"""How strong the bots of La Tour Majestueuse are: win rates with 95% intervals, and time a move.

    python -m benchmarks.tour_bots                      # every match
    python -m benchmarks.tour_bots --games 100 master:simple:4

In a match, one bot meets copies of another on the standard sheet with default options. It takes each seat
in turn, with new dice for every game. A shared win counts as a fraction.
"""

import argparse
import random
import statistics
import time
from collections.abc import Sequence
from typing import NamedTuple

import fildefer
from benchmarks.tour_flat import FlatMonteCarlo
from fildefer.game import Bot
from fildefer.study.intervals import rate
from fildefer.study.matches import play_out
from fildefer.tour.game import TOUR
from fildefer.tour.rules import TourState


class Match(NamedTuple):
    bot: str
    rival: str
    players: int
    games: int
    target: str = ""

    @property
    def name(self) -> str:
        return f"{self.bot}:{self.rival}:{self.players}"


MATCHES = (
    Match("easy", "simple", 2, 1000, "under 50%"),
    Match("medium", "simple", 2, 1000),
    Match("hard", "simple", 2, 1000),
    Match("medium", "easy", 2, 1000, "60%"),
    Match("hard", "medium", 2, 1000, "60%"),
    Match("master", "simple", 2, 1000, "72%"),
    Match("master", "simple", 4, 1000, "44%"),
    Match("master", "hard", 2, 1000, "60%"),
    Match("master", "flat", 2, 120, "over 50%"),
)


class Timed:
    """A bot that notes the clock time and the processor time of each of its moves."""

    def __init__(self, bot: Bot, times: list[tuple[float, float]]) -> None:
        self._bot, self._times = bot, times

    def choose(self, state: TourState) -> str:
        clock, processor = time.perf_counter(), time.process_time()
        move = self._bot.choose(state)
        self._times.append((time.perf_counter() - clock, time.process_time() - processor))
        return move


def new_bot(level: str, seed: int, seconds: float) -> Bot:
    if level == "flat":
        return FlatMonteCarlo(seed, seconds)
    return fildefer.new_bot("tour", level, seed=seed, seconds=seconds)


def report(match: Match, seconds: float, seed: int) -> str:
    rng = random.Random(f"{match.name} {seed}")
    times: list[tuple[float, float]] = []
    wins, idle = 0.0, 0
    for game in range(match.games):
        seat = game % match.players
        levels = [match.bot if other == seat else match.rival for other in range(match.players)]
        bots = [new_bot(level, rng.getrandbits(32), seconds) for level in levels]
        bots[seat] = Timed(bots[seat], times)
        final, _ = play_out(TOUR.start(match.players), bots, random.Random(rng.getrandbits(64)))
        wins += (seat in final.winners) / len(final.winners)
        idle += None in final.owners
    won = rate(wins, match.games)
    clock, processor = zip(*times, strict=True)
    return (
        f"{match.name:<18}{match.games:>6}  {won.value:>6.1%} ({won.low:5.1%} to {won.high:5.1%})"
        f"  {match.target:<10}{1000 * statistics.fmean(processor):>8.2f}"
        f"{1000 * max(processor):>9.1f}{1000 * max(clock):>11.1f}{idle:>6}"
    )


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("matches", nargs="*", metavar="BOT:RIVAL:PLAYERS", help="a level, or flat")
    parser.add_argument("--games", type=int, help="in each match")
    parser.add_argument("--seconds", type=float, default=0.1, help="a move, for master and flat")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args(argv)
    standard = {match.name: match for match in MATCHES}
    print(f"La Tour Majestueuse, at most {arguments.seconds} s a move; ms are the first bot's, for a move")
    print(f"{'bot:rival:players':<18}{'games':>6}  {'wins (95%)':<25}{'target':<10}", end="")
    print("  CPU ms  max CPU  max clock  idle")
    for name in arguments.matches or standard:
        bot, rival, players = name.split(":")
        match = standard.get(name) or Match(bot, rival, int(players), 1000)
        games = arguments.games or match.games
        print(report(match._replace(games=games), arguments.seconds, arguments.seed), flush=True)


if __name__ == "__main__":
    main()
