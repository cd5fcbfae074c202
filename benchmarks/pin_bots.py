"""How strong PIN's bots are: win rates with 95% intervals, and time a move.

    python -m benchmarks.pin_bots                          # every pairing
    python -m benchmarks.pin_bots --games 50 master:hard

Matches have default options, and the bots their default budgets. Seats alternate; a draw counts half.
"""

import argparse
import random
import statistics
import time
from collections.abc import Sequence

from fildefer.game import Bot
from fildefer.pin import notation
from fildefer.pin.budget import Budget
from fildefer.pin.by_eye import place_by_eye
from fildefer.pin.game import PIN
from fildefer.pin.plain_bots import highest_left
from fildefer.pin.rules import PinState
from fildefer.pin.strong_bots import Master
from fildefer.study.intervals import rate
from fildefer.study.matches import play_on

# (matches, target)
PAIRINGS = {
    "medium:easy": (500, "60%"),
    "hard:medium": (500, "60%"),
    "master:hard": (100, "60%"),
    "master:yardstick": (500, "80%"),
    "master:scatter": (100, ""),
}


class Yardstick(Master):
    """Threads and anchors perfectly. Its highest peg goes far from the others when setting, else near."""

    def place(self, state: PinState, budget: Budget) -> tuple[int, int]:
        return highest_left(state), place_by_eye(state.layout, state.to_move == state.setter, 0, self.rng)


class Scatter(Master):
    """Threads and anchors perfectly, and places at random: nothing like the rival that `master` expects."""

    def place(self, state: PinState, budget: Budget) -> tuple[int, int]:
        move = notation.parse(self.rng.choice(state.legal_moves()))
        return move.value, state.board.hole(move.hole)


def new_bot(level: str, seed: int) -> Bot:
    rival = {"yardstick": Yardstick, "scatter": Scatter}.get(level)
    return rival(seed) if rival else PIN.new_bot(level, seed)


def report(pairing: str, games: int, target: str, seed: int) -> str:
    rng = random.Random(f"{pairing} {seed}")
    wins, points, times = 0.0, [0.0, 0.0], []
    for game in range(games):
        seat = game % 2
        bots = [new_bot(level, rng.getrandbits(32)) for level in pairing.split(":")]
        state, clock = PIN.start(2), time.process_time()
        for _, after in play_on(state, bots[::-1] if seat else bots, rng):
            if state.to_move == seat:
                times.append(1000 * (time.process_time() - clock))
            state, clock = after, time.process_time()
        wins += (seat in state.winners) / len(state.winners)
        points = [points[0] + state.scores[seat], points[1] + state.scores[1 - seat]]
    won = "{:6.1%} ({:5.1%} to {:6.1%})".format(*rate(wins, games))
    return (
        f"{pairing:<18}{games:>7}  {won}  {target:<7}{points[0] / games:>6.1f} to {points[1] / games:.1f}"
        f"{statistics.fmean(times):>8.1f}{max(times):>9.0f}"
    )


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("pairings", nargs="*", metavar="BOT:RIVAL", help="a level, yardstick or scatter")
    parser.add_argument("--games", type=int, help="matches in each pairing")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args(argv)
    PIN.warm_up()
    print("PIN; ms are the first bot's processor time for a move")
    print(f"{'bot:rival':<18}{'matches':>7}  {'wins (95%)':<26}{'target':<9}mean score  mean ms  slowest")
    for pairing in arguments.pairings or PAIRINGS:
        games, target = PAIRINGS.get(pairing, (100, ""))
        print(report(pairing, arguments.games or games, target, arguments.seed), flush=True)


if __name__ == "__main__":
    main()
