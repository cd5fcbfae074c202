"""How strong the bots of La Tour Majestueuse are: win rates with 95% intervals, and time a move.

    python -m benchmarks.tour_bots                                  # every match
    python -m benchmarks.tour_bots --games 100 master:old-hard:4 hard:medium:3:builders

In a match, one bot meets copies of another on the standard sheet. It takes each seat in turn on the same
dice. A shared win counts as a fraction. A bot is a level, `greedy`, `flat`, or the first release's `old-hard`
or `old-master`. Bots that search count processor time, so a busy machine does not weaken them.
"""

import argparse
import random
import time
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from benchmarks.first_release import ReleasedBot
from benchmarks.tour_flat import FlatMonteCarlo
from fildefer.analysis.intervals import Interval, mean
from fildefer.analysis.tournament.match import Match, Results, play_match
from fildefer.tour import search_bots
from fildefer.tour.analysis import Analyst
from fildefer.tour.builds import legal_builds, spell_build
from fildefer.tour.game import TOUR
from fildefer.tour.kernels.chance import new_generator, throw_dice
from fildefer.tour.kernels.notation import encode
from fildefer.tour.rules import TourState

SECONDS = 0.1  # a move
OTHER_ROLLS = 16  # with which each real roll is compared

MATCHES = (
    *(f"master:old-hard:{players}" for players in (3, 4, 6)),
    *("master:old-master:2", "master:simple:2", "master:simple:4", "master:flat:2"),
    *("easy:simple:2", "medium:greedy:2", "medium:greedy:4"),
    *(
        f"{pair}:{players}:{preset.name}"
        for preset in TOUR.presets
        for pair in ("medium:easy", "hard:medium", "master:hard")
        for players in (2, 3, 4)
    ),
)


class Greedy:
    """Takes the best score at once, and any of those that tie."""

    def __init__(self, seed: int) -> None:
        self._rng = random.Random(seed)

    def choose(self, state: TourState) -> str:
        seat = state.to_move or 0
        moves = [spell_build(state, build.face, build.kinds) for build in legal_builds(state, seat)]
        moves += ["rivet", "pool"] if state.pool else ["rivet"]
        self._rng.shuffle(moves)
        return max(moves, key=lambda move: state.play(move).scores[seat])


def flat(seed: int) -> FlatMonteCarlo:
    return FlatMonteCarlo(seed, SECONDS)


def old_hard(seed: int) -> ReleasedBot:
    return ReleasedBot("hard", seed, SECONDS)


def old_master(seed: int) -> ReleasedBot:
    return ReleasedBot("master", seed, SECONDS)


FACTORIES = {"greedy": "Greedy", "flat": "flat", "old-hard": "old_hard", "old-master": "old_master"}


def match_named(name: str, games: int | None, seed: int, nodes: int | None) -> Match:
    """The match `BOT:RIVAL:PLAYERS[:PRESET]`, of whole rotations."""
    *names, count, preset_name = (f"{name}:published").split(":")[:4]
    bot, rival = (f"benchmarks.tour_bots:{FACTORIES[each]}" if each in FACTORIES else each for each in names)
    players, preset = int(count), TOUR.preset(preset_name)
    fair = TOUR.fair_start(players, preset.options) if preset.is_fair else None
    start = TOUR.start(players, preset.options | (fair or {}))
    # Games of `master` are slow, so that luck is worth measuring to narrow their interval.
    is_slow = "master" in name and nodes != 1
    games = -(-(games or (600 if is_slow else 2400)) // players) * players
    return Match(start, bot, rival, games, f"{name} {seed}", nodes, SECONDS, keeps_records=is_slow)


def luck(states: Sequence[TourState], seat: int, rng: random.Random) -> float:
    """The chance of winning that a game's rolls gave the seat, less what other rolls would have given.

    Its expectation is zero, however good the forecasts are. So taking it from a result leaves the mean as
    it is, and narrows the interval.
    """
    analyst, dice, total = Analyst(states[0].players), new_generator(rng.getrandbits(62)), 0.0
    for before, after in pairwise(states):
        if before.is_chance:
            others = analyst.after_rolls(encode(before), [throw_dice(dice) for _ in range(OTHER_ROLLS)])
            chances = analyst.forecasts(np.vstack([encode(after), others]), seat, 1, 0, rng)[:, 0, seat]
            total += float(chances[0] - chances[1:].mean())
    return total


def wins_less_luck(results: Results) -> Interval:
    """Games on the same dice are not independent, so each rotation is one sample."""
    match, rng = results.match, random.Random(0)
    shares = [
        outcome.share - luck(outcome.record.states, match.seats_of_bot(number)[0], rng)
        for number, outcome in enumerate(results.outcomes)
    ]
    return mean(np.reshape(shares, (-1, match.games_a_deal)).mean(axis=1).tolist())


def report(name: str, games: int | None, seed: int, nodes: int | None) -> str:
    results = play_match(match := match_named(name, games, seed, nodes))
    rates = [results.wins, *([wins_less_luck(results)] if match.keeps_records else [])]
    shown = "".join("  {:6.1%} ({:5.1%} to {:5.1%})".format(*rate) for rate in rates)
    average, slowest = results.seconds_a_move
    return f"{name:<26}{match.games:>6}{shown:<50}{1000 * average:>8.2f}{1000 * slowest:>8.0f}"


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("matches", nargs="*", metavar="BOT:RIVAL:PLAYERS[:PRESET]")
    parser.add_argument("--games", type=int, help="in each match")
    parser.add_argument("--nodes", type=int, help="a further limit on today's master: 1 allows no rollout")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args(argv)
    vars(search_bots)["clock"] = time.process_time
    TOUR.warm_up()
    print(f"La Tour Majestueuse, at most {SECONDS} s a move; ms are the first bot's, for a move")
    print(f"{'match':<26}{'games':>6}  {'wins':<25}{'wins, less luck':<23} mean ms  max ms")
    for name in arguments.matches or MATCHES:
        print(report(name, arguments.games, arguments.seed, arguments.nodes), flush=True)


if __name__ == "__main__":
    main()
