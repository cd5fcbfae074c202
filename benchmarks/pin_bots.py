"""How strong PIN's bots are: win rates with 95% intervals, and time a move.

    python -m benchmarks.pin_bots                          # every pairing
    python -m benchmarks.pin_bots --games 50 master:hard

Matches have default options, and the bots their default budgets. Seats alternate; a draw counts half.
"""

import argparse
from collections.abc import Sequence

from fildefer.analysis.tournament.match import Match, play_match
from fildefer.pin import notation
from fildefer.pin.budget import Budget
from fildefer.pin.by_eye import place_by_eye
from fildefer.pin.game import PIN
from fildefer.pin.plain_bots import highest_left
from fildefer.pin.rules import PinState
from fildefer.pin.strong_bots import Master

MATCHES_BY_PAIRING = {
    "medium:easy": 500,
    "hard:medium": 500,
    "master:hard": 100,
    "master:yardstick": 500,
    "master:scatter": 100,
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


OWN_RIVALS = {"yardstick": "benchmarks.pin_bots:Yardstick", "scatter": "benchmarks.pin_bots:Scatter"}


def report(pairing: str, games: int, seed: int) -> str:
    bot, rival = (OWN_RIVALS.get(name, name) for name in pairing.split(":"))
    results = play_match(Match(PIN.start(2), bot, rival, games, f"{pairing} {seed}"))
    won = "{:6.1%} ({:5.1%} to {:6.1%})".format(*results.wins)
    scores = "{:>6.1f} to {:.1f}".format(*results.mean_scores)
    mean, slowest = results.seconds_a_move
    return f"{pairing:<18}{games:>7}  {won}  {scores}{1000 * mean:>8.1f}{1000 * slowest:>9.0f}"


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("pairings", nargs="*", metavar="BOT:RIVAL", help="a level, yardstick or scatter")
    parser.add_argument("--games", type=int, help="matches in each pairing")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args(argv)
    PIN.warm_up()
    print("PIN; ms are the first bot's processor time for a move")
    print(f"{'bot:rival':<18}{'matches':>7}  {'wins (95%)':<26}  mean score  mean ms  slowest")
    for pairing in arguments.pairings or MATCHES_BY_PAIRING:
        games = arguments.games or MATCHES_BY_PAIRING.get(pairing, 100)
        print(report(pairing, games, arguments.seed), flush=True)


if __name__ == "__main__":
    main()
